// PostgreSQL over stdio, beside two SQL servers. They take turns, so that a busy moment costs them all alike.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { startPostgres } from "../../lib/database_servers.ts";
import { Server } from "../../lib/bare_client.ts";
import { peakMemoryMb } from "../../lib/processes.ts";
import { type Bench, dataPath, type Figure, median, medianMs, modernNode, npmPackage, timeMs } from "../harness.ts";

const ROUNDS = 11;
const POINT = (id: number) => `SELECT * FROM "Track" WHERE "TrackId" = ${1 + id}`;
const MILLION =
  `CREATE TABLE t AS SELECT n AS id, 'name ' || n AS name, n % 97 AS kind, (n / 7.0)::numeric(12,2) AS amount,
  timestamp '2024-01-01' + n * interval '1 second' AS at FROM generate_series(1, 1000000) n`;

interface Contender {
  tool: string;
  schema: [tool: string, args: object];
  start(): Promise<Server>;
}

export async function contenders({ holdall, scratch }: Bench, port: number): Promise<Record<string, Contender>> {
  const node = await modernNode();
  const dbhub = join(await npmPackage("@bytebase/dbhub@1.4.0"), "dist/index.js");
  const platform = `server-linux-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}`;
  const toolbox = join(await npmPackage("@toolbox-sdk/server@1.12.0"), "..", platform, "bin/toolbox");
  Deno.chmodSync(toolbox, 0o755);
  const url = `postgres://reader:reader@127.0.0.1:${port}/postgres?sslmode=disable`;
  const parts = { HOST: "127.0.0.1", PORT: `${port}`, DATABASE: "postgres", USER: "reader", PASSWORD: "reader" };
  const variables = Object.fromEntries(Object.entries(parts).map(([name, value]) => [`POSTGRES_${name}`, value]));
  const launch = (command: string[], env = {}) => Server.start(command, { cwd: scratch, env });
  return {
    "Holdall": {
      tool: "database_query",
      schema: ["database_schema", {}],
      start: () => launch([holdall], { HOLDALL_DATABASE: `shop=${url}` }),
    },
    "DBHub": {
      tool: "execute_sql",
      schema: ["search_objects", { object_type: "table", detail_level: "full" }],
      start: () => launch([node, dbhub, "--transport", "stdio", "--dsn", url]),
    },
    "Toolbox": {
      tool: "execute_sql",
      schema: ["list_tables", {}],
      start: () =>
        launch([toolbox, "--prebuilt", "postgres", "--stdio", "--disable-version-check"], {
          ...variables,
          PGSSLMODE: "disable",
        }),
    },
  };
}

/** Chinook's tables, keys and rows, in PostgreSQL's dialect. */
export function chinook(): string {
  using db = new DatabaseSync(dataPath("chinook.sqlite"), { readOnly: true });
  const tables = [], keys = [];
  for (const { name, sql } of db.prepare("SELECT name, sql FROM sqlite_master WHERE type = 'table'").all()) {
    const definition = String(sql).replace(/[[\]]/g, '"').replaceAll("NVARCHAR", "varchar").replaceAll(
      "DATETIME",
      "timestamp",
    );
    const foreignKey = /,\s*(FOREIGN KEY [^,]*?NO ACTION ON UPDATE NO ACTION)/g;
    const rows = JSON.stringify(db.prepare(`SELECT * FROM ${name}`).all());
    tables.push(definition.replace(foreignKey, ""));
    tables.push(`INSERT INTO "${name}" SELECT * FROM json_populate_recordset(NULL::"${name}", $rows$${rows}$rows$)`);
    keys.push(...definition.matchAll(foreignKey).map(([, key]) => `ALTER TABLE "${name}" ADD ${key}`));
  }
  return [...tables, ...keys, "ANALYZE"].join(";");
}

async function oneRound({ tool, schema, start }: Contender): Promise<Record<string, number>> {
  const spawned = performance.now();
  const server = await start();
  const ask = async (sql: string, expected: string) =>
    assert.ok((await server.call(tool, { sql })).content[0].text.includes(expected));
  await server.request("tools/list");
  await ask(POINT(0), "For Those About To Rock");
  const first = performance.now() - spawned;
  const point = await medianMs(600, (id) => ask(POINT(id), "Milliseconds"));
  const text = (await server.call(...schema)).content.map(({ text }: { text: string }) => text).join("");
  assert.ok(text.includes("InvoiceLineId"));
  await server.stop();
  return { first, point, schema: text.length / 1000 };
}

async function millionRows({ tool, start }: Contender): Promise<Record<string, number>> {
  const server = await start();
  await server.call(tool, { sql: "SELECT 1" });
  let bigMs = 0;
  const ask = async () => assert.ok(!(await server.call(tool, { sql: "SELECT * FROM t" }, 300_000)).isError);
  const bigMb = await peakMemoryMb(server.child.pid!, async () => bigMs = await timeMs(ask));
  await server.stop();
  return { bigMs, bigMb };
}

export default async function (bench: Bench): Promise<Figure[]> {
  await using postgres = await startPostgres();
  await postgres.admin(`CREATE ROLE reader LOGIN PASSWORD 'reader'; GRANT pg_read_all_data TO reader; ${chinook()}`);
  const all = Object.entries(await contenders(bench, postgres.port));
  const rounds = new Map(all.map(([name]) => [name, [] as Record<string, number>[]]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, contender] of all) rounds.get(name)!.push(await oneRound(contender));
  }
  await postgres.admin(`${MILLION}; SELECT count(*) FROM t`);
  for (const [name, contender] of all) rounds.get(name)!.push(await millionRows(contender));

  const figure = (name: string, unit: string, key: string, target: Figure["target"]): Figure => {
    const medians = [...rounds].map(([who, samples]) => [who, median(samples.flatMap((one) => one[key] ?? []))]);
    const { Holdall: holdall, ...peers } = Object.fromEntries(medians);
    return { name, unit, holdall, peers, target };
  };
  const big = figure("`SELECT *` of 1 M rows", "ms", "bigMs", {});
  const faster = big.peers!.DBHub < big.peers!.Toolbox ? "DBHub" : "Toolbox";
  return [
    figure("Spawn to first answer", "ms", "first", { peer: "DBHub", atMost: 0.333 }),
    figure("Point query", "ms", "point", { peer: "DBHub", atMost: 1.5 }),
    figure("Chinook's whole schema", "KB", "schema", { atMost: 3 }),
    { ...big, target: { peer: faster, atMost: 0.1 } },
    figure("`SELECT *` of 1 M rows, peak", "MB", "bigMb", { atMost: 200 }),
  ];
}
