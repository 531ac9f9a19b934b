// The quick ways of reading must give what the careful ones do, wherever a file's pieces end.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import { RowSplitter } from "../../../src/formats/tables/read/csv_splitter.ts";
import { isoMoment } from "../../../src/formats/tables/typing/serial.ts";
import { rowsIn } from "../../../src/formats/tables/workbooks/xlsx_rows.ts";
import { fuzzing } from "../../support/fuzz.ts";

Deno.test("delimited text gives its fields back, in pieces that end at any line", () => {
  const text = fc.string({ unit: fc.constantFrom(...'aaaa,;\t"\n\r\x01\x0e-¬é顾'), maxLength: 12 });
  const field = fc.tuple(text.map((rest) => `x${rest}`), fc.boolean());
  const table = fc.array(fc.array(field, { minLength: 1, maxLength: 4 }), { minLength: 1 });
  const property = fc.property(table, fc.constantFrom(...",;\t¦"), fc.constantFrom("\n", "\r\n"), (rows, mark, end) => {
    const spelt = ([text, isQuoted]) =>
      isQuoted || /["\r\n]/.test(text) || text.includes(mark) ? `"${text.replaceAll('"', '""')}"` : text;
    const whole = rows.map((row) => row.map(spelt).join(mark) + end).join("");
    for (const pieces of [[whole], whole.split(/(?<=\n)/)]) {
      const splitter = new RowSplitter(mark);
      const read = pieces.flatMap((piece) => splitter.split(Buffer.from(piece)).rows());
      assert.deepEqual(read.map(({ fields }) => fields), rows.map((row) => row.map(([text]) => text)));
      assert.equal(splitter.line, whole.split("\n").length);
    }
  });
  fc.assert(property, fuzzing(300));
});

Deno.test("a sheet's usual rows read as its parser reads them, among rows that are not usual", async () => {
  const cell = fc.constantFrom(
    '<c r="@"><v>1.5</v></c>',
    '<c r="@" s="2" t="s"><v>7</v></c>',
    '<c r="@" s="2"/>',
    '<c r="@"></c>',
    '<c r="@" t="inlineStr"><is><t xml:space="preserve"> é &amp; > </t></is></c>',
    '<c r="@" t="str"><f>A1&gt;2</f><v></v></c>',
    '<c r="@"><f t="shared" si="0"/><v>0</v></c>',
    '<c r="@"><f t="array" ref="A1:A2">B1</f></c>',
    '<c t="b" r="@"><v>1</v></c>',
    "<c><v>3</v></c>",
    '<c r="@" t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c>',
    '<c r="@" t="inlineStr"><is><t><![CDATA[<row r="99"><c r="A99"><v>9</v></c></row>]]></t></is></c>',
    '<!-- <row r="99"><c r="A99"><v>9</v></c></row> -->',
  );
  const start = fc.constantFrom(
    '<row r="#">',
    '<row r="#" spans="1:3" x:y="0.2">',
    '<row r="#"/><row>',
    '<row r="#">\n',
  );
  const sheet = fc.array(fc.tuple(start, fc.array(cell, { maxLength: 3 }))).map((rows) =>
    rows.map(([start, cells], at) =>
      start.replace("#", 3 * at + 1) + cells.map((one, column) => one.replace("@", `${"ACD"[column]}1`)).join("") +
      "</row>"
    ).join("")
  );
  const read = async (xml, size) => {
    const bytes = Buffer.from(`<sheetData>${xml}</sheetData>`);
    const pieces = Array.from({ length: bytes.length / size + 1 }, (_, at) => bytes.subarray(at * size, ++at * size));
    const zip = { read: () => pieces, sizeOf: () => 1, damaged: Error };
    return (await Array.fromAsync(rowsIn(zip, "part", (...cell) => JSON.stringify(cell), () => {}))).flat();
  };
  // After a comment, only the parser reads.
  const property = fc.asyncProperty(sheet, fc.integer({ min: 5, max: 900 }), async (xml, size) => {
    assert.deepEqual(await read(xml, size), await read(`<!---->${xml}`, 1e6));
  });
  await fc.assert(property, fuzzing(300));
});

Deno.test("a moment is spelt as a Date spells it", () => {
  const moment = fc.tuple(fc.integer({ min: -6e10, max: 25e10 }), fc.constantFrom(0, 7, 250));
  const property = fc.property(moment.map(([seconds, ms]) => seconds * 1000 + ms), (ms) => {
    assert.equal(isoMoment(ms), new Date(ms).toISOString().replace("T", " ").replace(/(\.000)?Z$/, ""));
  });
  fc.assert(property, fuzzing(200));
});
