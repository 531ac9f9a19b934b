// Each limit just under and far over, in turn on one server. A wrong outcome throws, and the next call must work.
import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Json, Server } from "../../lib/bare_client.ts";
import { peakMemoryMb } from "../../lib/processes.ts";
import { type Bench, type Figure, timeMs } from "../harness.ts";

const MB = 2 ** 20;
const SERIES = "WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s)";
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

const REFUSALS: Record<string, [string, () => Json]> = {
  "3 M holidays of the wrong type": ["date_calc", () => ({ op: "today", holidays: Array(3e6).fill(1) })],
  "3 M posts that are broken JSON": ["travel_hotspot_rank", () => ({ locations: [], posts: Array(3e6).fill("{") })],
  "500,000 ratings out of range": [
    "travel_hotspot_rank",
    () => ({ locations: [], posts: Array(5e5).fill({ locationId: 1, rating: -1 }) }),
  ],
};

/** Plain text of as many megabytes as the path says, compressed. */
function serveText(): Deno.HttpServer<Deno.NetAddr> {
  const megabyte = gzipSync("a line of text.\n".repeat(MB / 16));
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const body = new Blob(Array(Number(new URL(url).pathname.slice(1))).fill(megabyte));
    return new Response(body, { headers: { "content-type": "text/plain", "content-encoding": "gzip" } });
  });
}

function layFiles(root: string): void {
  Deno.writeTextFileSync(join(root, "huge.csv"), "a,b\n1,2\n");
  Deno.truncateSync(join(root, "huge.csv"), 2048 * MB);
  using file = Deno.createSync(join(root, "large.csv"));
  const rows = new TextEncoder().encode(`1,${"x".repeat(1021)}\n`.repeat(1000));
  file.writeSync(new TextEncoder().encode("a,b\n"));
  for (let block = 0; block < 970; block++) file.writeSync(rows);
  const source = (bytes: number) => `export const a = 1;\n${"// a line of comment\n".repeat(bytes / 21)}`;
  Deno.writeTextFileSync(join(root, "under.ts"), source(1.9 * MB));
  Deno.writeTextFileSync(join(root, "over.ts"), source(40 * MB));
}

export default async function ({ holdall, scratch }: Bench): Promise<Figure[]> {
  layFiles(scratch);
  await using site = serveText();
  const address = `127.0.0.1:${site.addr.port}`;
  const server = await Server.start([holdall, "--data-dir", join(scratch, "state"), "--only-host", address], {
    cwd: scratch,
  });

  const gives = (expected: RegExp, tool: string, args: Json) => async () =>
    assert.match((await server.call(tool, args, 400_000)).content[0].text.slice(0, 20_000), expected);
  const sql = (expected: RegExp, sql: string, dbPath = ":memory:") => gives(expected, "sqlite_query", { dbPath, sql });
  const refusedLine = (line: string) => async () => {
    const before = server.errors.length;
    server.child.stdin.write(line + "\n");
    await server.request("ping");
    assert.equal(server.errors[before].code, -32600);
  };
  const tooLarge = /"too_large"/, stopped = /"too_large"|"timeout"/;
  const trials: Record<string, () => Promise<void>> = {
    "A 15 MB message": gives(/\[\[15728640\]\]/, "sqlite_query", {
      dbPath: ":memory:",
      sql: "SELECT length(?)",
      params: ["x".repeat(15 * MB)],
    }),
    "A 40 MB line": refusedLine("x".repeat(40 * MB)),
    "JSON 128 deep": gives(/"ok":true/, "recall_save", { key: "deep", value: JSON.parse(nested(128)) }),
    "JSON a million deep": refusedLine(`{"jsonrpc":"2.0","id":0,"method":"ping","params":{"a":${nested(1e6)}}}`),
    "SQL that doubles a string for ever": sql(
      tooLarge,
      "WITH RECURSIVE s(t) AS (SELECT 'x' UNION ALL SELECT t || t FROM s) SELECT max(length(t)) FROM s",
    ),
    "SQL that concatenates a cross join": sql(
      stopped,
      `${SERIES}, t AS (SELECT n FROM s LIMIT 100000) SELECT group_concat(a.n || b.n) FROM t a, t b`,
    ),
    "The median of an endless series": sql(stopped, `${SERIES} SELECT median(n) FROM s`),
    "A 993 MB data file": sql(/\[\[970000\]\]/, "SELECT sum(a) FROM large", "large.csv"),
    "A 2 GB data file": sql(tooLarge, "SELECT * FROM huge", "huge.csv"),
    "A tower of powers": gives(tooLarge, "calculate", { expression: "9^9^9^9" }),
    "A 19 MB download": gives(/a line of text/, "webpage_extract", { url: `http://${address}/19` }),
    "A download that unpacks to 2 GB": gives(tooLarge, "webpage_extract", { url: `http://${address}/2048` }),
    "Source files of 1.9 MB and 40 MB": gives(/"parsed":1\b.*over\.ts/, "scanner_scan", {}),
  };

  const figures: Figure[] = [];
  for (const [name, trial] of Object.entries(trials)) {
    let ms = 0;
    const peak = await peakMemoryMb(server.child.pid!, async () => ms = await timeMs(trial));
    await sql(/\[\[2\]\]/, "SELECT 1 + 1")();
    figures.push({
      name: `${name} (${(ms / 1000).toFixed(2)} s), peak`,
      unit: "MB",
      holdall: peak,
      target: { atMost: 800 },
    });
  }
  for (const [name, [tool, args]] of Object.entries(REFUSALS)) {
    const line = JSON.stringify({
      jsonrpc: "2.0",
      id: 0,
      method: "tools/call",
      params: { name: tool, arguments: args() },
    });
    const holdall = await timeMs(() => (server.child.stdin.write(line + "\n"), server.request("ping")));
    figures.push({ name: `Refusing ${name}`, unit: "ms", holdall, target: { atMost: 500 } });
  }
  await server.stop();
  return figures;
}
