// Large files, several files, and reading only some columns.
import assert from "node:assert/strict";
import { columnNames } from "../../../src/formats/tables/mod.ts";
import { setting } from "../../../src/formats/tables/table.ts";
import { csv, pathOf, read, readSource, sourceOf } from "./read.ts";

const ROWS = 30_000;
const lines = (line) => Array.from({ length: ROWS }, (_, at) => `${line(at)}\n`).join("");

Deno.test("a large clean file is delivered once, and its last row still decides", async () => {
  const body = `n,d,note\n${lines(() => "1,03/04/2025,words to fill the line")}`;
  assert.equal((await csv(body)).starts, 1);
  const { columns, rows, starts } = await csv(`${body}0.5,13/04/2025,\n`, {}, ["N", "d", "select"]);
  assert.deepEqual([starts, columns[0].type, rows.length, rows[0]], [2, "REAL", ROWS + 1, [1, "2025-04-03"]]);
  assert.match((await csv(`${body}**,,\n`, {}, ["n"])).doubted, /\*\*/);
});

const LARGE = {
  "a total": [`k,a,b\n${lines((at) => `row ${at},${at % 7},2.50`)}Total,89995,75000.00\n`, ROWS],
  "a mark that a neighbour shows": [`k;a;b\n${lines((at) => `row ${at};1.${100 + at % 900};2,5`)}`, ROWS],
  "a film": [`k,a,b\n${lines((at) => `${at === 20_000 ? "Total Recall" : "a film"},${at % 7},2.50`)}`, ROWS],
  "keys that are often missing": [
    `k,a,b\n${lines((at) => `${at % 3 === 2 ? "" : "a long key"},${at % 5},${at % 11}`)}`,
    ROWS,
  ],
  "pages": [lines((at) => at % 50 ? `a long key,${at % 7},2` : `Page ${at}\nk,a,b`), ROWS * 0.98],
  "subtotals": [`k,j,a\n${lines((at) => at % 10 === 9 ? "group,Subtotal,45" : "group,an item,5")}`, ROWS * 0.9],
};

for (const [title, [text, count]] of Object.entries(LARGE)) {
  Deno.test(`a column read alone is as in the whole table, with ${title}`, async () => {
    const whole = await csv(text);
    assert.deepEqual([whole.rows.length, whole.rowCount, whole.doubted], [count, count, ""]);
    for (const [at, column] of whole.columns.entries()) {
      const alone = await csv(text, {}, [column.name]);
      assert.deepEqual(alone.columns, [column]);
      assert.equal(alone.rows.join(), whole.rows.map((row) => row[at]).join());
    }
  });
}

Deno.test("files are one table, with columns matched by name and typed together", async () => {
  const { names, rows, noted, doubted } = await read({
    "1.csv": "Order Day,Amount\n03/02/2025,$5\n04/02/2025,$7\nTotal,$12\n",
    "2.csv": "",
    "3.csv": "Export\namount;order_day;Shop\n1,200;14/02/2025;Pier\n",
    "4.json": '[{"ORDERDAY": "2025-03-01", "amount": 0.5}]',
    "5.csv": "Amount,Order Day\n2.25,01/04/2025\n",
  });
  assert.deepEqual([names, doubted], [["Order Day", "Amount", "Shop", "_file"], ""]);
  assert.deepEqual(rows, [
    ["2025-02-03", 5, null, "1.csv"],
    ["2025-02-04", 7, null, "1.csv"],
    ["2025-02-14", 1200, "Pier", "3.csv"],
    ["2025-03-01", 0.5, null, "4.json"],
    ["2025-04-01", 2.25, null, "5.csv"],
  ]);
  assert.match(noted, /"Shop" is NULL for 3 of the files/);
});

Deno.test("a row in doubt is counted among the rows of all the files", async () => {
  const { rowDoubts: [{ reason, rows }] } = await read({ "1.csv": "k,n\na,1\n", "2.csv": "k,n\nb,1\nc,2\nTotal,9\n" });
  assert.match(reason, /^in "2.csv"/);
  assert.deepEqual(rows, [[4, 4]]);
});

Deno.test("Parquet's values are exact", async () => {
  // DuckDB wrote this file, with zstd and version 2 pages.
  const source = sourceOf([pathOf("types.parquet")]), { names, columns, rows: [row] } = await readSource(source);
  assert.deepEqual(await columnNames(source), names);
  assert.deepEqual(columns.slice(0, 9).map(({ type }) => type[0]).join(""), "RTRRRRTIB");
  assert.deepEqual(row, [
    ...[1.25, "-12345678901234567.891", 1.5, 0.1, 2, null, "18446744073709551615", 1, Uint8Array.of(0, 255)],
    ...["1969-12-31 23:59:59.123456", "2025-01-01 08:00:00", "01:02:03.500", "P1M2DT3S"],
    ...["550e8400-e29b-41d4-a716-446655440000", '{"a":1.5,"b":[9007199254740993,null],"c":"2020-01-01"}', '{"k":2.25}'],
    ...["[[1,2],[3]]", '[{"x":1}]', '{"a": 12345678901234567890}', "007", null, "infinity"],
  ]);
  assert.deepEqual((await readSource(source, ["CODE", "d1"])).rows, [[1.25, "007"]]);
});

Deno.test("a hint repeats the caller's own options", () => {
  const entry = { shown: "a, b.csv", as: "t", options: { sheet: "2", types: { a: "text" } } };
  assert.equal(
    setting(entry, { types: { b: "number" } }),
    'files: [{"path": "a, b.csv", "as": "t", "sheet": "2", "types": {"a": "text", "b": "number"}}]',
  );
});
