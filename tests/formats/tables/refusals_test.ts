// A file that cannot be read gets an error that names the cause.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate/browser";
import { read, saved } from "./read.ts";

const PARQUET = saved("types.parquet"), PACKED = gzipSync("a,b\n1,2\n".repeat(100));

/** The ledger, with another unpacked size stated for its first sheet. */
function stating(size) {
  const bytes = Buffer.from(saved("ledger.xlsx"));
  bytes.writeUInt32LE(size, bytes.lastIndexOf("xl/worksheets/sheet1.xml") - 22);
  return bytes;
}

/** The report, with the first sector of its directory linked to itself. */
function withCircle() {
  const bytes = Buffer.from(saved("report.xls")), directory = bytes.readInt32LE(48);
  bytes.writeInt32LE(directory, (bytes.readInt32LE(76) + 1) * 512 + directory * 4);
  return bytes;
}

const lockedOds = zipSync({
  ...unzipSync(saved("report.ods")),
  "META-INF/manifest.xml": strToU8("<m:manifest><m:file-entry><m:encryption-data/></m:file-entry></m:manifest>"),
});

const REFUSED = {
  invalid_input: {
    "open.csv": ['a,b\n"x\ny",1\n2,"never\n3,z\n', /quote.*line 4/],
    "reopened.csv": ['a,b\n1,"one\n2,"two"\n', /quote.*line 2/],
    "long.csv": ["a,b\n1,2\n\n3,4,5\n6,7\n", /line 4 has 3 cells/],
    "empty.csv": ["", /empty/],
    "empty.json": ["", /empty/],
    "wide16.csv": [new Uint8Array([97, 0, 44, 0, 98, 0, 10, 0]), /encoding/],
    "torn.jsonl": ['{"a":1}\r\n\r\n{"a":\r\n', /line 3/],
    "torn.json": ['[\n{"a":1},\n{"a":2,\n"b" 3}\n]', /line 4/],
    "cut.json": ['[\n{"a":1},\n{"a":"x', /line 3.*cut off/],
    "after.json": ['[{"a":1}]\n[{"a":2}]', /line 2/],
    "latin.csv": [Uint8Array.of(119, 10, 0xe9, 10), /encoding/],
    "cut.csv.gz": [PACKED.subarray(0, -12), /damaged or cut short/],
    "flipped.csv.gz": [PACKED.map((byte, at) => at === PACKED.length - 6 ? ~byte : byte), /damaged/],
    "text.xlsx": ["a,b\n", /not a zip/],
    "cut.xlsx": [saved("ledger.xlsx").subarray(0, 3000), /cut short/],
    "lying.xlsx": [stating(100), /past the size/],
    "cut.xls": [saved("ledger.xls").subarray(0, 3000), /not a sound workbook/],
    "circle.xls": [withCircle(), /linked in a circle/],
    "formula.xls": [saved("report.xls").with(3469, 6), /a cell ends early/],
    "cut.ods": [saved("report.ods").subarray(0, 3000), /cut short/],
    "cut.parquet": [PARQUET.subarray(0, -20), /cut short/],
    "empty.parquet": ["", /not a sound Parquet/],
    "zeroed.parquet": [PARQUET.map((byte, at) => at > 4 && at < 200 ? 0 : byte), /not a sound Parquet/],
  },
  unsupported: {
    "locked.xlsx": [saved("locked.xlsx"), /encrypted with a password/],
    "locked.ods": [lockedOds, /encrypted with a password/],
    "locked.parquet": [Buffer.concat([PARQUET.subarray(0, -4), Buffer.from("PARE")]), /encrypted/],
  },
  too_large: {
    "huge.xlsx": [stating(2 ** 31), /unpacks to more/],
    "huge.xls": [Buffer.concat([saved("ledger.xls"), Buffer.alloc(12 << 20)]), /12 MB/],
    "long.csv": [`a\n${",".repeat(9 << 20)}\n`, /line is over 8 MB/],
    "wide.csv": [`${"a,".repeat(2000)}a\n${"1,".repeat(2000)}1\n`, /2000 columns/],
    "parts.json": [`{"a": [${"{},".repeat(600_000)}1]}`, /million parts/],
  },
};

for (const [code, files] of Object.entries(REFUSED)) {
  for (const [file, [content, message]] of Object.entries(files)) {
    Deno.test(`${file} is ${code}`, () => assert.rejects(read({ [file]: content }), { code, message }));
  }
}

Deno.test("an option that does not fit the file is named", async () => {
  const refuses = (options, message) =>
    assert.rejects(read({ "t.csv": "name,n\na,1\n" }, options), { code: "invalid_input", message });
  await refuses({ types: { nme: "text" } }, /types names "nme"/);
  await refuses({ range: "B2:A1" }, /not a range/);
  await refuses({ range: "D1:E5" }, /range holds nothing/);
  await refuses({ headerRow: 9 }, /headerRow is 9/);
  await refuses({ encoding: "no-such" }, /no encoding/);
});
