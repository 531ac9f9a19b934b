import assert from "node:assert/strict";
import { PETS, start } from "../../../support/holdall.ts";

const files = {
  "bills.csv":
    "bill,due,paid,open\nB1,03/04/2025,10,TRUE\nB2,11/02/2025,**,FALSE\nB3,01/12/2025,200,TRUE\nB4,06/07/2025,3,TRUE\n",
  "spend.csv": "vendor,paid\nAcme,10\nBorel,20\nCole,35\nTotal,99\n",
  "deals.csv": 'deal,size,fee,mass\nA,"$1,200",10,12 kg\nB,1.5M,tbd,3 kg\nC,$30,200,4 kg\nD,2K,3,1 kg\n',
  "ledger.csv":
    'k,signed,owed,scaled,millions,comma,money,span,mass,worth,side\nA,-50,(20),2K,1.5M,"1.234,50",$5,10-20,2 kg,1.5 Million,9 Dr\n' +
    'B,tbd,tbd,1.5K,2M,"12,5",€6,5,500 g,2 Billion,50 Cr\nC,"$1,200",100,30,4M,tbd,$7,7,1 kg,300 Million,4 Dr\n',
  "marks.csv": "k;mark\na;1.200\nb;2.500\n",
  "cities.csv": "city\nÉVORA\n",
  "pets.db": PETS,
  "indexed.db": { sql: "CREATE TABLE t(name); CREATE INDEX by_name ON t(lower(name)); INSERT INTO t VALUES ('É')" },
};

/** The entries that a hint offers. */
const offers = ({ hint }) => [...hint.matchAll(/files: (\[\{.*?\}\])/g)].map(([, json]) => JSON.parse(json));

Deno.test("what is in doubt gives no figure", async (t) => {
  await using server = await start({ files, options: ["--writable", "."] });
  const rows = async (sql, more) => (await server.value("sqlite_query", { dbPath: ".", sql, ...more })).rows;
  const refusal = async (sql, more, tool = "sqlite_query") => {
    const failure = await server.failure(tool, { dbPath: ".", sql, ...more });
    assert.equal(failure.code, "invalid_input");
    return failure;
  };

  await t.step("one error names every column, and each entry that it offers settles them all", async () => {
    const sql = "SELECT sum(paid), max(due) FROM bills";
    const failure = await refusal(sql);
    assert.match(failure.message, /"paid".*\*\*.*"due"/);
    const answers = [];
    for (const files of offers(failure)) answers.push(String(await rows(sql, { files })));
    assert.ok(answers.includes("213,2025-12-01") && answers.includes("213,2025-11-02"), failure.hint);
  });

  await t.step("the entry keeps the caller's own options, and may be added to the old one", async () => {
    const sql = "SELECT sum(paid) FROM b", own = { path: "bills.csv", as: "b", dateOrder: "dmy" };
    const [[entry], ...others] = offers(await refusal(sql, { dbPath: "pets.db", files: [own] }));
    assert.deepEqual(others, []);
    assert.deepEqual(entry, { ...own, types: { paid: "number" } });
    assert.deepEqual(await rows(sql, { dbPath: "pets.db", files: [own, entry] }), [[213]]);
  });

  await t.step("a boolean is not matched with text, in the SQL or in params", async () => {
    await refusal("SELECT bill FROM bills WHERE open = ?", { params: ["true"] });
    assert.deepEqual(await rows("SELECT count(*) FROM bills WHERE open = ?", { params: [true] }), [[3]]);
  });

  await t.step("a row that may be a total stops a sum only if it is in it", async () => {
    for (const where of ["", "WHERE vendor <> 'Acme'"]) await refusal(`SELECT sum(paid) FROM spend ${where};`);
    assert.deepEqual(await rows("SELECT sum(paid) FROM spend WHERE vendor <> ?;", { params: ["Total"] }), [[65]]);
    await refusal("SELECT count(*) FROM spend");
    assert.deepEqual((await rows("SELECT vendor, count(*) FROM spend GROUP BY 1 ORDER BY 1")).at(-1), ["Total", 1]);
    await refusal("SELECT vendor FROM spend ORDER BY paid DESC LIMIT 1");
    await refusal("SELECT vendor FROM spend ORDER BY paid DESC", { limit: 1 });
    await refusal("SELECT vendor FROM (SELECT *, row_number() OVER (ORDER BY -paid) AS n FROM spend) WHERE n = 1");
    assert.deepEqual(await rows("SELECT vendor FROM spend ORDER BY paid LIMIT 1"), [["Acme"]]);
    assert.equal((await rows("SELECT vendor FROM spend ORDER BY paid DESC LIMIT 100;")).length, 4);
    assert.equal((await rows("SELECT vendor FROM spend ORDER BY paid DESC", { limit: 10 })).length, 4);
    await refusal("SELECT sum(paid) FROM spend LIMIT 100");
    const sums = [];
    for (const files of offers(await refusal("SELECT sum(paid) FROM spend"))) {
      sums.push((await rows("SELECT sum(paid) FROM spend", { files }))[0][0]);
    }
    assert.deepEqual(sums.sort(), [164, 65]);
  });

  await t.step("the caller's cleaning counts only where it leaves a number", async () => {
    const plain = "replace(replace(size, '$', ''), ',', '')";
    const wrong = {
      "sum(CAST(size AS REAL))": /"\$1,200" for 0/,
      "sum(replace(size, '$', ''))": /"1,200" for 1/,
      "sum(CAST(substr(size, 2) AS INTEGER))": /"1,200" for 1/,
      [`sum(CAST(${plain} AS REAL))`]: /"1.5M" for 1.5/,
      [`count(*) FILTER (WHERE ${plain} + 0 > 1000)`]: /"1.5M" for 1.5/,
      "count(*) FILTER (WHERE CAST(size AS REAL) BETWEEN 1000 AND 2000)": /"\$1,200" for 0/,
      "count(*) FILTER (WHERE CAST(size AS REAL) > 1000.5 AND CAST(size AS REAL) < 2000)": /"\$1,200" for 0/,
      "count(*) FILTER (WHERE CAST(size AS REAL) = 1200)": /"\$1,200" for 0/,
      "avg(CAST(fee AS REAL))": /"tbd" for 0/,
      "sum(size || '')": /not a plain number/,
      "max(substr(size, 2))": /would sort as text/,
    };
    for (const [figure, reason] of Object.entries(wrong)) {
      assert.match((await refusal(`SELECT ${figure} FROM deals`)).message, reason, figure);
    }
    const right = {
      [`sum(CAST(${plain} AS REAL) * CASE WHEN size LIKE '%M' THEN 1e6 WHEN size LIKE '%K' THEN 1e3 ELSE 1 END)`]:
        1503230,
      [`sum(replace(replace(${plain}, 'M', 'e6'), 'K', 'e3'))`]: 1503230,
      [`sum(${plain}) FILTER (WHERE size LIKE '$%')`]: 1230,
      [`count(*) FILTER (WHERE size LIKE '$%' AND CAST(${plain} AS REAL) BETWEEN 1000 AND 2000)`]: 1,
      "sum(CAST(fee AS REAL))": 213,
      "avg(CAST(nullif(fee, 'tbd') AS REAL))": 71,
      "count(*) FILTER (WHERE CAST(fee AS INTEGER) = 0)": 1,
      "sum(CAST(mass AS REAL))": 20,
      "max(substr(mass, -2))": "kg",
    };
    for (const [figure, value] of Object.entries(right)) {
      assert.deepEqual(await rows(`SELECT ${figure} FROM deals`), [[value]], figure);
    }
    assert.match((await refusal("SELECT sum(CAST(mark AS REAL)) FROM marks")).message, /decimals or thousands/);
    assert.deepEqual(await rows("SELECT sum(replace(mark, '.', '')) FROM marks"), [[3700]]);
    const later = "WITH c AS MATERIALIZED (SELECT deal, CAST(fee AS REAL) AS n FROM deals) SELECT avg(n) FROM c";
    assert.deepEqual(await rows(`${later} WHERE deal <> 'B'`), [[71]]);
  });

  await t.step("nor does it count where it leaves another number", async () => {
    const digits = (column) => `regexp_replace(${column}, '[^0-9.]', '')`;
    const wrong = {
      [`sum(${digits("signed")})`]: /"-50" would become "50"/,
      [`sum(CAST(${digits("trim(ledger.owed)")} AS REAL))`]: /"\(20\)" would become "20"/,
      [`sum(${digits("scaled")})`]: /"2K" would become "2"/,
      [`sum(${digits("millions")})`]: /"1.5M" would become "1.5"/,
      [`sum(${digits("comma")})`]: /"1.234,50" would become "1.23450"/,
      [`sum(${digits("money")})`]: /"\$5" would become "5"/,
      [`sum(${digits("span")})`]: /"10-20" would become "1020"/,
      [`sum(${digits("mass")})`]: /"2 kg" would become "2"/,
      [`sum(${digits("CAST(signed AS TEXT)")}) FILTER (WHERE signed <> '-')`]: /"-50" would become "50"/,
      [`sum(${digits("money")}) FILTER (WHERE money IS NOT NULL) / count(money)`]: /"\$5" would become "5"/,
      "sum(CAST(split_part(mass, ' ', 1) AS REAL))": /"2 kg" would become "2"/,
      [`sum(${digits("worth")} * iif(worth LIKE '%billion', 1e9, 1))`]: /"1.5 Million" would become "1.5"/,
      "sum(replace(scaled, 'K', ''))": /"2K" would become "2"/,
      "sum(replace(scaled, 'K', '000'))": /"1.5K" would become "1.5000"/,
      "sum(regexp_extract(signed, '-?[0-9]+'))": /"\$1,200" would become "1"/,
      "sum(printf('%.2f', signed))": /"\$1,200" for 0/,
      "group_concat(format('%s: 100%% of %d', k, scaled))": /"2K" for 2/,
      "sum(printf('%s', signed))": /text among its numbers/,
    };
    for (const [figure, reason] of Object.entries(wrong)) {
      assert.match((await refusal(`SELECT ${figure} FROM ledger`)).message, reason, figure);
    }
    const right = {
      "sum(regexp_replace(signed, '[^-0-9.]', ''))": 1150,
      [`sum(${digits("signed")}) FILTER (WHERE k <> 'A')`]: 1200,
      [`sum(${digits("owed")} * iif(owed LIKE '(%', -1, 1))`]: 80,
      "sum(replace(replace(owed, ')', ''), '(', '-'))": 80,
      [`sum(${digits("scaled")} * CASE WHEN scaled GLOB '*[kK]' THEN 1000 ELSE 1 END)`]: 3530,
      "sum(replace(millions, 'M', '')) * 1e6": 7.5e6,
      "sum(replace(replace(comma, '.', ''), ',', '.'))": 1247,
      [`sum(${digits("money")}) FILTER (WHERE money LIKE '$%')`]: 12,
      [`sum(${digits("signed")} * iif(substr(signed, 1, 1) = '-', -1, 1))`]: 1150,
      "sum(substr(money, 2) * iif(money LIKE '€%', 2, 1))": 24,
      [`sum(abs(${digits("signed")}))`]: 1250,
      [`sum(${digits("signed")} * iif(substr(signed, 1, 1) IN ('-', '('), -1, 1))`]: 1150,
      [`sum(${digits("signed")} * iif(signed GLOB '-[0-9]*', -1, 1))`]: 1150,
      "sum(rtrim(scaled, 'KMB') * power(1000, instr('KMB', substr(scaled, -1))))": 3530,
      [`sum(${digits("worth")} * iif(worth LIKE '%bill%', 1000, 1))`]: 2301.5,
      [`sum(${digits("side")}) FILTER (WHERE substr(side, -2) < 'D')`]: 50,
      "min(printf('%*s', 4, owed)) FILTER (WHERE k = 'B')": " tbd",
      "sum(regexp_extract(span, '[0-9]+'))": 22,
      "sum(replace(replace(mass, ' kg', 'e3'), ' g', ''))": 3500,
      "sum(split_part(millions, '.', 1)) FILTER (WHERE k = 'A')": 1,
      "max(printf('%05.1f', replace(scaled, 'K', 'e3'))) FILTER (WHERE k = 'A')": "2000.0",
      "group_concat(printf('%s=%s', k, owed), ' ')": "A=(20) B=tbd C=100",
    };
    for (const [figure, value] of Object.entries(right)) {
      assert.deepEqual(await rows(`SELECT ${figure} FROM ledger`), [[value]], figure);
    }
    const byCurrency = "SELECT substr(money, 1, 1), sum(substr(money, 2)) FROM ledger GROUP BY 1";
    assert.deepEqual(await rows(byCurrency), [["$", 12], ["€", 6]]);
    const byUnit = "SELECT split_part(mass, ' ', 2), sum(split_part(mass, ' ', 1)) FROM ledger GROUP BY 1";
    assert.deepEqual(await rows(byUnit), [["g", 500], ["kg", 3]]);
  });

  await t.step("a Parquet file's total is no more summed than a sheet's", async () => {
    const save = (path, total) =>
      server.value("sqlite_export", {
        dbPath: ":memory:",
        sql: `WITH t(k, n) AS (VALUES ('a', 10), ('b', 25), ('Total', ${total})) SELECT * FROM t`,
        path,
      });
    await save("adds.parquet", 35);
    await save("odd.parquet", 99);
    assert.deepEqual(await rows("SELECT sum(n), count(*) FROM adds"), [[35, 2]]);
    assert.match((await refusal("SELECT sum(n) FROM odd")).message, /item 3 \("Total"\)/);
  });

  await t.step("a write is held to the same, and is made once", async () => {
    const beside = { dbPath: "pets.db", files: ["deals.csv"] };
    const sql = "CREATE TABLE fees(n); INSERT INTO fees SELECT CAST(fee AS REAL) FROM deals";
    await refusal(sql, beside, "sqlite_execute");
    const written = await server.value("sqlite_execute", {
      ...beside,
      sql: `${sql} WHERE fee <> 'tbd'`,
      maxChanges: 3,
    });
    assert.deepEqual([written.changes, written.totalChanges], [3, 3]);
    assert.deepEqual(await rows("SELECT sum(n) FROM fees", beside), [[213]]);
  });

  await t.step("an export, a write and a profile give none either", async () => {
    await refusal("SELECT * FROM bills ORDER BY due", { path: "out.csv" }, "sqlite_export");
    const beside = { dbPath: "pets.db", files: ["bills.csv"] };
    await refusal("CREATE TABLE s(n); INSERT INTO s SELECT sum(paid) FROM bills", beside, "sqlite_execute");
    const copy = "CREATE TABLE s(n); INSERT INTO s SELECT paid FROM bills b WHERE NOT EXISTS " +
      "(SELECT 1 FROM bills WHERE bill > b.bill)";
    const { changes, totalChanges, lastInsertRowid } = await server.value("sqlite_execute", { ...beside, sql: copy });
    assert.deepEqual([changes, totalChanges, lastInsertRowid], [1, 1, 1]);
    const { columns } = await server.value("sqlite_profile", { dbPath: ".", table_name: "bills", columns: ["paid"] });
    assert.deepEqual([columns[0].max, columns[0].distinct], [null, 4]);
  });

  await t.step("lower knows Unicode, but not beside an index that was made without", async () => {
    assert.deepEqual(await rows("SELECT lower(city) FROM cities", { dbPath: "pets.db", files: ["cities.csv"] }), [[
      "évora",
    ]]);
    const found = await rows("SELECT name FROM t WHERE lower(name) = lower('É')", {
      dbPath: "indexed.db",
      files: ["cities.csv"],
    });
    assert.deepEqual(found, [["É"]]);
  });
});
