// SQL on Chinook over stdio, beside three SQL servers. They take turns, so that a busy moment costs them all alike.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Server } from "../../lib/bare_client.ts";
import { peakMemoryMb } from "../../lib/processes.ts";
import { type Bench, dataPath, type Figure, median, medianMs, modernNode, npmPackage } from "../harness.ts";

const ROUNDS = 15;
const POINT = (id: number) => `SELECT * FROM Track WHERE TrackId = ${1 + id}`;
const JOIN = `SELECT ar.Name, round(sum(l.UnitPrice * l.Quantity), 2) AS earned FROM InvoiceLine l
  JOIN Track t USING (TrackId) JOIN Album al USING (AlbumId) JOIN Artist ar USING (ArtistId)
  GROUP BY ar.ArtistId ORDER BY earned DESC LIMIT 5`;

interface Contender {
  tool: string;
  start(db: string): Promise<Server>;
}

async function contenders({ holdall, scratch }: Bench): Promise<Record<string, Contender>> {
  const node = await modernNode();
  const easy = join(await npmPackage("easy-sqlite-mcp@1.1.3"), "dist/index.js");
  const dbhub = join(await npmPackage("@bytebase/dbhub@1.4.0"), "dist/index.js");
  const platform = `server-linux-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}`;
  const toolbox = join(await npmPackage("@toolbox-sdk/server@1.12.0"), "..", platform, "bin/toolbox");
  Deno.chmodSync(toolbox, 0o755);
  const launch = (command: string[], env = {}) => Server.start(command, { cwd: scratch, env });
  return {
    "Holdall": { tool: "sqlite_query", start: (db) => launch([holdall, "--db", db]) },
    "easy-sqlite-mcp": { tool: "sqlite_query", start: (db) => launch([node, easy], { SQLITE_PATH: db }) },
    "DBHub": {
      tool: "execute_sql",
      start: (db) => launch([node, dbhub, "--transport", "stdio", "--dsn", `sqlite://${db}`]),
    },
    "Toolbox": {
      tool: "execute_sql",
      start: (db) =>
        launch([toolbox, "--prebuilt", "sqlite", "--stdio", "--disable-version-check"], { SQLITE_DATABASE: db }),
    },
  };
}

async function oneRound({ tool, start }: Contender, db: string): Promise<Record<string, number>> {
  const spawned = performance.now();
  const server = await start(db);
  const ask = async (sql: string, expected: string) =>
    assert.ok((await server.call(tool, { sql })).content[0].text.includes(expected));
  await server.request("tools/list");
  const list = performance.now() - spawned;
  await ask(POINT(0), "For Those About To Rock");
  const first = performance.now() - spawned;
  const point = await medianMs(400, (id) => ask(POINT(id), "Milliseconds"));
  const joined = await medianMs(15, () => ask(JOIN, "Iron Maiden"));
  await server.stop();
  return { list, first, point, joined };
}

async function millionRowsMb({ tool, start }: Contender, path: string): Promise<number> {
  const db = new DatabaseSync(path);
  db.exec(`CREATE TABLE t AS WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 1e6)
    SELECT n AS id, 'name ' || n AS name, n % 97 AS kind, n / 7.0 AS amount FROM s`);
  db.close();
  const server = await start(path);
  const peak = await peakMemoryMb(server.child.pid!, () => server.call(tool, { sql: "SELECT * FROM t" }, 300_000));
  await server.stop();
  return peak;
}

/** How many times the time that ten times the statements take. */
async function insertGrowth({ holdall, scratch }: Bench): Promise<number> {
  const server = await Server.start([holdall, "--writable", "."], { cwd: scratch });
  const insertMs = (count: number) => {
    const inserts = Array.from({ length: count }, (_, n) => `INSERT INTO t VALUES (${n}, 'name ${n}');`);
    const args = { dbPath: ":memory:", sql: `CREATE TABLE t(id INTEGER PRIMARY KEY, name); ${inserts.join("\n")}` };
    return medianMs(5, async () => assert.equal((await server.value("sqlite_execute", args)).changes, count));
  };
  const growth = await insertMs(30_000) / await insertMs(3000);
  await server.stop();
  return growth;
}

export default async function (bench: Bench): Promise<Figure[]> {
  const all = Object.entries(await contenders(bench));
  const copyFor = (name: string) => join(bench.scratch, `${name}.sqlite`);
  const rounds = new Map(all.map(([name]) => [name, [] as Record<string, number>[]]));
  for (const [name] of all) Deno.writeFileSync(copyFor(name), Deno.readFileSync(dataPath("chinook.sqlite")));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, contender] of all) rounds.get(name)!.push(await oneRound(contender, copyFor(name)));
  }
  for (const [name, contender] of all) {
    rounds.get(name)!.push({ big: await millionRowsMb(contender, copyFor(`${name}-big`)) });
  }

  const server = await all[0][1].start(copyFor("Holdall"));
  const schemaKb = (await server.call("sqlite_list_tables")).content[0].text.length / 1000;
  await server.stop();

  const figure = (name: string, unit: string, key: string, target: Figure["target"]): Figure => {
    const medians = [...rounds].map(([who, samples]) => [who, median(samples.flatMap((one) => one[key] ?? []))]);
    const { Holdall: holdall, ...peers } = Object.fromEntries(medians);
    return { name, unit, holdall, peers, target };
  };
  return [
    figure("Spawn to tools/list", "ms", "list", { peer: "Toolbox", atMost: 2.2 }),
    figure("Spawn to first answer", "ms", "first", { peer: "easy-sqlite-mcp", atMost: 0.5 }),
    figure("Point query", "ms", "point", { peer: "DBHub", atMost: 1.5 }),
    figure("Four-table join", "ms", "joined", { peer: "Toolbox", atMost: 0.8 }),
    figure("`SELECT *` of 1 M rows, peak", "MB", "big", { atMost: 150 }),
    { name: "Chinook's whole schema in one call", unit: "KB", holdall: schemaKb, target: { atMost: 2.5 } },
    {
      name: "3,000 to 30,000 INSERT statements",
      unit: "× the time",
      holdall: await insertGrowth(bench),
      target: { atMost: 15 },
    },
  ];
}
