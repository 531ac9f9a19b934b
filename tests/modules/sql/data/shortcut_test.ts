import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { shortcutFor } from "../../../../src/modules/sql/data/shortcut.ts";
import { TableFile } from "../../../../src/modules/sql/loader/pages/table_file.ts";
import { fuzzing } from "../../../support/fuzz.ts";
import { scratch } from "../../../support/holdall.ts";

const COLUMNS = { city: "TEXT", year: "INTEGER", n: "INTEGER", "Net x": "REAL", note: "TEXT" };
const KEYS = ["city", "year"];

function copyOf(place, rows) {
  const path = join(place.root, "t.db"), file = new TableFile({ path, name: "t", keys: KEYS });
  file.start(Object.entries(COLUMNS).map(([name, type]) => ({ name, type })));
  [rows.slice(0, 5), rows.slice(5)].forEach((rows, batch) => {
    const vectors = Object.values(COLUMNS).map((type, at) =>
      batch && type !== "TEXT"
        ? Float64Array.from(rows, (row) => row[at] ?? NaN)
        : { values: rows.map((row) => row[at]), codes: Int32Array.from(rows.keys()) }
    );
    file.add({ length: rows.length, vectors });
  });
  file.finish(true);
  return new DatabaseSync(path, { readBigInts: true });
}

const rowsOf = (db, sql) => db.prepare(`WITH r(a, b, c) AS (${sql}) SELECT *, typeof(b), typeof(c) FROM r`).all();

Deno.test("a summary answers as the rows do, to the last digit", () => {
  using place = scratch();
  const row = fc.tuple(
    fc.constantFrom("Oslo", "oslo", "Lima", null),
    fc.constantFrom(2024, 2025, null),
    fc.option(fc.integer()),
    fc.option(fc.oneof(fc.integer().map((cents) => cents / 100), fc.constantFrom(0.1, 5, 1e12))),
    fc.constant("x"),
  );
  const figure = fc.oneof(
    fc.constantFrom("count(*)", "COUNT(1)", "1 / avg(n)", "max(n) - min(n)", "sum(n) > '5'"),
    fc.tuple(fc.constantFrom("count", "sum", "total", "avg", "min", "MAX"), fc.constantFrom("n", '"net X"', "t.N"))
      .map(([name, column]) => `${name}(${column})`),
  );
  const ending = fc.constantFrom(
    "GROUP BY city, year ORDER BY city, year",
    "t WHERE year = '2025' GROUP BY 1 HAVING count(n) > 1 ORDER BY sum(n), 1",
    "AS t WHERE city IS NULL",
    "WHERE city = 'Paris'",
    "GROUP BY upper(city) ORDER BY 1 LIMIT 2",
  );
  const property = fc.property(fc.array(row, { size: "medium" }), figure, figure, ending, (rows, b, c, ending) => {
    using db = copyOf(place, rows);
    const sql = `SELECT upper(city), ${b}, ${c} FROM t ${ending}`;
    assert.deepEqual(rowsOf(db, shortcutFor(db, sql, "t", KEYS)), rowsOf(db, sql));
  });
  fc.assert(property, fuzzing(150));
});

Deno.test("a statement that needs the rows gets no shortcut", () => {
  using place = scratch();
  const sum = "SELECT city, sum(n) FROM t GROUP BY city";
  {
    using db = copyOf(place, [["Oslo", 2025, 2 ** 52, Infinity, "x"], ["Oslo", 2025, 2 ** 52, 1, "x"]]);
    for (const sql of [sum, 'SELECT sum("Net x") FROM t']) assert.equal(shortcutFor(db, sql, "t", KEYS), undefined);
  }
  using db = copyOf(place, [["Oslo", 2025, 1, 1.5, "x"]]);
  assert.ok(shortcutFor(db, sum, "t", KEYS));
  for (
    const sql of [
      "SELECT city FROM t",
      "SELECT note, max(n) FROM t",
      "SELECT rowid, max(n) FROM t",
      "SELECT sum(n) AS n FROM t WHERE n > 0",
      "SELECT city AS note, sum(n) FROM t GROUP BY note",
      "SELECT sum(n), count(city) FROM t",
      "SELECT sum(n), count() FROM t",
      "SELECT sum(year) FROM t",
      "SELECT sum(2) FROM t",
      "SELECT count('n') FROM t",
      'SELECT count("") FROM t',
      "SELECT sum(DISTINCT n) FROM t",
      "SELECT sum(n * 2) FROM t",
      "SELECT sum(n) FILTER (WHERE year = 2025) FROM t",
      "SELECT sum(n) OVER () FROM t",
      "SELECT sum(n) FROM t WHERE random() > 0",
      'SELECT sum(n) FROM t WHERE "RANDOM"() > 0',
      "SELECT sum(t.n) FROM t, t u",
      "SELECT sum(t.n) FROM t JOIN json_each('[1, 2]')",
      "SELECT sum(n), (SELECT count(*)) FROM t",
      "SELECT sum(n) FROM t UNION ALL SELECT count(*)",
      "SELECT count(*) FROM sqlite_master",
      "WITH t(n) AS (VALUES (1)) SELECT sum(n) FROM t",
    ]
  ) assert.equal(shortcutFor(db, sql, "t", KEYS), undefined, sql);
});
