// Whatever a file holds, it gives a table that agrees with itself, or an error meant for the caller.
import assert from "node:assert/strict";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate/browser";
import fc from "fast-check";
import { isToolError } from "../../../src/core/errors.ts";
import { fuzzing } from "../../support/fuzz.ts";
import { read, saved } from "./read.ts";

// On some damage hyparquet also rejects a promise that nobody awaits, which a cell only logs.
addEventListener("unhandledrejection", (event) => /hyparquet/.test(event.reason?.stack) && event.preventDefault());

async function check(files, options?) {
  const table = await read(files, options).catch((error) => assert.ok(isToolError(error), error));
  if (!table) return;
  assert.equal(table.rows.length, table.rowCount);
  for (const [first, last] of table.rowDoubts.flatMap(({ rows }) => rows)) {
    assert.ok(first >= 1 && last <= table.rowCount);
  }
  for (const [at, { name, type }] of table.columns.entries()) {
    const values = table.rows.map((row) => row[at]);
    assert.ok(values.every((value) => value === null || (typeof value === "string") === (type === "TEXT")));
    if (type === "INTEGER") assert.ok(values.every((value) => typeof value !== "number" || Number.isInteger(value)));
    if (at === 1) assert.deepEqual((await read(files, options, [name])).rows.flat(), values);
  }
}

Deno.test("text of titles, totals, gaps and odd values", async () => {
  const field = fc.constantFrom(
    "",
    "",
    "k",
    "n",
    "a",
    "Total",
    "Subtotal",
    "x total",
    "All",
    "Note: x",
    "Date:",
    "1",
    "2",
    "3",
    "1.5",
    "1.200",
    "$3",
    "5%",
    "NA",
    "true",
    "3/4/25",
    "9:05",
    "=A1",
    '"',
    "2020",
  );
  const text = fc.array(fc.array(field, { maxLength: 3 }), { maxLength: 10 }).map((rows) =>
    `k;n;\n${rows.map((row) => row.join(";")).join("\n")}`
  );
  const options = fc.constantFrom({}, {}, { keepFooter: false }, { headerRow: 0 }, { range: "B2:C" }, {
    types: { n: "number" },
  }, { types: { n: "date" } });
  await fc.assert(fc.asyncProperty(text, options, (text, options) => check({ "t.csv": text }, options)), fuzzing(200));
});

for (const name of ["types.parquet", "report.xls"]) {
  Deno.test(`${name} with a byte changed`, async () => {
    const bytes = saved(name), changed = (at, byte) => check({ [name]: bytes.with(at, byte) });
    await fc.assert(fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), changed), fuzzing(30));
  });
}

for (const [name, part] of [["report.xlsx", "xl/worksheets/sheet1.xml"], ["report.ods", "content.xml"]]) {
  Deno.test(`${name} with a number changed`, async () => {
    const parts = unzipSync(saved(name)), pieces = strFromU8(parts[part]).split(/(?<=[">])([\d.]+)(?=["<])/);
    const changed = (at, number) =>
      check({ [name]: zipSync({ ...parts, [part]: strToU8(pieces.with(at * 2 + 1, number).join("")) }, { level: 0 }) });
    const number = fc.constantFrom("", "0", "-1", "0.5", "x", "1e99", "99999999999");
    await fc.assert(fc.asyncProperty(fc.nat((pieces.length - 3) / 2), number, changed), fuzzing(20));
  });
}

Deno.test("damage to Parquet's types is refused, and damage to a workbook's properties does no harm", async () => {
  await assert.rejects(read({ "t.parquet": saved("types.parquet").with(1348, 2) }), /damaged.*a decimal has/);
  await assert.rejects(read({ "t.parquet": saved("types.parquet").with(1335, 35) }), /damaged.*its column's type/);
  const sound = saved("report.xls");
  assert.deepEqual((await read({ "t.xls": sound.with(6399, 39) })).rows, (await read({ "t.xls": sound })).rows);
});

Deno.test("a separator that fits every row wins over one inside a quoted cell", async () => {
  assert.deepEqual((await read({ "t.csv": 'id,text\r\n7,";z\n;a"\r\n' })).rows, [[7, ";z\n;a"]]);
});
