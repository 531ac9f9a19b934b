import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { misusesIn, openedTables } from "../../../../src/modules/sql/data/plan/misuses.ts";
import { programOf } from "../../../../src/modules/sql/data/plan/program.ts";
import { withSites } from "../../../../src/modules/sql/data/plan/watch.ts";
import { fuzzing } from "../../../support/fuzz.ts";

const columns = [
  { name: "a", nonNumber: "Yes" },
  { name: "x", doubt: { kind: "number", fixes: [] } },
  { name: "n" },
  { name: "d", doubt: { kind: "date" } },
  { name: "b", boolean: true },
  { name: "q", doubt: { kind: "number", allows: "arithmetic" } },
  { name: "day", nonNumber: "24/03/2025", date: true },
];

/** Each statement, by the columns that it misuses. */
const STATEMENTS = {
  x: `SELECT sum(x) FROM t
    SELECT avg(DISTINCT "X") FROM t GROUP BY a
    SELECT -x FROM t
    SELECT sum(x || '') FROM t
    SELECT sum(nullif(x, 'N/A')) FROM t
    SELECT avg(nullif(trim(x), '')) FROM t
    SELECT n FROM t WHERE 5 <= x
    SELECT n FROM t WHERE x NOT BETWEEN 1 AND 2
    SELECT n FROM t WHERE (a, x) > ('a', 1)
    SELECT max(x) FROM t
    SELECT max(n, x) FROM t
    SELECT round(x) FROM t
    SELECT * FROM t ORDER BY 2
    SELECT x AS n FROM t ORDER BY n DESC LIMIT 1
    SELECT x, count(*) FROM t GROUP BY x ORDER BY x
    SELECT a, x FROM t GROUP BY 1, 2 ORDER BY 1, 2
    SELECT DISTINCT x FROM t ORDER BY 1
    SELECT a FROM t GROUP BY a HAVING x > 1
    SELECT a FROM t GROUP BY a ORDER BY x COLLATE NOCASE
    SELECT sum(v) FROM (SELECT x AS v FROM t)
    SELECT sum(v) FROM (SELECT DISTINCT x AS v FROM t LIMIT 5)
    SELECT sum(v) FROM (SELECT x AS v, count(*) FROM t GROUP BY 1)
    WITH c(u, v) AS MATERIALIZED (SELECT n, x FROM t) SELECT sum(v) FROM c
    WITH c AS (SELECT * FROM t) SELECT one.n FROM c one JOIN c two USING (a) WHERE two.x > one.n
    WITH RECURSIVE r(u, v) AS (SELECT x, 0 FROM t UNION SELECT v, u FROM r) SELECT v + 1 FROM r
    SELECT sum(v) FROM (SELECT n AS v FROM t UNION SELECT x FROM t)
    SELECT id FROM u UNION ALL SELECT x FROM t ORDER BY 1
    SELECT (SELECT x FROM t WHERE t.a = u.a) * 2 FROM u
    SELECT sum(t.x) FROM u LEFT JOIN t USING (a)
    SELECT sum(t.x) FROM u FULL JOIN t USING (a)
    SELECT 1 FROM t JOIN u ON u.id > t.x
    SELECT 1 FROM t CROSS JOIN u ON u.k <= t.x
    SELECT 1 FROM t CROSS JOIN u ON u.k BETWEEN 1 AND t.x
    SELECT sum(coalesce(x, 0)) FROM t
    SELECT sum(CASE WHEN n > 1 THEN x ELSE 0 END) FROM t
    SELECT sum(iif(n, 0, trim(x))) FROM t
    SELECT max(CAST(x AS TEXT)) FROM t
    SELECT n FROM t WHERE replace(x, ',', '') > 1000
    SELECT rank() OVER (PARTITION BY a ORDER BY x) FROM t
    SELECT rank() OVER (w ORDER BY x) FROM t WINDOW w AS (PARTITION BY a)
    SELECT count(*) OVER (PARTITION BY x) FROM t ORDER BY x
    SELECT sum(x) OVER (ORDER BY n ROWS 2 PRECEDING) FROM t
    SELECT lag(x) OVER (ORDER BY n) - 1 FROM t
    SELECT v * 2 FROM (SELECT first_value(x) OVER (PARTITION BY a) AS v FROM t)
    SELECT v * 2 FROM (SELECT last_value(x) OVER (PARTITION BY a) AS v FROM t)
    SELECT group_concat(a ORDER BY x) FROM t
    INSERT INTO u(k) SELECT sum(x) FROM t
    CREATE TABLE s AS SELECT x / 2 FROM t
    UPDATE u SET k = k + x FROM t WHERE t.a = u.a`,
  d: `SELECT date(d) FROM t
    SELECT date(d, '+1 day') FROM t
    SELECT strftime('%Y', d), count(*) FROM t GROUP BY 1
    SELECT julianday('now') - julianday(d) FROM t
    SELECT d, sum(n) FROM t GROUP BY d ORDER BY d
    SELECT n FROM t WHERE d >= ?`,
  b: `SELECT n FROM t WHERE b = 'true'
    SELECT n FROM t WHERE lower(b) <> 'FALSE'
    SELECT n FROM t WHERE b IN ('true', 'TRUE', 'yes')
    SELECT n FROM t WHERE b LIKE 'true'
    SELECT CASE v WHEN 'true' THEN 1 END FROM (SELECT b AS v FROM t LIMIT 9)
    SELECT count(*) FROM u LEFT JOIN t ON t.a = u.a AND b = 'true'
    SELECT n FROM t WHERE b = ?`,
  q: "SELECT max(q) FROM t",
  a: `SELECT sum(a) FROM t
    SELECT n FROM t WHERE a
    SELECT n FROM t WHERE NOT a
    SELECT iif(a IS TRUE, 1, 0) FROM t`,
  day: `SELECT max(day) - min(day) FROM t
    SELECT day + 30 FROM t
    SELECT n FROM t WHERE day >= '01/02/2025'
    SELECT n FROM t WHERE day LIKE '%/03/2025'`,
  "x,d": "SELECT sum(x), min(d) FROM t",
  "": `SELECT * FROM t ORDER BY n
    SELECT x, sum(n) FROM t GROUP BY x ORDER BY 2 DESC LIMIT 3
    SELECT x, d, count(*) FROM t GROUP BY 1, 2 HAVING count(*) > 1
    SELECT DISTINCT x FROM t
    SELECT DISTINCT x, n FROM t ORDER BY n
    SELECT count(x), count(DISTINCT x), group_concat(x), max(n), x FROM t
    SELECT n + 1 FROM t WHERE x = '**' OR x LIKE '$%' OR x IN ('a', 'b', 'c') OR x IS NULL
    SELECT sum(n) FROM t WHERE x IN (SELECT a FROM u) AND d NOT IN (SELECT x FROM t)
    SELECT 1 FROM t one JOIN t two USING (x, d) WHERE one.n > two.n
    SELECT 1 FROM t CROSS JOIN u ON u.k = t.x
    SELECT 1 FROM t CROSS JOIN u ON u.id = t.x
    SELECT x FROM t UNION SELECT a FROM u EXCEPT SELECT d FROM t
    SELECT n, x FROM t UNION SELECT k, a FROM u ORDER BY 1
    SELECT sum(CAST(x AS REAL)), sum(replace(x, '$', '')), avg(nullif(x, '**')), max(length(x)) FROM t
    SELECT n FROM t WHERE CAST(replace(x, ',', '') AS REAL) > 1 ORDER BY replace(x, ',', '') + 0
    SELECT substr(x, 1, 1), count(*) FROM t GROUP BY 1 ORDER BY 1
    SELECT n FROM t ORDER BY substr(d, 7) || substr(d, 4, 2), date(replace(d, '/', '-'))
    SELECT sum(CASE WHEN x = '**' THEN 1 ELSE n END), sum(x = 'a'), sum(x IS NULL) FROM t
    SELECT x, sum(n) OVER (PARTITION BY x, d ORDER BY n), rank() OVER (PARTITION BY d ORDER BY a) FROM t ORDER BY n
    SELECT x, lag(n) OVER (ORDER BY a) - n FROM t
    SELECT date(a), x, strftime('%Y', a), d FROM t
    SELECT n AS x FROM t ORDER BY x
    SELECT sum(x) FROM (SELECT n AS x, x AS n FROM t LIMIT 5)
    WITH t(x) AS (VALUES (1)) SELECT sum(x) FROM t
    SELECT 'sum(x) > 1' /* ORDER BY x */ FROM t
    SELECT sum(q), q * 2 FROM t
    SELECT sum(x IN ('a', 'b')) FROM t WHERE x NOT IN ('**', '-') AND a NOT IN ('a', 'b')
    SELECT julianday(max(day)) - julianday(min(day)), strftime('%Y', day) - 1, min(a), max(a), n FROM t
    SELECT day, sum(n) OVER (ORDER BY day, a), ntile(4) OVER (ORDER BY a) FROM t WHERE day > '2025-01' ORDER BY a, day
    SELECT sum(CAST(a AS REAL)), sum(a = 'Yes'), sum(length(a)), count(DISTINCT a) FILTER (WHERE day > a) FROM t
    SELECT sum(b), iif(b, 'true', 'false') FROM t WHERE b = 1 AND b IS TRUE AND a = 'true' ORDER BY b
    INSERT INTO u(k) SELECT x FROM t`,
};

function withTables() {
  const db = new DatabaseSync(":memory:");
  db.exec(`CREATE TABLE u(id INTEGER PRIMARY KEY, a TEXT, k TEXT); CREATE INDEX by_k ON u(k);
    CREATE TEMP TABLE t(a TEXT, x TEXT, n REAL, d TEXT, b INTEGER, q TEXT, day TEXT)`);
  return db;
}

function misused(db, sql) {
  const steps = programOf(db, withSites(db, sql));
  assert.ok(steps.length, sql);
  const opened = openedTables(db, steps, [{ schema: "temp", name: "t", columns }]);
  return misusesIn(steps, opened, ["true"]).filter(({ sites }) => !sites).map(({ column }) => column.name).join();
}

Deno.test("a column in doubt is followed to wherever a statement computes with it, and nowhere else", () => {
  using db = withTables();
  for (const [expected, lines] of Object.entries(STATEMENTS)) {
    for (const sql of lines.split("\n")) assert.equal(misused(db, sql), expected, sql);
  }
});

/** Each makes a query of `v` and `w` from another, `#`. It only passes `v` on, and computes with `w`. */
const LAYERS = `SELECT v, w + 1 AS w FROM (#) WHERE v <> 'a' AND w > 1
  SELECT DISTINCT w, v FROM (#)
  SELECT w, v FROM (#) ORDER BY w DESC LIMIT 5 OFFSET 1
  SELECT v, sum(w) AS w FROM (#) GROUP BY v HAVING max(w) > length(v)
  SELECT w, v FROM (#) GROUP BY 1, 2 ORDER BY 1
  WITH c(w, v) AS MATERIALIZED (SELECT v, w FROM (#)) SELECT w AS v, v AS w FROM c
  WITH c AS (#) SELECT one.v, one.w * two.w AS w FROM c one LEFT JOIN c two USING (v)
  WITH c AS (#) SELECT (SELECT v FROM c WHERE w > id) AS v, (SELECT avg(w) FROM c WHERE v = a) AS w FROM u
  SELECT v, w FROM (#) UNION SELECT a, id FROM u
  SELECT a AS v, id AS w FROM u UNION ALL SELECT v, w FROM (#) ORDER BY 2 LIMIT 9
  SELECT v, w - id AS w FROM u FULL JOIN (#) ON v = k
  SELECT v, sum(w) OVER (PARTITION BY v ORDER BY w RANGE 2 PRECEDING) AS w FROM (#)
  SELECT lead(v) OVER (ORDER BY w) AS v, rank() OVER (PARTITION BY v ORDER BY -w) AS w FROM (#)
  SELECT nth_value(v, 2) OVER (ORDER BY w GROUPS 1 PRECEDING EXCLUDE TIES) AS v, w FROM (#)
  SELECT CASE WHEN w < 1 THEN 'a' ELSE coalesce(v, 'b') END AS v, iif(v IN ('a', 'b', 'c'), w, abs(w)) AS w FROM (#)
  SELECT v, w FROM (#) WHERE v IN (SELECT a FROM u) OR NOT EXISTS (SELECT 1 FROM u WHERE a = v AND id > w)`.split("\n");
const USES = [
  "SELECT sum(?), count(!) FROM (#)",
  "SELECT ! FROM (#) ORDER BY ?",
  "SELECT ! FROM (#) WHERE ? > 1",
  "SELECT ?, ! FROM (#) GROUP BY 1, 2 ORDER BY 1",
  "SELECT !, date(?) FROM (#)",
];

Deno.test("that holds through any nesting of queries", () => {
  const layers = fc.array(fc.constantFrom(...LAYERS), { maxLength: 4 });
  const property = fc.property(layers, fc.constantFrom(...USES), (layers, use) => {
    using db = withTables();
    const query = layers.reduce((inner, layer) => layer.replace("#", inner), "SELECT x AS v, n AS w FROM t");
    const statement = (used, passed) => use.replace("?", used).replace("!", passed).replace("#", query);
    assert.deepEqual([misused(db, statement("v", "w")), misused(db, statement("w", "v"))], ["x", ""]);
  });
  fc.assert(property, fuzzing(60));
});
