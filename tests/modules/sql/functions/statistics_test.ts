import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { addStatistics } from "../../../../src/modules/sql/functions/statistics.ts";
import { fuzzing } from "../../../support/fuzz.ts";

Deno.test("a statistic over a window is that of the window's own rows", () => {
  using db = new DatabaseSync(":memory:");
  addStatistics(db);
  const calls = ["median(v)", "percentile_disc(v, 0.9)", "percentile(v, 100)", "variance(v)", "stddev_pop(v)"];
  const value = fc.oneof(
    { weight: 200, arbitrary: fc.integer({ min: 1e9, max: 1e9 + 500 }) },
    { weight: 10, arbitrary: fc.constant(null) },
    { weight: 1, arbitrary: fc.constant(1e18) },
  );
  const values = fc.array(value, { minLength: 2500, maxLength: 2500 });
  const reach = fc.constantFrom(0, 3, 40, 1200, 5000);
  const property = fc.property(values, reach, reach, (values, before, after) => {
    db.exec("DROP TABLE IF EXISTS t");
    db.prepare("CREATE TABLE t AS SELECT key AS k, value * 1.0 AS v FROM json_each(?)").run(JSON.stringify(values));
    const rows = db.prepare(
      `SELECT ${calls.map((call, at) => `${call} OVER w AS c${at}`)} FROM t
       WINDOW w AS (ORDER BY k ROWS BETWEEN ${before} PRECEDING AND ${after} FOLLOWING)`,
    ).all();
    const plain = db.prepare(`SELECT ${calls.map((call, at) => `${call} AS c${at}`)} FROM t WHERE k BETWEEN ? AND ?`);
    for (let k = 0; k < values.length; k += 249) {
      for (const [name, right] of Object.entries(plain.all(k - before, k + after)[0])) {
        const got = rows[k][name];
        assert.ok(got === right || Math.abs(got / right - 1) < 1e-11, `${name} at ${k}: ${got}, not ${right}`);
      }
    }
  });
  fc.assert(property, { ...fuzzing(20), endOnFailure: true });
});
