import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { constants, deflateRawSync, deflateSync } from "node:zlib";
import fc from "fast-check";
import { readPdf } from "../../../src/formats/documents/pdf/read.ts";
import { fuzzing } from "../../support/fuzz.ts";
import { start } from "../../support/holdall.ts";
import { annotated, grid, lines, pdf, rect, rows, rule, text } from "../../../scripts/lib/pdf_files.ts";

const gfm = (...all) =>
  all.toSpliced(1, 0, all[0].map(() => "-"))
    .map((row) => `|${row.map((field) => field.replaceAll("\n", " ") || " ").join("|")}|`).join("\n");
const story = (
  topic,
) => [
  `The club met to talk of ${topic}`,
  "and sat for hours in the hall",
  "while the rain fell on the roof",
  `till all were tired of ${topic}.`,
];
const told = (topic) => story(topic).join(" ");
const COURIER = { font: 3 };

const STATEMENT = [
  ["Date", "Details", "Paid out", "Paid in", "Balance"],
  ["1 May", "Brought forward", "", "", "1,200.00"],
  ["2 May", "Seed merchant", "35.50", "", "1,164.50"],
  ["9 May", "Plot rents", "", "480.00", "1,644.50"],
  ["12 May", "Water", "(12.00)", "", "1,632.50"],
];
const XS = [50, 110, 280, 350, 420];
const DUTIES = [["Role", "Duty", "Hours"], ["Warden", "Opens the gate and\nlocks it at dusk", "4"], [
  "Clerk",
  "Takes the minutes",
  "2",
], ["Keeper of\nthe bees", "Feeds them", "1"]];
const ROTA = [["Name", "Mon", "Tue", "Wed", "Thu"], ["Ann", "", "x", "", ""], ["Bob", "", "", "", "x"], [
  "Cy",
  "",
  "",
  "",
  "",
], ["Di", "x", "", "", ""]];

const NARROW = [
  [
    "The committee considered",
    "several proposals for",
    "improving the village",
    "green, including better",
    "drainage and benches.",
  ],
  [
    "Residents complained",
    "that delivery lorries",
    "regularly obstruct the",
    "narrow entrance beside",
    "the primary school.",
  ],
  [
    "Volunteers planted some",
    "daffodil bulbs along",
    "the station approach",
    "during October, when",
    "weather permitted.",
  ],
];
const SMALL = [["Bed", "Kg", "Rows"], ["North", "3", "7"], ["South", "4", "9"]];
const ruledAt = (y) =>
  rows([55, 155, 255], y + 14, SMALL) + [0, 20, 60].map((drop) => rule(50, y + drop, 300, y + drop)).join("");
const gridAt = (y) =>
  rows([255, 305, 355], y + 14, SMALL) + grid([250, 300, 350, 400], [0, 20, 40, 60].map((drop) => y + drop));

/** Each is a page, and the Markdown that it must give. */
const KEYS = [["Key", "Gives"], ["\\n", "a new line"], ["\\t", "a tab"], ["> x", "a quote"], ["\\0", "nothing"]];
const QUOTED = ["first", "second", "third", "fourth"].map((word, at) => [
  `The ${word} of the laws`,
  ...[3, 5, 8].map((count) => `${count + at}`),
  "It is forbidden to fell the oaks of the\ncommon forest in the early spring.",
]);

const PAGES = {
  "a grid that rules its columns but not its rows, and fields that start with a backslash": [
    text(55, 94, "Escapes") + rows([55, 155], 114, KEYS.slice(0, 1)) +
    rows([55, 155], 132, KEYS.slice(1), { step: 12 }) +
    grid([50, 150, 350], [80, 100, 120, 174]),
    gfm(["Escapes", ""], ...KEYS),
  ],
  "figures between columns of sentences, with no header": [
    rule(50, 85, 520, 85) + rows([55, 200, 240, 280, 330], 100, QUOTED, { step: 30 }) + rule(50, 210, 520, 210),
    gfm(...QUOTED),
  ],
  "short lines that start in lower case stay apart": [
    lines(50, 100, ["preinst install new-version", "preinst upgrade old-version new-version and all the others"]),
    "preinst install new-version\npreinst upgrade old-version new-version and all the others",
  ],
  "values printed over the blanks of a form": [
    lines(50, 100, ["Name: ____________", "Town: ........................", "Sign: ______"], { step: 30 }) +
    text(90, 98, "Ada") + text(90, 128, "Leeds"),
    "Name: Ada\n\nTown: Leeds\n\nSign: ______",
  ],
  "a small digit that is barely raised": [text(50, 100, "Count 10") + text(90.7, 98, "6", { size: 6 }), "Count 10^6"],
  "typed words that are stored only as XHTML, and an address with no scheme": [
    {
      content: text(50, 100, "Rules"),
      more: `/Annots[<</Subtype/FreeText/Rect[50 600 200 620]/RC(<body><p>Tea &amp; <b>j</b>am</p><p>at 4</p></body>)>>
        <</Subtype/Link/Rect[48 695 80 712]/A<</S/URI/URI(www.example.org/r)>>>>]`,
    },
    "[Rules](http://www.example.org/r)\n\nTea & jam at 4",
  ],
  "three narrow columns, drawn a line at a time": [
    rows([50, 180, 310], 100, NARROW[0].map((_, at) => NARROW.map((column) => column[at])), { step: 12 }),
    NARROW.map((column) => column.join(" ")).join("\n\n"),
  ],
  "a sentence between two tables of one width": [
    ruledAt(100) + text(55, 178, "Next year differs.") + ruledAt(190),
    `${gfm(...SMALL)}\n\nNext year differs.\n\n${gfm(...SMALL)}`,
  ],
  "short lines at the left, between tables in the middle": [
    text(50, 90, "This year") + gridAt(100) + text(50, 190, "Next year") + gridAt(200),
    `This year\n\n${gfm(...SMALL)}\n\nNext year\n\n${gfm(...SMALL)}`,
  ],
  "a grid of one tall row": [
    text(55, 136, "South") + lines(155, 112, ["A note that", "wraps over", "three lines"]) + text(255, 136, "6") +
    grid([50, 150, 250, 300], [100, 142]),
    gfm(["South", "A note that wraps over three lines", "6"]),
  ],
  "a level watermark": [lines(50, 100, story("bees")) + text(55, 125, "COPY", { size: 40 }), `${told("bees")}\n\nCOPY`],
  "a statement with no rules": [rows(XS, 100, STATEMENT), gfm(...STATEMENT)],
  "a statement in a typewriter's font": [rows(XS, 100, STATEMENT, { ...COURIER, step: 12 }), gfm(...STATEMENT)],
  "a statement on a page that lies on its side": [{
    content: `0 1 -1 0 800 0 cm\n${rows(XS, 300, STATEMENT)}`,
    more: "/Rotate 90",
  }, gfm(...STATEMENT)],
  "a table drawn a column at a time": [
    XS.map((x, n) => rows([x], 100, STATEMENT.map((row) => [row[n]]))).join(""),
    gfm(...STATEMENT),
  ],
  "a grid with wrapped fields": [
    rows([55, 155, 305], 112, DUTIES, { step: 30 }) + grid([50, 150, 300, 360], [100, 130, 160, 190, 220]),
    gfm(...DUTIES),
  ],
  "wrapped fields with no rules": [rows([55, 155, 305], 112, DUTIES, { step: 30 }), gfm(...DUTIES)],
  "a grid that is mostly empty": [
    rows([55, 105, 155, 205, 255], 114, ROTA) + grid([50, 100, 150, 200, 250, 300], [100, 120, 140, 160, 180, 200]),
    gfm(...ROTA),
  ],
  "a table with no rules that is mostly empty": [rows([55, 105, 155, 205, 255], 114, ROTA), gfm(...ROTA)],
  "a grid whose headers stand on end": [
    text(55, 150, "Bed") + text(115, 155, "Sown", { turn: "0 1 -1 0" }) +
    text(145, 155, "Picked", { turn: "0 1 -1 0" }) +
    rows([55, 105, 135], 174, [["North", "3", "7"], ["South", "4", "9"]]) +
    grid([50, 100, 130, 160], [110, 160, 180, 200]),
    gfm(["Bed", "Sown", "Picked"], ["North", "3", "7"], ["South", "4", "9"]),
  ],
  "a spreadsheet's print, with headers at the left and numbers at the right": [
    rows([50, 110, 170, 230], 100, [["Name", "Mon", "Tue", "Note"]]) +
    rows([50, 162, 222, 230], 112, [["Ash", "8", "7", "keys"], ["Bo", "4", "", "late"], ["Cy", "5", "6", ""]], {
      step: 12,
    }),
    gfm(["Name", "Mon", "Tue", "Note"], ["Ash", "8", "7", "keys"], ["Bo", "4", "", "late"], ["Cy", "5", "6", ""]),
  ],
  "a grid with a field that is merged down its rows": [
    rows([55, 105, 155], 114, [["Site", "Plot", "Rent"], ["", "Half", "24"], ["", "Whole", "48"]]) +
    text(55, 144, "Hill") + grid([50, 100, 150, 200], [100, 120, 160]) + rule(100, 140, 200, 140),
    gfm(["Site", "Plot", "Rent"], ["Hill", "Half", "24"], ["", "Whole", "48"]),
  ],
  "a table whose labels lead to their amounts": [
    rows([50, 200, 260], 100, [["", "2025", "2026"], [
      "Rents ........................................",
      "480.00",
      "510.00",
    ], ["Water ........................................", "12.00", "14.00"]]),
    gfm(["", "2025", "2026"], ["Rents", "480.00", "510.00"], ["Water", "12.00", "14.00"]),
  ],
  "a table between paragraphs in two columns": [
    lines(50, 50, story("kale")) + lines(320, 50, story("peas")) + rows(XS, 130, STATEMENT) +
    lines(50, 260, story("leeks")) + lines(320, 260, story("beans")),
    [told("kale"), told("peas"), gfm(...STATEMENT), told("leeks"), told("beans")].join("\n\n"),
  ],
  "three columns drawn across the page": [
    [0, 1, 2, 3].flatMap((at) =>
      ["kale", "peas", "leeks"].map((topic, n) => text(40 + 170 * n, 100 + 12 * at, story(topic)[at]))
    ).join(""),
    ["kale", "peas", "leeks"].map(told).join("\n\n"),
  ],
  "numbered clauses": [
    text(50, 100, "4.1") + lines(80, 100, story("kale")) + text(50, 148, "4.2") + lines(80, 148, story("peas")) +
    text(50, 196, "4.3") + text(80, 196, "No hens."),
    `4.1 ${told("kale")}\n\n4.2 ${told("peas")}\n\n4.3 No hens.`,
  ],
  "an address": [lines(50, 100, ["Ann Lee", "4 Mill Lane", "27 Leeds"]), "Ann Lee\n4 Mill Lane\n27 Leeds"],
  "bullets": [
    rows([50, 68], 100, [["\x95", "Dig"], ["\x95", "Sow"], ["\x95", "Wait"]], { step: 12 }),
    "- Dig\n- Sow\n- Wait",
  ],
  "a listing": [
    lines(50, 100, ["if a:", "    x   = 1   # one", "    yy  = 22  # two", "    zzz = 3   # six"], COURIER),
    "```\nif a:\n    x   = 1   # one\n    yy  = 22  # two\n    zzz = 3   # six\n```",
  ],
  "a table of contents": [
    lines(50, 100, ["Soil ........ 7", "Seed ........ 9", "Tool ........ 12"]),
    "Soil … 7\nSeed … 9\nTool … 12",
  ],
  "letters drawn from the last to the first": [
    [..."Pay 350 now"].map((char, at) => text(50 + 6 * at, 100, char, COURIER)).reverse().join(""),
    "Pay 350 now",
  ],
  "a line printed three times": [
    [0, 0.3, 0.6].map((shift) => text(50 + shift, 100, "All 1100 bells")).join(""),
    "All 1100 bells",
  ],
  "letters printed twice, one by one": [
    [..."1100"].map((char, at) => text(50 + 6 * at, 100, char, COURIER) + text(50.4 + 6 * at, 100, char, COURIER)).join(
      "",
    ),
    "1100",
  ],
  "a part of a number printed again": [
    text(50, 100, "Pay $350.", COURIER) + text(50, 130, "Thanks") + text(80.3, 100, "350", COURIER),
    "Pay $350.\n\nThanks",
  ],
  "raised and lowered text": [
    "BT /F1 10 Tf 50 700 Td ($275) Tj /F1 6 Tf 4 Ts (1) Tj /F1 10 Tf 0 Ts ( for 10) Tj 4 Ts (-3) Tj 0 Ts ( of H) Tj /F1 6 Tf -2 Ts (2) Tj /F1 10 Tf 0 Ts (O on the 1) Tj /F1 6 Tf 4 Ts (st) Tj ET",
    "$275^1 for 10^-3 of H2O on the 1st",
  ],
  "a raised digit that is drawn last, in a table": [
    rows([50, 150], 100, [["Bed", "Rent"], ["North", "275"], ["South", "40"]]) + text(166.8, 116, "12", { size: 6 }),
    gfm(["Bed", "Rent"], ["North", "275^12"], ["South", "40"]),
  ],
  "a stroke through a part of a word, and a bar through two words": [
    text(50, 100, "unpaid by the third day", COURIER) + rule(50, 97, 62, 97) + "110 702.5 54 0.8 re f\n",
    "~~un~~paid by ~~the third~~ day",
  ],
  "a stroke through a whole row of a table": [
    rows([50, 150], 100, [["Bed", "Rent"], ["North", "275"], ["South", "40"]]) + rule(48, 117, 169, 117),
    gfm(["Bed", "Rent"], ["~~North~~", "~~275~~"], ["South", "40"]),
  ],
  "a reviewer's stroke, comment and link": [
    annotated(
      text(50, 100, "Dogs are not let in here", COURIER),
      `/Subtype/StrikeOut${rect(104, 91, 122, 103)}`,
      `/Subtype/Text/Contents(Ask Ann)${rect(0, 0, 9, 9)}`,
      `/Subtype/Link/A<</S/URI/URI(https://a.test/)>>${rect(170, 91, 194, 103)}`,
    ),
    "Dogs are ~~not~~ let in [here](https://a.test/)\n\nComment: Ask Ann",
  ],
  "typed words that lie over the page's own": [
    annotated(
      text(50, 100, "Delivery is due on 3 June."),
      `/Subtype/FreeText/Contents(Moved to July)${rect(70, 88, 200, 104)}`,
    ),
    "Delivery is due on 3 June.\n\nComment: Moved to July",
  ],
  "a form": [
    annotated(
      text(20, 100, "Name: ________") + text(170, 100, "Plot:") + text(40, 130, "Paid") + text(140, 130, "Keyholder") +
        text(20, 160, "PIN"),
      ...[
        `/FT/Tx/T(a)/V(Ann)${rect(52, 88, 160, 105)}`,
        `/FT/Ch/T(b)/V(n)/Opt[[(n)(North)]]${rect(200, 88, 260, 105)}`,
        `/FT/Btn/T(c)/V/Yes/AS/Yes${rect(20, 120, 32, 132)}`,
        `/FT/Btn/T(d)/AS/Off${rect(120, 120, 132, 132)}`,
        `/FT/Tx/T(e)/Ff 8192/V(4747)${rect(52, 148, 160, 165)}`,
        `/FT/Tx/T(Remarks)/V(None)${rect(20, 300, 200, 320)}`,
        `/FT/Tx/T(Unfilled)${rect(220, 300, 300, 320)}`,
      ].map((field) => `/Subtype/Widget${field}`),
    ),
    /^Name: Ann Plot: North\s+\[x\] Paid \[ \] Keyholder\s+PIN\s+Remarks: None$/,
  ],
  "a watermark": [
    lines(50, 100, story("kale")) + text(60, 140, "DRAFT", { size: 40, turn: ".7 .7 -.7 .7" }),
    `${told("kale")}\n\nDRAFT`,
  ],
  "text beyond the page's edge": [text(50, 100, "Seen") + text(700, 100, "Unseen"), "Seen"],
  "words broken at the ends of lines": [
    lines(50, 100, ["A well-kept plot needs a commit-", "tee, and all of the club are well-", "kept by it."]),
    "A well-kept plot needs a committee, and all of the club are well-kept by it.",
  ],
  "headings by their size": [
    text(50, 60, "Minutes", { size: 20 }) + text(50, 90, "Kale", { font: 2 }) + lines(50, 110, story("kale")),
    `# Minutes\n\n## Kale\n\n${told("kale")}`,
  ],
};

const cidFont = (encoding, ordering) =>
  `/F4<</Type/Font/Subtype/Type0/BaseFont/Song/Encoding/${encoding}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/Song
  /CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/Song/Flags 6>>>>]>>`;
const hex = (codes, x = 50) => `BT /F4 12 Tf ${x} 700 Td <${codes}> Tj ET\n`;

Deno.test("a PDF is read as a person would", async (t) => {
  await using server = await start({ options: ["--modules", "document"] });
  const call = (how, bytes, more) => {
    Deno.writeFileSync(`${server.root}/a.pdf`, bytes);
    return server[how]("document_read", { path: "a.pdf", ...more });
  };
  const read = (...given) => call("value", ...given);
  const bodyOf = async (bytes) => (await read(bytes)).text.replace("<!-- page 1 -->\n", "");

  for (const [name, [page, wanted]] of Object.entries(PAGES)) {
    await t.step(
      name,
      async () => (typeof wanted === "string" ? assert.equal : assert.match)(await bodyOf(pdf([page])), wanted),
    );
  }
  await t.step("Chinese and Japanese whose fonts only name a character map", async () => {
    const fonts = [["GBK-EUC-H", "GB1", "D6D0CEC4"], ["UniGB-UCS2-H", "GB1", "4E2D6587"], [
      "ETenms-B5-H",
      "CNS1",
      "A4A4A4E5",
    ], ["90ms-RKSJ-H", "Japan1", "928695B6"]];
    for (const [encoding, ordering, codes] of fonts) {
      assert.equal(await bodyOf(pdf([hex(codes)], { font: cidFont(encoding, ordering) })), "中文");
    }
  });
  await t.step("Japanese that runs down the page, from the right", async () => {
    const page = hex("3042304430463048304A", 300) + hex("304B304D304F30513053", 282);
    assert.match(await bodyOf(pdf([page], { font: cidFont("UniJIS-UCS2-V", "Japan1") })), /^あいうえお\s*かきくけこ$/);
  });
  await t.step("Hebrew with a number and a Latin name in it", async () => {
    const names = [..."שלוםער"].map((letter) => `/uni0${letter.charCodeAt(0).toString(16).toUpperCase()}`).join("");
    const font = `/F4<</Type/Font/Subtype/Type1/BaseFont/Courier/FirstChar 1/LastChar 126/Widths[${
      "600 ".repeat(126)
    }]/Encoding<</Differences[1${names}]>>>>`;
    const page = text(50, 100, ".\x06\x03\x05 Big Co \x06\x05\x01 120 ,\x04\x03\x02\x01", { font: 4 });
    assert.equal(await bodyOf(pdf([page], { font })), "שלום, 120 שער Big Co עור.");
  });
  await t.step("bookmarks are the headings, in their places", async () => {
    const pages = [
      text(50, 30, "The Plot", { size: 20 }) + text(50, 60, "1 Kale") + lines(50, 100, story("kale")),
      lines(50, 100, story("leeks")) + text(50, 300, "2 Peas") + lines(50, 400, story("peas")),
    ];
    const objects = [
      "<</First 8 0 R>>",
      "<</Title(Kale)/Dest[3 0 R/Fit]/Next 9 0 R>>",
      "<</Title(Peas)/Dest[5 0 R/Fit]/First 10 0 R/Next 8 0 R>>",
      "<</Title(Pods)/Dest[5 0 R/XYZ 50 415 0]>>",
    ];
    const file = pdf(pages, { catalog: "/Outlines 7 0 R", objects });
    const { title, headings, text: whole } = await read(file);
    assert.deepEqual([title, headings], ["The Plot", ["# Kale", "# Peas", "## Pods"]]);
    assert.match(whole, /\n# 1 Kale\n[^]*\n# 2 Peas\n/);
    for (const [find, heading] of [["leeks", "Kale"], ["tired peas", "Pods"]]) {
      assert.equal((await read(file, { find })).matches[0].heading, heading);
    }
  });
  await t.step("a file's name is no title, though a program wrote it as one", async () => {
    const titleWith = async (given) => {
      const file = pdf([text(50, 30, "The Plot", { size: 20 }) + lines(50, 100, story("kale"))], {
        objects: [`<</Title(${given})>>`],
      });
      const source = Buffer.from(file).toString("latin1").replace("/Root", "/Info 5 0 R/Root");
      return (await read(Buffer.from(source, "latin1"))).title;
    };
    for (const name of ["Microsoft Word - draft 2", "final.docx"]) assert.equal(await titleWith(name), "The Plot");
    assert.equal(await titleWith("Notes on Node.js"), "Notes on Node.js");
  });
  await t.step("a title of four lines is not passed over for the banner above it", async () => {
    const title = ["Growing kale and beans", "on a wet allotment", "in the north of the county", "through ten summers"];
    const page = text(50, 30, "Open Access", { size: 14 }) +
      title.map((line, at) => text(50, 90 + 24 * at, line, { size: 20 })).join("") +
      [250, 330].map((y) => lines(50, y, story("kale"))).join("");
    assert.equal((await read(pdf([page]))).title, title.join(" "));
  });
  await t.step("a running head is given once, and a figure that changes every time", async () => {
    const pages = [1, 2, 3, 4].map((n) =>
      text(50, 40, `Plot news, page ${n}`) + [100, 200, 300, 400].map((y) =>
        lines(50, y, story(`bed ${n * y}`))
      ).join("") + text(50, 760, `Invoice ${1000 + n}`)
    );
    const whole = await bodyOf(pdf(pages));
    assert.deepEqual([whole.match(/Plot news/g).length, whole.match(/Invoice/g).length], [1, 4]);
  });
  await t.step("a table that runs on to the next page has its header there too", async () => {
    const { text } = await read(pdf([rows(XS, 700, STATEMENT), rows(XS, 50, STATEMENT.slice(1))]), { pages: "2" });
    assert.equal(text, `<!-- page 2 -->\n${gfm(...STATEMENT)}`);
    const years = [["Fund", "2023", "2024", "2025", "2026"], ["Hall", "1", "2", "3", "4"], [
      "Shed",
      "5",
      "6",
      "7",
      "8",
    ]];
    const other = await read(pdf([rows(XS, 700, STATEMENT), rows(XS, 50, years)]), { pages: "2" });
    assert.equal(other.text, `<!-- page 2 -->\n${gfm(...years)}`);
  });
  await t.step("pages that are blank, scanned or lost are named, and cost only themselves", async () => {
    const scan = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n";
    const file = Buffer.from(pdf([text(50, 50, "One"), "", scan, scan + text(50, 50, "A-17"), "", text(50, 50, "Six")]))
      .toString("latin1").replace("11 0 obj", "99 0 obj");
    const { text: whole, notes, pageCount } = await read(Buffer.from(file, "latin1"));
    assert.match(whole, /One[^]*<!-- page 6 -->\nSix$/);
    assert.deepEqual([pageCount, notes.map((note) => note.replace(/ .*:/, ":"))], [6, [
      "No: page 2",
      "Scanned: pages 3-4",
      "Damaged,: page 5",
    ]]);
  });
  await t.step("a page whose packed content is partly damaged is named", async () => {
    const whole = deflateSync(lines(50, 50, Array.from({ length: 50 }, (_, n) => `Row ${n * 7919}`)));
    const packed = (bytes) => ({ content: bytes.toString("latin1"), filter: "/Filter/FlateDecode" });
    const spelt = (bytes) => ({
      content: bytes.toString("hex").replace(/.{1,8}/g, (group) =>
        [4, 3, 2, 1, 0].map((power) =>
          String.fromCharCode(33 + Number.parseInt(group.padEnd(8, "0"), 16) / 85 ** power % 85)
        )
          .slice(0, group.length / 2 + 1).join("")) + "~>",
      filter: "/Filter[/ASCII85Decode/FlateDecode]",
    });
    const unsummed = whole.subarray(0, -4),
      cut = whole.subarray(0, 250),
      spoilt = Buffer.from(whole).fill(65, 250, 260);
    const { notes } = await read(pdf([packed, spelt].flatMap((write) =>
      [whole, unsummed, cut, spoilt].map(write)
    )));
    assert.deepEqual(notes, ["Partly damaged, so text may be missing or wrong: pages 3-4, 7-8"]);
  });
  await t.step("attached files are named as unread", async () => {
    const catalog = "/Names<</EmbeddedFiles<</Names[(a.csv)<</Type/Filespec/F(a.csv)>>]>>>>";
    assert.match((await read(pdf([text(50, 50, "See the files")], { catalog }))).notes[0], /attached/);
  });
  await t.step("a file that is no PDF, or only starts as one", async () => {
    for (const source of ["%PDF-1.4 and no more", "Just words", ""]) {
      const { code, message } = await call("failure", Buffer.from(source));
      assert.deepEqual([code, /is damaged/.test(message)], ["unsupported", true]);
    }
  });
  await t.step("a PDF that inflates to 2 GB is stopped, and the next call works", async () => {
    const block = deflateRawSync(Buffer.alloc(8 << 20, " "), { finishFlush: constants.Z_SYNC_FLUSH });
    const page = { content: "\x78\x9c" + block.toString("latin1").repeat(256), filter: "/Filter/FlateDecode" };
    const { code, hint } = await call("failure", pdf([page]));
    assert.deepEqual([code, /split into parts/.test(hint)], ["too_large", true]);
    assert.equal(await bodyOf(pdf([text(50, 50, "One")])), "One");
  });
});

Deno.test("a PDF loses no word and repeats none, wherever its words and rules stand", async () => {
  const place = fc.record({
    column: fc.nat(7),
    row: fc.nat(24),
    size: fc.constantFrom(7, 10, 10, 12),
    font: fc.constantFrom(1, 1, 2, 3),
    isNumber: fc.boolean(),
  });
  const places = fc.uniqueArray(place, {
    selector: ({ column, row }) => `${column} ${row}`,
    minLength: 1,
    maxLength: 120,
    size: "max",
  });
  const rules = fc.array(fc.tuple(fc.boolean(), fc.nat(8), fc.nat(8), fc.nat(25), fc.nat(25)), { maxLength: 16 });
  await fc.assert(
    fc.asyncProperty(places, rules, fc.constantFrom(42, 70), async (words, drawn, width) => {
      const spelt = words.map(({ isNumber }, at) => `${isNumber ? "" : "W"}${1000 + at}`);
      const x = (column) => 18 + width * column, y = (row) => 40 + 16 * row;
      const page = words.map((word, at) => text(x(word.column) + 2, y(word.row) + 12, spelt[at], word)).join("") +
        drawn.map(([isLevel, a, b, c, d]) => rule(x(a), y(c), x(isLevel ? b : a), y(isLevel ? c : d))).join("");
      assert.deepEqual((await readPdf(pdf([page]))).text.match(/W?\d{4}/g).sort(), spelt.sort());
    }),
    fuzzing(100),
  );
});
