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
    ["office", "text", "style"].map((name) => [name, `urn:oasis:names:tc:opendocument:xmlns:${name}:1.0`]),
  ),
);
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

/** Each is a file, and the Markdown that it must give. */
const FILES = {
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
  const call = (how, bytes) => {
    Deno.writeFileSync(`${server.root}/a.docx`, bytes);
    return server[how]("document_read", { path: "a.docx" });
  };
  for (const [name, [bytes, wanted]] of Object.entries(FILES)) {
    await t.step(name, async () => assert.equal((await call("value", bytes)).text, wanted));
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
