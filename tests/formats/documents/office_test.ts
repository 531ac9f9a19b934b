import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { zipSync } from "fflate";
import { start } from "../../support/holdall.ts";

const zip = (parts) =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, data]) => [name, typeof data === "string" ? Buffer.from(data) : data]),
    ),
    { level: 1 },
  );
const OFFICE = "http://schemas.openxmlformats.org";
const spaces = (names) => Object.entries(names).map(([prefix, uri]) => ` xmlns:${prefix}="${uri}"`).join("");
const relations = (...all) =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships">${
    all.map(([type, target], at) =>
      `<Relationship Id="r${at}" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${target}"/>`
    ).join("")
  }</Relationships>`;

const W = spaces({ w: `${OFFICE}/wordprocessingml/2006/main` });
const run = (text, format = "") => `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (...runs) => `<w:p>${runs.join("")}</w:p>`;
const table = (...rows) =>
  `<w:tbl>${
    rows.map((row) =>
      `<w:tr>${row.map((xml) => `<w:tc>${xml[0] === "<" ? xml : paragraph(run(xml))}</w:tc>`).join("")}</w:tr>`
    ).join("")
  }</w:tbl>`;
const docx = (body, more) =>
  zip({
    "_rels/.rels": relations(["officeDocument", "word/document.xml"]),
    "word/document.xml": `<w:document${W}><w:body>${body}</w:body></w:document>`,
    ...more,
  });
const DOWN = '<w:vertAlign w:val="subscript"/>';
const UP = '<w:vertAlign w:val="superscript"/>';

const P = spaces({
  p: `${OFFICE}/presentationml/2006/main`,
  a: `${OFFICE}/drawingml/2006/main`,
  r: `${OFFICE}/officeDocument/2006/relationships`,
});
const slideOf = (shapes, attributes = "") =>
  `<p:sld${P}${attributes}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`;
const shape = (runs, head = "") => `<p:sp>${head}<p:txBody><a:p>${runs}</a:p></p:txBody></p:sp>`;
const slide = (runs, attributes) => slideOf(shape(runs), attributes);
const deck = (slides, more) =>
  zip({
    "_rels/.rels": relations(["officeDocument", "ppt/presentation.xml"]),
    "ppt/presentation.xml": `<p:presentation${P}><p:sldIdLst>${
      slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="r${at}"/>`).join("")
    }</p:sldIdLst></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relations(...slides.map((_, at) => ["slide", `slides/slide${9 - at}.xml`])),
    ...Object.fromEntries(slides.map((xml, at) => [`ppt/slides/slide${9 - at}.xml`, xml])),
    ...more,
  });
const said = (text, format = "") => `<a:r><a:rPr${format}/><a:t>${text}</a:t></a:r>`;

const ODF = spaces(
  Object.fromEntries(
    ["office", "text", "style", "draw"].map((
      name,
    ) => [name, `urn:oasis:names:tc:opendocument:xmlns:${name.replace("draw", "drawing")}:1.0`]),
  ),
);
const odt = (body) =>
  zip({
    "mimetype": "application/vnd.oasis.opendocument.text",
    "content.xml":
      `<office:document-content${ODF}><office:body><office:text>${body}</office:text></office:body></office:document-content>`,
  });
const formField = (data) =>
  `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>${data}</w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>`;
const points = (tag, values, format = "General") =>
  `<c:${tag}><c:numRef><c:numCache><c:formatCode>${format}</c:formatCode>${
    values.map((value, at) => value === null ? "" : `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`).join("")
  }</c:numCache></c:numRef></c:${tag}>`;
const C = spaces({ c: `${OFFICE}/drawingml/2006/chart` });
const charted = (...series) =>
  deck([
    slideOf(
      `<p:graphicFrame><a:graphic><a:graphicData><c:chart${C} r:id="r0"/></a:graphicData></a:graphic></p:graphicFrame>`,
    ),
  ], {
    "ppt/slides/_rels/slide9.xml.rels": relations(["chart", "../charts/chart1.xml"]),
    "ppt/charts/chart1.xml": `<c:chartSpace${C}><c:chart><c:plotArea><c:lineChart>${
      series.map(([name, ...axes]) => `<c:ser><c:tx><c:v>${name}</c:v></c:tx>${axes.join("")}</c:ser>`).join("")
    }</c:lineChart></c:plotArea></c:chart></c:chartSpace>`,
  });
const epub = (body, more) =>
  zip({
    "mimetype": "application/epub+zip",
    "META-INF/container.xml":
      '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>',
    "a.opf":
      '<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>',
    "a.xhtml": `<html xmlns="http://www.w3.org/1999/xhtml"><body>${body}</body></html>`,
    ...more,
  });
const embedding = (page) =>
  docx('<w:altChunk r:id="r0"/>', {
    "word/_rels/document.xml.rels": relations(["aFChunk", "a.mht"]),
    "word/a.mht": page,
  });

/** Each is a file, and the Markdown that it must give. */
const FILES = {
  "docx: a run's own format beats its style's, and a word with a reading is only its current text": [
    docx(
      paragraph(
        '<w:pPr><w:pStyle w:val="Off"/></w:pPr><w:r><w:noBreakHyphen/></w:r>',
        run("Dig", '<w:vanish w:val="0"/>'),
      ) + paragraph(
        `<w:r><w:ruby><w:rt>${run("にわ")}</w:rt><w:rubyBase><w:del><w:r><w:delText>畑</w:delText></w:r></w:del>`,
        `${run("庭")}${run("secret", "<w:vanish/>")}</w:rubyBase></w:ruby></w:r>`,
      ),
      { "word/styles.xml": `<w:styles${W}><w:style w:styleId="Off"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>` },
    ),
    "Dig\n\n庭(にわ)",
  ],
  "docx: an embedded page as Word saves it, without its hidden text": [
    embedding(
      "MIME-Version: 1.0\n\n--x\nContent-Transfer-Encoding: quoted-printable\nContent-Type: text/html\n\n" +
        "<style>\n<!--\n.off{display:none}\n-->\n</style><p>Caf=C3=A9<b class=3Doff>secret</b></p>\n--x--",
    ),
    "Café",
  ],
  "pptx: a chart's series share their categories where one is shorter": [
    charted(["A", points("cat", ["May"]), points("val", [1])], [
      "B",
      points("cat", ["May", "June"]),
      points("val", [2, 3]),
    ]),
    "<!-- page 1 -->\n| |A|B|\n|-|-|-|\n|May|1|2|\n|June| |3|",
  ],
  "pptx: a chart with a huge index": [
    charted(["A", points("val", [7, 8]).replace('idx="1"', 'idx="99999999999"')]),
    "<!-- page 1 -->\n| |A|\n|-|-|\n|1|7|\n|100000000000|8|",
  ],
  "epub: text that another rule shows again, or that only another device hides": [
    epub(
      '<link href="a.css"/><link media="print" href="b.css"/><link rel="alternate stylesheet" href="b.css"/>' +
        '<p class="a">A</p><p class="off on">B</p><p class="off" style="display:block">C</p><p class="d">D</p>' +
        '<div class="key"><p class="e">E</p></div><p class="on gone">secret</p>',
      {
        "a.css": ".a, .off, .e{display:none} .a, .on, .key .e{display:block} .gone{display:none}" +
          "@media print{@supports (a:b){.x{top:0}} .d{display:none}}",
        "b.css": ".d{display:none}",
      },
    ),
    "A\n\nB\n\nC\n\nD\n\nE",
  ],
  "epub: the words of a picture and of a drawing": [
    epub('<p>See<img src="a.png" alt="A map"/></p><svg><text>The</text><text>Plot</text></svg>'),
    "See [Picture: A map]\n\nThe Plot",
  ],
  "epub: a chapter with an apostrophe in its name, and one that is commented out": [
    epub("<p>Draft</p>", {
      "a.opf": `<item id="a" href="a.xhtml"/><item id="b" href="Ann's.xhtml"/>` +
        '<!-- <itemref idref="a"/> --><itemref idref = "b"/>',
      "Ann's.xhtml": "<p>Dig</p>",
    }),
    "Dig",
  ],
  "docx: a form's answers, and rows in a content control": [
    docx(
      paragraph(
        formField('<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'),
        formField('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'),
        formField('<w:ddList><w:result w:val="1"/><w:listEntry w:val="Half"/><w:listEntry w:val="Whole"/></w:ddList>'),
      ) + table(["Bed", "Rent"], ["North", "4"])
        .replace(/(?<=<\/w:tr>).*<\/w:tr>/, "<w:sdt><w:sdtPr><w:id/></w:sdtPr><w:sdtContent>$&</w:sdtContent></w:sdt>"),
    ),
    "☒☐Whole\n\n|Bed|Rent|\n|-|-|\n|North|4|",
  ],
  "docx: the Symbol font, a word with its reading, and a paragraph that its style hides": [
    docx(
      paragraph(
        run("5 "),
        run("m", '<w:rFonts w:ascii="Symbol"/>'),
        run("g "),
        `<w:r><w:ruby><w:rt>${run("にわ")}</w:rt><w:rubyBase>${run("庭")}</w:rubyBase></w:ruby></w:r>`,
      ) + paragraph('<w:pPr><w:pStyle w:val="Off"/></w:pPr>', run("secret")),
      { "word/styles.xml": `<w:styles${W}><w:style w:styleId="Off"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>` },
    ),
    "5 μg 庭(にわ)",
  ],
  "docx: pages that were left in it for Word to convert": [
    docx(["r0", "r1", "r2"].map((id) => `<w:altChunk r:id="${id}"/>`).join(""), {
      "word/_rels/document.xml.rels": relations(["aFChunk", "a.htm"], ["aFChunk", "/word/b.mht"], ["aFChunk", "c.rtf"]),
      "word/a.htm": "<h1>Rents</h1>",
      "word/b.mht": "MIME-Version: 1.0\r\n\r\n--x\r\nContent-Type: text/html\r\n" +
        "Content-Transfer-Encoding: quoted-printable\r\n\r\n<p class=3Da>Caf=C3=A9 ren=\r\nts</p>\r\n--x--",
      "word/c.rtf": "{\\rtf1 Hello}",
    }),
    "# Rents\n\nCafé rents\n\n[A document that is embedded here cannot be read]",
  ],
  "pptx: comments, symbols, a footer where it is new, and no hidden shape": [
    deck([
      slideOf(
        shape('<a:r><a:rPr><a:sym typeface="Symbol"/></a:rPr><a:t>5 \uf06dg</a:t></a:r>') +
          shape(said("secret"), '<p:nvSpPr><p:cNvPr id="1" hidden="1"/></p:nvSpPr>'),
      ),
      ...Array(2).fill(
        slideOf(shape(said("Source: rent book"), '<p:nvSpPr><p:nvPr><p:ph type="ftr"/></p:nvPr></p:nvSpPr>')),
      ),
    ], {
      "ppt/slides/_rels/slide9.xml.rels": relations(["comments", "../comments/a.xml"]),
      "ppt/comments/a.xml": `<p:cmLst${P}><p:cm><p:text>Check</p:text></p:cm></p:cmLst>`,
    }),
    "<!-- page 1 -->\n5 μg\n\nComment: Check\n\n<!-- page 2 -->\nSource: rent book\n\n<!-- page 3 -->",
  ],
  "pptx: a scatter chart whose series have their own x values": [
    charted(["A", points("xVal", [2]), points("yVal", [5])], ["B", points("xVal", [3, 4]), points("yVal", [6, 7])]),
    "<!-- page 1 -->\n| |A (x)|A (y)|B (x)|B (y)|\n|-|-|-|-|-|\n|1|2|5|3|6|\n|2| | |4|7|",
  ],
  "pptx: a chart by dates": [
    charted(["Rain", points("cat", [45658, 45659.5], "m/d/yyyy"), points("val", [3, 4])]),
    "<!-- page 1 -->\n| |Rain|\n|-|-|\n|2025-01-01|3|\n|2025-01-02T12:00|4|",
  ],
  "pptx: a chart with a gap, and with two levels of categories": [
    charted([
      "Rain",
      `<c:cat>${[["May", "June", "May"], [2025, null, 2026]].map((level) => points("lvl", level)).join("")}</c:cat>`,
      points("val", [3, null, 5]),
    ]),
    "<!-- page 1 -->\n| |Rain|\n|-|-|\n|2025 May|3|\n|2025 June| |\n|2026 May|5|",
  ],
  "epub: text that a style sheet raises, strikes or hides, and the number of a printed page": [
    epub(
      '<link href="a.css"/><p><span class="old">9</span> 10<span class="x up">6</span><span class="off">secret</span>' +
        '<span epub:type="pagebreak">12</span></p><p class="off" role="doc-footnote">Net</p>',
      {
        "a.css":
          "@import 'b'; .old{text-decoration:line-through} @media print{.x{display:none}} b, span.up{vertical-align: super} /* c */ .off{display:none}",
      },
    ),
    "~~9~~ 10^6\n\nNet",
  ],
  "odt: drawings, a list that starts deep, and a mailbox": [
    odt(
      '<draw:frame text:anchor-type="page"><draw:text-box><text:p>The Plot</text:p></draw:text-box></draw:frame>' +
        "<text:p><draw:rect><text:p>12</text:p></draw:rect><draw:ellipse><text:p>34</text:p></draw:ellipse></text:p>" +
        "<text:list><text:list-item><text:list><text:list-item><text:p>Dig</text:p></text:list-item></text:list></text:list-item></text:list>" +
        '<text:p><text:a xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="mailto:ann@a.test">Ann</text:a></text:p>',
    ),
    "The Plot\n\n12\n\n34\n\n  - Dig\n\nAnn (ann@a.test)",
  ],
  "epub: a chapter that is not sound XML keeps its text and tables": [
    epub("<p>a<br>b <odd></p><table><tr><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr></table>"),
    "a\nb\n\n|1|2|\n|-|-|\n|3|4|",
  ],
  "docx: hyphens, symbols and lowered digits keep numbers apart": [
    docx(paragraph(
      run("10"),
      "<w:r><w:noBreakHyphen/></w:r>",
      run("20, 30"),
      '<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>',
      run("5"),
      '<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>',
      run(" H"),
      run("2", DOWN),
      run("O 101"),
      run("1", DOWN),
      run("6", DOWN),
      run(" x"),
      run("1", DOWN),
      run("2", UP),
    )),
    "10-20, 30±5μg☑ H2O 101_16 x1^2",
  ],
  "epub: a note's number, and terms": [
    epub('<p>Pay 275<a role="doc-noteref" href="#n">1</a></p><dl><dt>Bed</dt><dd>A plot</dd></dl>'),
    "Pay 275[1]\n\nBed\n\nA plot",
  ],
  "docx: raised text, directly and by a style": [
    docx(
      paragraph(
        run("$275"),
        run("1", UP),
        run("2", UP),
        run(" for 10"),
        run("6", '<w:rStyle w:val="Up"/>'),
        run(" on the 1"),
        run("st", UP),
      ),
      {
        "word/styles.xml":
          `<w:styles${W}><w:style w:type="character" w:styleId="Up"><w:rPr>${UP}</w:rPr></w:style></w:styles>`,
      },
    ),
    "$275^12 for 10^6 on the 1st",
  ],
  "docx: text that is deleted, moved away, struck or hidden is not current": [
    docx(
      paragraph(
        run("Give "),
        "<w:del><w:r><w:delText>ninety </w:delText></w:r></w:del>",
        `<w:moveFrom>${run("sixty ")}</w:moveFrom><w:ins>${run("thirty ")}</w:ins>`,
        run("working", "<w:dstrike/>"),
        run(" secret", "<w:vanish/>"),
        run(" days", `<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>`),
      ) +
        table(["Bed", "Rent"], ["North", "4"]).replace(
          "</w:tbl>",
          `<w:tr><w:trPr><w:del/></w:trPr><w:tc>${paragraph(run("South"))}</w:tc></w:tr></w:tbl>`,
        ),
    ),
    "Give thirty ~~working~~ days\n\n|Bed|Rent|\n|-|-|\n|North|4|",
  ],
  "docx: a comment follows its paragraph, and the header comes once": [
    docx(paragraph(run("Pay"), '<w:r><w:commentReference w:id="4"/></w:r>', run(" now")), {
      "word/comments.xml": `<w:comments${W}><w:comment w:id="4">${
        paragraph(run("Cash &amp; card?"))
      }</w:comment></w:comments>`,
      "word/header1.xml": `<w:hdr${W}>${paragraph(run("Draft"))}</w:hdr>`,
      "word/header2.xml": `<w:hdr${W}>${paragraph(run("Draft"))}</w:hdr>`,
      "word/footer1.xml": `<w:ftr${W}>${paragraph("<w:r><w:instrText>PAGE</w:instrText></w:r>", run("1"))}</w:ftr>`,
    }),
    "Pay now\n\nComment: Cash & card?\n\nHeader or footer: Draft",
  ],
  "docx: an exponent that is raised by its position, and text that is only nudged": [
    docx(paragraph(
      run("10"),
      run("3", '<w:position w:val="8"/>'),
      run(" or 2"),
      run("5", '<w:position w:val="1"/>'),
      run(" beds in all", '<w:position w:val="8"/>'),
    )),
    "10^3 or 25 beds in all",
  ],
  "docx: a table within a table": [
    docx(table(["Tent", "Size|s"], ["Dome", table(["Length", "225"], ["Width", "180"])])),
    "|Tent|Size\\|s|\n|-|-|\n|Dome|Length / 225<br>Width / 180|",
  ],
  "odt: raised and hidden text, and a comment": [
    zip({
      "mimetype": "application/vnd.oasis.opendocument.text",
      "content.xml": `<office:document-content${ODF}><office:automatic-styles>
        <style:style style:name="up" style:family="text"><style:text-properties style:text-position="33% 58%"/></style:style>
        <style:style style:name="off" style:family="text"><style:text-properties text:display="none"/></style:style>
        </office:automatic-styles><office:body><office:text><text:p>5 m<text:span text:style-name="up">2</text:span><text:span
        text:style-name="off">secret</text:span><office:annotation><text:p>Check</text:p></office:annotation></text:p><text:section
        text:name="s" text:display="none"><text:p>secret</text:p></text:section></office:text></office:body></office:document-content>`,
    }),
    "5 m^2\n\nComment: Check",
  ],
  "epub: raised text, lettered lists and code": [
    epub('<p>10<sup>6</sup></p><ol type="i" start="3"><li>Dig</li><li>Sow</li></ol><pre>a\n  b</pre>'),
    "10^6\n\niii. Dig\niv. Sow\n\n```\na\n  b\n```",
  ],
};

const numbers = (count) => Array.from({ length: count }, (_, at) => at);
/** Each is a file that takes minutes where time grows with the square of its size, and how its text ends. */
const LARGE = {
  "a chart of many points": [() => charted(["A", points("val", numbers(50_000))]), "|50000|49999|"],
  "many chapters with one long style sheet": [() =>
    epub("", {
      "a.opf": numbers(2000).map((id) => `<item id="${id}" href="${id}.xhtml"/><itemref idref="${id}"/>`).join(""),
      "a.css": numbers(100_000).map((id) => `.c${id}{margin:0}`).join(""),
      ...Object.fromEntries(numbers(2000).map((id) => [`${id}.xhtml`, `<link href="a.css"/><p>Bed ${id}</p>`])),
    }), "Bed 1999"],
  "a damaged style sheet": [() => epub('<link href="a.css"/>Dig', { "a.css": "@media x ".repeat(200_000) }), "Dig"],
  "an embedded page that breaks off": [
    () => embedding(`--x\nContent-Type: text/html\n\n${"<p>Dig</p>\n\n".repeat(200_000)}`),
    "cannot be read]",
  ],
};

const compound = (stream) => Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);
function understated() {
  const bytes = Buffer.from(zip({ "word/document.xml": new Uint8Array(4 << 20) }));
  bytes.writeUInt32LE(100, 22);
  bytes.writeUInt32LE(100, bytes.indexOf("PK\x01\x02") + 24);
  return bytes;
}

/** Each is a file, the code of its error, and the cause that it names. */
const BAD = {
  "a password": [compound("EncryptedPackage"), "unsupported", /password/],
  "an older format": [compound("WordDocument"), "unsupported", /older Office format/],
  "a download that broke off": [docx(paragraph(run("Hello"))).subarray(0, 300), "unsupported", /damaged/],
  "a workbook": [zip({ "xl/workbook.xml": "<workbook/>" }), "unsupported", /sqlite_query/],
  "any other archive": [zip({ "a.txt": "Hello" }), "unsupported", /no document/],
  "a locked book": [epub("", { "META-INF/encryption.xml": '<CipherReference URI="a.xhtml"/>' }), "unsupported", /DRM/],
  "a part that unpacks past the limit": [
    zip({ "word/document.xml": new Uint8Array(51 << 20) }),
    "too_large",
    /unpacks/,
  ],
  "a part that is larger than it states": [understated(), "too_large", /unpacks/],
  "millions of tags": [docx("<w:p/>".repeat(1_600_000)), "too_large", /tags/],
};

Deno.test("office files and books", async (t) => {
  await using server = await start({ options: ["--modules", "document"] });
  const call = (how, bytes, more) => {
    Deno.writeFileSync(`${server.root}/a.docx`, bytes);
    return server[how]("document_read", { path: "a.docx", ...more });
  };
  for (const [name, [bytes, wanted]] of Object.entries(FILES)) {
    await t.step(name, async () => assert.equal((await call("value", bytes)).text, wanted));
  }
  for (const [name, [make, end]] of Object.entries(LARGE)) {
    await t.step(`${name} is read in time`, async () => {
      const bytes = make(), started = performance.now();
      assert.equal((await call("value", bytes, { maxChars: 1 << 20 })).text.slice(-end.length), end);
      assert.ok(performance.now() - started < 15_000);
    });
  }
  await t.step("pptx: slides that are empty, damaged or hidden keep their numbers", async () => {
    const slides = [
      slide(said("10") + said("6", ' baseline="30000"')),
      slide(""),
      "<p:sld",
      slide(said("Spare"), ' show="0"'),
    ];
    const { text, pageCount, notes } = await call("value", deck(slides));
    assert.equal(
      text,
      "<!-- page 1 -->\n10^6\n\n<!-- page 2 -->\n<!-- page 3 -->\n<!-- page 4 -->\n(This slide is hidden in the show.)\n\nSpare",
    );
    assert.deepEqual([pageCount, notes], [4, ["Damaged, and left out: page 3"]]);
  });
  await t.step("pptx: shapes are read by their places, and a grid as its author made it", async () => {
    const place = (x, y, width = 40) => `<a:xfrm><a:off x="${x}" y="${y}"/><a:ext cx="${width}" cy="10"/></a:xfrm>`;
    const box = (word, ...where) => shape(said(word), `<p:spPr>${place(...where)}</p:spPr>`);
    const role = (attributes) => `<p:nvSpPr><p:nvPr><p:ph ${attributes}/></p:nvPr></p:nvSpPr>`;
    const group = `<p:grpSp><p:grpSpPr>${place(50, 19)}</p:grpSpPr>${box("D", 0, 50)}${box("C", 0, 0)}</p:grpSp>`;
    const slides = [
      [box("E", 0, 90, 100), group, shape(said("B"), role('idx="1"')), shape(said("A"), role('type="title"'))],
      [box("F", 0, 0), box("G", 0, 20), box("H", 50, 0), box("I", 50, 20)],
      [box("J", 0, 0), box("K", 50, 0), box("L", 0, 20), box("M", 50, 20)],
    ];
    const { text } = await call(
      "value",
      deck(slides.map((shapes) => slideOf(shapes.join(""))), {
        "ppt/slides/_rels/slide9.xml.rels": relations(["slideLayout", "../slideLayouts/a.xml"]),
        "ppt/slideLayouts/a.xml": slideOf(shape("", `${role('idx="1"')}<p:spPr>${place(0, 20)}</p:spPr>`)),
      }),
    );
    assert.equal(text.match(/[A-Z]/g).join(""), "ABCDEFGHIJKLM");
  });
  await t.step("epub: only a chapter that is absent is called missing", async () => {
    const hrefs = ["a.xhtml", "a.xhtml#b", "cover.svg", "gone.xhtml"];
    const book = hrefs.map((href, id) => `<item id="${id}" href="${href}"/><itemref idref="${id}"/>`).join("");
    const { text, notes } = await call("value", epub("<p>Dig</p>", { "a.opf": book, "cover.svg": "<svg/>" }));
    assert.deepEqual([text, notes], ["Dig", ["Missing from the book: gone.xhtml"]]);
  });
  await t.step("a docx whose markup breaks off says so", async () => {
    const broken = zip({ "word/document.xml": `<w:document${W}><w:body>${paragraph(run("One"))}<w:p><w:r><w:t>Tw` });
    const { isError, content } = await call("call", broken);
    assert.match(content[0].text, /damaged/i, `isError: ${isError}`);
  });
  for (const [name, [bytes, code, cause]] of Object.entries(BAD)) {
    await t.step(`${name} is refused`, async () => {
      const failure = await call("failure", bytes);
      assert.equal(failure.code, code);
      assert.match(`${failure.message} ${failure.hint}`, cause);
    });
  }
});
