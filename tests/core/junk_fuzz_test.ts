// Whatever a tool is given, it answers or says what is wrong. It never fails inside.
import assert from "node:assert/strict";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate/browser";
import { lines, pdf, rows, rule } from "../../scripts/lib/pdf_files.ts";
import { fuzzing } from "../support/fuzz.ts";
import { caseFile, lay, start } from "../support/holdall.ts";

const FEED = `<?xml version="1.0"?><rss><channel><title>News</title><item><title>A &amp; B</title><link>/a</link>
  <pubDate>3 Mar 2025</pubDate><description><![CDATA[<p>One <b>two</b></p>]]></description></item></channel></rss>`;
const PAGE = `<title>Valves</title><nav><a href="/">Home</a></nav><main><h1 id="a">Valves</h1><p>${
  "Turn it. ".repeat(40)
}
  </p><ol start="3"><li>Open<ul><li><code>v</code></ul></ol><pre class="language-js">open(1)</pre><div role="table">
  <div role="row"><span role="cell">a</span></div></div><table><tr><th colspan="2">Valve<tr><td rowspan="2">1<td>3
  </table><script type="application/ld+json">{"articleBody":"Turn it."}</script></main>`;
const PDF_PAGE = lines(40, 60, ["The gauge settles after", "a wait of some time."]) + rule(40, 185, 400, 185) +
  rows([40, 200, 320], 180, [["Valve", "Turns", "Cost"], ["A", "3", "1.50"], ["B", "4", "2.50"]]);
const DIFF =
  "diff --git a/a.ts b/a.ts\n--- a/a.ts\n+++ b/a.ts\n@@ -1,2 +1,2 @@\n-let x;\n+export function f() {}\n g();\n";
const SOURCES = {
  "a.ts":
    "export function f() {}\nexport class A<T> extends B { m(x = 1) { return f(...x); } }\nimport * as B from './a.ts';",
  "b.py":
    "from . import b\nclass A(b.B):\n    @property\n    def f(self, x: 'A'):\n        return [self.f(y) for y in x]\n",
};
const QUERY =
  "SELECT a.k, sum(a.n), max(d) FROM t a JOIN (SELECT * FROM t) b USING (k) WHERE a.n > 1 GROUP BY 1 ORDER BY 2";
const FILES = { ...SOURCES, "t.csv": "k,n,d\na,1,03/04/2025\nb,x,04/05/2025\nc,3,\nTotal,4," };

/** The text with a few pieces dropped, repeated from elsewhere in it, or replaced by an awkward one. */
function damaged(text) {
  const pieces = text.match(/<[^<>]*>(?<!\d"[^<]*)|[\d.]+|\w+|[^]/g), place = fc.nat(pieces.length - 1);
  const other = fc.oneof(
    place.map((at) => pieces[at]),
    fc.constantFrom("", "0", "-1", "99999", "1e99", "\ufffd", "顾"),
  );
  return fc.array(fc.tuple(place, other), { minLength: 1, maxLength: 5 })
    .map((edits) => edits.reduce((all, [at, piece]) => all.with(at, piece), pieces).join(""));
}

function damagedArchive(name, part) {
  const parts = unzipSync(Deno.readFileSync(caseFile(`files/${name}`)));
  return fc.constantFrom(...Object.keys(parts).filter((path) => part.test(path))).chain((path) =>
    damaged(strFromU8(parts[path])).map((xml) => zipSync({ ...parts, [path]: strToU8(xml) }, { level: 0 }))
  );
}

const number = fc.oneof(fc.integer({ min: -3, max: 9 }), fc.double({ noNaN: true, noDefaultInfinity: true }));
const label = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("2025-01-31", "2025-02", "=A1", "a.b", "<&>"));
const table = fc.array(fc.tuple(fc.oneof(label, number), fc.option(number), fc.option(label)), { maxLength: 5 });
const fromRows = (all) => ({
  dbPath: ":memory:",
  sql: "SELECT value ->> 0 AS x, value ->> 1 AS y, value ->> 2 AS z FROM json_each(?)",
  params: [JSON.stringify(all)],
});

Deno.test("junk never breaks a tool", async (t) => {
  await using server = await start({ files: FILES, options: ["--writable", "."] });
  let made = 0;
  const survives = async (tool, args) => {
    const { isError, content: [{ text }], structuredContent } = await server.call(tool, args);
    assert.ok(!isError || !["internal_error", "timeout"].includes(JSON.parse(text).code), text);
    return structuredContent;
  };
  const step = (name, arbitrary, check, quickRuns = 10) =>
    t.step(
      name,
      () => fc.assert(fc.asyncProperty(arbitrary, async (value) => void await check(value)), fuzzing(quickRuns)),
    );

  const documents = {
    html: damaged(PAGE),
    xml: damaged(FEED),
    pdf: damaged(PDF_PAGE).map((page) => pdf([page])),
    docx: damagedArchive("lease.docx", /^word\/\w+\.xml$/),
    pptx: damagedArchive("fair.pptx", /^ppt\/(slides\/|presentation)/),
    odt: damagedArchive("seeds.odt", /content\.xml/),
    epub: damagedArchive("year.epub", /html$|opf$/),
  };
  for (const [format, files] of Object.entries(documents)) {
    await step(`a damaged ${format} file`, files, async (file) => {
      const path = `${made++}.${format}`;
      lay(server.root, { [path]: file });
      await survives("document_read", { path });
      await survives("document_read", { path, find: "the valve" });
      Deno.removeSync(`${server.root}/${path}`);
    });
  }
  await step(
    "a damaged query on columns in doubt",
    damaged(QUERY),
    (sql) => survives("sqlite_query", { dbPath: "t.csv", sql }),
  );
  await step("a damaged diff", damaged(DIFF), (diff) => survives("code_impact", { diff }));
  for (const [path, source] of Object.entries(SOURCES)) {
    await step(`a half-written ${path}`, damaged(source), async (text) => {
      lay(server.root, { [path]: text });
      await survives("code_outline", { path });
      await survives("code_impact", { files: [path] });
    }, 3);
  }

  const kind = fc.constantFrom("bar", "line", "area", "scatter", "pie", "histogram", "heatmap");
  const chart = fc.record({ kind, series: fc.constant("z"), stacked: fc.boolean() }, { requiredKeys: ["kind"] });
  await step("a chart of any values", fc.tuple(table, chart), async ([all, how]) => {
    const drawn = await survives("sqlite_chart", { ...fromRows(all), ...how });
    if (drawn) assert.equal(drawn.rowCount, all.length);
  }, 5);
  const format = fc.constantFrom("csv", "tsv", "json", "jsonl", "xlsx", "parquet");
  await step("an export of any values", fc.tuple(table, format), async ([all, format]) => {
    const path = `out.${format}`;
    if (!await survives("sqlite_export", { ...fromRows(all), path, overwrite: true }) || !all.length) return;
    await survives("sqlite_query", { dbPath: path, sql: "SELECT * FROM out" });
  });
});
