import assert from "node:assert/strict";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { parquetReadObjects } from "hyparquet";
import { start } from "../../support/holdall.ts";

const dbPath = ":memory:";

Deno.test("exports", async (t) => {
  await using server = await start({ options: ["--writable", "."], env: { TZ: "Asia/Tokyo" } });
  const save = (path, args) => server.value("sqlite_export", { dbPath, path, overwrite: true, ...args });
  const refusal = async (path, args) =>
    Object.values(await server.failure("sqlite_export", { dbPath, path, overwrite: true, ...args })).join();
  const bytes = (path) => Deno.readFileSync(join(server.root, path));

  await t.step("a workbook has sheets, real dates, formats, and a frozen header with a filter", async () => {
    const row = ["2025-03-01", "2025-03-01 18:00:00", "06:00:00", "2025-03-01T09:00:00+08:00", "1850-01-01", "=1+1"];
    const sheets = [
      { name: "Q1 & 'Q2' 销售", sql: `SELECT ${row.map((text, at) => `'${text}' AS c${at}`)}` },
      { name: "Totals", sql: "SELECT :total AS Total" },
    ];
    const result = await save("book.xlsx", { sheets, params: { total: 1234.5 }, formats: { total: '#,##0.00 "€"' } });
    assert.deepEqual([result.rowCount, result.rowCounts], [2, [1, 1]]);
    const parts = unzipSync(bytes("book.xlsx")), sheet = strFromU8(parts["xl/worksheets/sheet1.xml"]);
    assert.deepEqual(sheet.match(/(?<=<v>)[^<]+/g), ["45717", "45717.75", "0.25"]);
    assert.match(sheet, /state="frozen".*<col min="1" max="1" width="13".*<autoFilter ref="A1:F2"/);
    assert.match(strFromU8(parts["xl/styles.xml"]), /formatCode="#,##0.00 &#34;€&#34;"/);
    const readBack = async (sheet) =>
      (await server.value("sqlite_query", { files: [{ path: "book.xlsx", sheet, as: "t" }], sql: "SELECT * FROM t" }))
        .rows;
    assert.deepEqual([await readBack(sheets[0].name), await readBack("Totals")], [[row], [[1234.5]]]);
  });
  await t.step("what would give a damaged or surprising file is refused", async () => {
    const sql = "SELECT 1 AS total", named = (...names) => ({ sheets: names.map((name) => ({ name, sql })) });
    assert.match(await refusal("a.xlsx", named("2025/26")), /^invalid_input.*cannot be named/);
    assert.match(await refusal("a.xlsx", named("Sales", "SALES")), /^invalid_input.*Two sheets/);
    assert.match(await refusal("a.xlsx", { ...named("a"), sql }), /^invalid_input.*either/);
    assert.match(await refusal("a.xlsx", { sql, formats: { totl: "0" } }), /^invalid_input.*"total"/);
    assert.match(await refusal("a.xlsx", { sql, formats: { total: '0 "kg' } }), /^invalid_input.*number format/);
    assert.match(await refusal("a.xlsx", { sql: "SELECT :a", params: { a: 1, b: 2 } }), /^invalid_input.*"b"/);
    assert.match(await refusal("a.csv", named("a")), /^invalid_input.*xlsx/);
    assert.match(await refusal("a.csv.gz", { sql }), /^invalid_input.*no format/);
    assert.match(await refusal("a.png", { sql }), /^invalid_input.*needs chart/);
  });
  await t.step("Parquet keeps 64-bit integers, text and NULLs", async () => {
    const sql =
      `WITH t(id, name, price, "a.b", nothing_) AS (VALUES (9223372036854775807, '007' || char(0) || '顾', 1, NULL, NULL),
      (NULL, '', 2.5, -9007199254740993, NULL), (-1, NULL, NULL, 0.5, NULL)) SELECT * FROM t`;
    const { notes } = await save("t.parquet", { sql });
    assert.deepEqual(await parquetReadObjects({ file: bytes("t.parquet").buffer }), [
      { id: 9223372036854775807n, name: "007\0顾", price: 1, "a.b": null, nothing_: null },
      { id: null, name: "", price: 2.5, "a.b": "-9007199254740993", nothing_: null },
      { id: -1n, name: null, price: null, "a.b": "0.5", nothing_: null },
    ]);
    assert.match(notes.join(), /^Column "a.b" mixes types/);
    await save("t.parquet", { sql: `${sql} WHERE 0` });
    assert.deepEqual(await parquetReadObjects({ file: bytes("t.parquet").buffer }), []);
  });
  await t.step("text that spells a figure, and a whole real, read back from every format", async () => {
    const columns = {
      share: ["12%", "5%"],
      price: ["$1,200.50", "$6"],
      shelf: ["123", "456"],
      edition: ["1.10", "1e5"],
      flag: ["true", "false"],
      answer: ["null", "1"],
      day: ["13/02/2024", "01/02/2024"],
      time: ["1:30 PM", "9:00 AM"],
      card: [{ $int: "9007199254740993" }, { $int: "-9007199254740993" }],
    };
    const rows = [0, 1].map((row) => Object.values(columns).map((values) => values[row]));
    const marks = rows.map((row) => `(${row.map(() => "?")})`);
    const sql = `WITH t(${Object.keys(columns)}) AS (VALUES ${marks}) SELECT *, 5.0 AS whole FROM t`;
    for (const path of ["xlsx", "parquet", "csv", "tsv", "json", "jsonl"].map((format) => `kept.${format}`)) {
      await save(path, { sql, params: rows.flat() });
      const read = await server.value("sqlite_query", {
        dbPath: path,
        sql: "SELECT *, whole / 2 FROM kept ORDER BY shelf",
      });
      assert.deepEqual(read.rows, rows.map((row) => [...row, 5, 2.5]), path);
      const sum = "SELECT sum(price) FROM kept", files = [{ path, types: { price: "number" } }];
      assert.match((await server.failure("sqlite_query", { dbPath: path, sql: sum })).hint, /types/);
      assert.deepEqual((await server.value("sqlite_query", { files, sql: sum })).rows, [[1206.5]]);
    }
  });
  await t.step("a Parquet column's type follows its last rows too", async () => {
    const sql = `WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s LIMIT 40)
      SELECT iif(n = 40, 0.5, n) AS a, iif(n = 40, n, NULL) AS b, zeroblob(1000000) AS c FROM s`;
    assert.equal((await save("t.parquet", { sql })).rowCount, 40);
    const rows = await parquetReadObjects({ file: bytes("t.parquet").buffer, columns: ["a", "b"] });
    assert.deepEqual([rows.length, rows[0], rows[39]], [40, { a: 1, b: null }, { a: 0.5, b: 40n }]);
  });
});
