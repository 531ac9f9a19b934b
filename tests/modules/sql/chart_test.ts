import assert from "node:assert/strict";
import { join } from "node:path";
import fc from "fast-check";
import { timeTicks } from "../../../src/modules/sql/chart/time_ticks.ts";
import { lay, start } from "../../support/holdall.ts";
import { fuzzing } from "../../support/fuzz.ts";

const dbPath = ":memory:";
const table = (columns, rows) => `WITH t(${columns}) AS (VALUES ${rows}) SELECT * FROM t`;
const counting = (count, select) =>
  `WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s LIMIT ${count}) SELECT ${select} FROM s`;
const SALES = table("town, total", "('Saltby', 12000), ('Aldwick', 34500.5), ('Fenmoor', 700)");

Deno.test("charts", async (t) => {
  await using server = await start({ options: ["--writable", "."], env: { TZ: "America/Los_Angeles" } });
  const file = (path) => Deno.readFileSync(join(server.root, path));
  /** The saved SVG, its lines of text, and the markup of its marks of one type. */
  async function draw(kind, sql, more) {
    const args = { dbPath, sql, chart: { kind, ...more }, path: "chart.svg", overwrite: true };
    const { notes = [] } = await server.value("sqlite_export", args);
    const svg = new TextDecoder().decode(file("chart.svg"));
    const texts = [...svg.matchAll(/>([^<]+)<\/t(?:ext|span)>/g)].map(([, text]) => text);
    const marks = (type) =>
      [...svg.matchAll(RegExp(`<g class="mark-${type} role-mark[^>]*(?<!/)>(.*?)</g>`, "g"))]
        .flatMap(([, inner]) => inner.match(/<path[^>]*>/g));
    return { svg, texts, marks, notes: notes.join() };
  }
  const refusal = async (kind, sql, more) =>
    Object.values(await server.failure("sqlite_chart", { dbPath, kind, sql, ...more })).join();

  await t.step("every kind gives its summary and then a PNG", async () => {
    const sql = counting(6, "n, n * n AS square");
    for (const kind of ["bar", "line", "area", "scatter", "pie", "histogram", "heatmap"]) {
      const { structuredContent, content: [, image] } = await server.call("sqlite_chart", { dbPath, kind, sql });
      const { notes: _, ...summary } = structuredContent;
      assert.deepEqual(summary, { kind, x: "n", y: kind === "histogram" ? [] : ["square"], rowCount: 6 });
      assert.deepEqual([image.mimeType, atob(image.data).slice(1, 4)], ["image/png", "PNG"]);
    }
  });
  await t.step("an export saves the same picture", async () => {
    const { content: [, image] } = await server.call("sqlite_chart", { dbPath, kind: "bar", sql: SALES });
    await server.value("sqlite_export", { dbPath, sql: SALES, chart: { kind: "bar" }, path: "chart.png" });
    assert.equal(file("chart.png").toBase64(), image.data);
  });
  await t.step("a picture may be sized by its labels", async () => {
    const sql = "SELECT 'The northern region and its islands' AS region, 1 AS n";
    assert.equal((await server.call("sqlite_chart", { dbPath, kind: "bar", sql })).content[1].type, "image");
  });
  await t.step("bars keep the query's order, start at zero, and need no legend", async () => {
    const { svg, texts } = await draw("bar", SALES);
    assert.deepEqual(texts.slice(0, 5), ["Saltby", "Aldwick", "Fenmoor", "town", "0"]);
    assert.ok(texts.includes("total") && texts.includes("30,000") && !svg.includes("role-legend"));
  });
  await t.step("dates are on a time axis that the zone does not shift, and NULL breaks a line", async () => {
    const days = "('2024-12-31', 1), ('2025-01-01', 2), ('2025-01-02', NULL), ('2025-01-03', 4), ('2025-01-07', 5)";
    const { texts, marks, notes } = await draw("line", table("day, n", days));
    assert.deepEqual(texts.slice(0, 5), ["31 Dec", "2024", "1 Jan", "2025", "2 Jan"]);
    assert.equal(marks("line")[0].match(/M\d/g).length, 2);
    assert.match(notes, /NULL/);
  });
  await t.step("times of day and years in text keep their distances", async () => {
    for (const [first, ...rest] of [["08:00", "09:00", "12:00"], ["2020", "2021", "2024"]]) {
      const { marks, texts } = await draw("line", table("at, n", [first, ...rest].map((at) => `('${at}', 1)`)));
      assert.deepEqual([marks("line")[0].match(/(?<=[ML])[\d.]+/g), texts[0]], [["0", "170", "680"], first]);
      assert.ok(!texts.includes("1970"));
    }
    const night = await draw("line", table("at, n", "('23:00', 1), ('00:00', 2), ('01:00', 3)"));
    assert.deepEqual(night.texts.slice(0, 3), ["23:00", "00:00", "01:00"]);
  });
  await t.step("stacked areas rest on each other where a series has no row", async () => {
    const rows = "(1, 'a', 2), (1, 'b', 1), (2, 'a', 5), (3, 'b', 4), (4, 'a', 1), (4, 'b', 1)";
    const stacked = { series: "shop", stacked: true };
    const { marks } = await draw("area", table("day, shop, n", rows), stacked);
    const [upper, lower] = marks("area").map((path) => path.match(/[\d.]+,[\d.]+/g));
    assert.deepEqual(upper.slice(4).reverse(), lower.slice(0, 4));
    assert.match(await refusal("area", table("day, shop, n", `${rows}, (5, 'a', -1)`), stacked), /both signs.*"bar"/);
  });
  await t.step("a scatter of positive numbers has no negative axis", async () => {
    const { texts } = await draw("scatter", table("a, b", "(1, 1), (900, 1000)"));
    assert.deepEqual(texts.filter((text) => text.startsWith("−")), []);
  });
  await t.step("a second grouping column becomes the series, in its own order", async () => {
    const { texts, marks } = await draw("bar", table("shop, size, n", "('A', 'm', 1), ('B', 'l', 2), ('B', 'm', 3)"));
    assert.deepEqual([texts.slice(-3), marks("rect").length], [["l", "m", "size"], 3]);
  });
  await t.step("a category that the first series lacks gets its place from the others", async () => {
    const labels = async (rows) => (await draw("line", table("month, shop, n", rows))).texts.slice(0, 3);
    const byShop = "('Jan', 'a', 1), ('Mar', 'a', 2), ('Jan', 'b', 3), ('Feb', 'b', 1), ('Mar', 'b', 4)";
    const byMonth = "('Jan', 'a', 1), ('Jan', 'b', 3), ('Feb', 'b', 1), ('Mar', 'a', 2)";
    const ranked = "('Jan', 'a', 9), ('Feb', 'a', 8), ('Feb', 'b', 7), ('Mar', 'b', 6), ('Jan', 'b', 5)";
    for (const rows of [byShop, byMonth, ranked]) assert.deepEqual(await labels(rows), ["Jan", "Feb", "Mar"]);
  });
  await t.step("bars that a time axis would pile up stand side by side", async () => {
    const { texts } = await draw("bar", table("day, n", "('2024-01-01', 1), ('2024-01-02', 2), ('2031-06-01', 4)"));
    assert.deepEqual(texts.slice(0, 3), ["2024-01-01", "2024-01-02", "2031-06-01"]);
  });
  await t.step("a heatmap names some of many dates", async () => {
    const { marks } = await draw("heatmap", counting(120, "date(2460000 + n + n / 5 * 2) AS day, 'a' AS shift, n"), {
      series: "shift",
    });
    assert.equal(marks("rect").length, 120);
  });
  await t.step("no figure is rounded to 0 or to 100%", async () => {
    const sql = table("name, n", "('a', 1250000.25), ('b', 0.0004)");
    assert.deepEqual((await draw("bar", sql)).texts.slice(-2), ["1,250,000", "0.0004"]);
    assert.ok((await draw("pie", sql)).texts.includes("a: 1,250,000 (&gt;99.9%)"));
  });
  await t.step("rows with the same label are never merged or hidden", async () => {
    const { marks, notes } = await draw("bar", table("name, n", "('Ann', 1), ('Bo', 2), ('Ann', 3)"));
    assert.equal(new Set(marks("rect").map((path) => /d="M([\d.]+)/.exec(path)[1])).size, 3);
    assert.match(notes, /"Ann" more than once/);
  });
  await t.step("decimals too long for a REAL are drawn", async () => {
    const { texts } = await draw("bar", table("a, mean", "('x', '5.9285714285714286'), ('y', '6')"));
    assert.deepEqual(texts.slice(-2), ["5.93", "6.00"]);
  });
  await t.step("labels and names stay text", async () => {
    const sql = `SELECT '<script>&' || char(1) AS "a.b[0]", 2 AS "it's", 3 AS "__proto__"`;
    const { texts, marks } = await draw("bar", sql, { title: "</text>" });
    for (const text of ["&lt;script&gt;&amp;", "a.b[0]", "it's", "__proto__", "&lt;/text&gt;"]) {
      assert.ok(texts.includes(text), text);
    }
    assert.equal(marks("rect").length, 2);
  });
  await t.step("each script has its own letters, and a missing one is named", async () => {
    const picture = (label) => server.call("sqlite_chart", { dbPath, kind: "bar", sql: `SELECT '${label}' a, 1 b` });
    for (const pair of ["ЖЯ", "ΩΣ", "销售", "ひら", "서울"]) {
      const [one, other] = [await picture(pair[0]), await picture(pair[1])];
      assert.notEqual(one.content[1].data, other.content[1].data, pair);
      assert.equal(one.structuredContent.notes, undefined);
    }
    assert.match((await picture("ไทย")).structuredContent.notes[0], /fonts lack "ไทย"/);
  });
  await t.step("a column in doubt is refused, with the entry that settles it", async () => {
    lay(server.root, { "days.csv": "day,units,amount\n03/04/2025,1,5\n05/04/2025,2,**\n06/04/2025,3,7\n" });
    const files = { dbPath: "days.csv" };
    assert.match(await refusal("bar", "SELECT * FROM days;", files), /^invalid_input.*amount.*types/);
    assert.match(await refusal("line", "SELECT day, units FROM days", files), /^invalid_input.*dateOrder/);
    await server.value("sqlite_chart", { ...files, kind: "bar", sql: "SELECT * FROM days", y: "units" });
  });
  await t.step("a row that may be a total is in no share or bin", async () => {
    lay(server.root, { "spend.csv": "vendor,paid\nAcme,10\nBorel,20\nCole,35\nTotal,99\n" });
    const files = { dbPath: "spend.csv" };
    assert.match(await refusal("pie", "SELECT * FROM spend", files), /^invalid_input.*Total.*keepFooter/);
    assert.match(await refusal("histogram", "SELECT paid FROM spend", files), /^invalid_input.*Total.*keepFooter/);
    const sql = "SELECT * FROM spend WHERE vendor <> 'Total'";
    assert.equal((await server.value("sqlite_chart", { ...files, kind: "pie", sql })).rowCount, 3);
  });
  await t.step("what cannot be drawn whole is refused", async () => {
    assert.match(await refusal("bar", SALES, { y: "totl" }), /^invalid_input.*Did you mean "total"/);
    assert.match(await refusal("bar", table("a, b, c", "('x', 1, 2), ('y', 2, 'n/a')")), /^invalid_input.*"c".*"n\/a"/);
    assert.match(await refusal("scatter", SALES), /^invalid_input.*"town".*"Saltby"/);
    assert.match(await refusal("histogram", "SELECT '2025-03-01'"), /^invalid_input.*holds dates.*GROUP BY/);
    assert.match(await refusal("line", "SELECT 1, 9e999"), /^invalid_input.*Infinity/);
    assert.match(await refusal("bar", `${SALES} WHERE 0`), /^invalid_input.*no rows/);
    assert.match(await refusal("pie", table("a, b", "('x', 1), ('y', -2)")), /^invalid_input.*negative.*"y"/);
    assert.match(
      await refusal("heatmap", table("a, b, c", "('x', 'p', 1), ('x', 'p', 2)")),
      /^invalid_input.*GROUP BY/,
    );
    assert.match(await refusal("line", counting(20_001, "n, n")), /^too_large.*GROUP BY/);
    assert.match(await refusal("bar", counting(151, "'shop ' || (n * n), n")), /^too_large.*LIMIT/);
    assert.match(await refusal("bar", "DELETE FROM t"), /^permission_denied/);
  });
});

Deno.test("a time axis has a few ticks, in order, inside its range", () => {
  const moments = fc.tuple(fc.integer({ min: -4e12, max: 4e12 }), fc.constantFrom(1, 1000, 6e4, 36e5, 864e5, 864e7))
    .chain(([start, unit]) =>
      fc.uniqueArray(fc.nat(500), { minLength: 1 }).map((steps) =>
        steps.sort((a, b) => a - b).map((step) => (Math.round(start / unit) + step) * unit)
      )
    );
  const property = fc.property(moments, (moments) => {
    const { values, labels } = timeTicks(moments);
    assert.ok(values.length >= Math.min(2, moments.length) && values.length <= 14);
    assert.ok(values.every((ms, at) => ms >= moments[0] && ms <= moments.at(-1) && !(ms <= values[at - 1])));
    assert.equal(labels[0].at(-1), String(new Date(values[0]).getUTCFullYear()));
  });
  fc.assert(property, fuzzing(500));
});
