// Charts of Chinook, and exports of a million rows.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { peakMemoryMb } from "../../lib/processes.ts";
import { type Bench, dataPath, type Figure, median, timeMs } from "../harness.ts";

const ROUNDS = 3;
const CHARTS = {
  bar: "SELECT BillingCountry, sum(Total) FROM Invoice GROUP BY 1 ORDER BY 2 DESC LIMIT 10",
  line: "SELECT strftime('%Y-%m', InvoiceDate), sum(Total) FROM Invoice GROUP BY 1",
  area: "SELECT strftime('%Y', InvoiceDate), sum(Total), count(*) FROM Invoice GROUP BY 1",
  scatter: "SELECT Milliseconds, Bytes FROM Track",
  pie: "SELECT MediaTypeId, count(*) FROM Track GROUP BY 1",
  histogram: "SELECT Milliseconds FROM Track",
  heatmap: "SELECT strftime('%m', InvoiceDate), strftime('%Y', InvoiceDate), sum(Total) FROM Invoice GROUP BY 1, 2",
};
const MILLION = `WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s LIMIT 1000000)
  SELECT n AS id, 'name ' || n AS name, date('2020-01-01', (n % 2000) || ' days') AS day, n / 7.0 AS amount,
    n % 97 AS kind, 'region ' || (n % 9) AS region FROM s`;

async function charts({ holdall, scratch }: Bench): Promise<Figure[]> {
  const db = join(scratch, "chinook.sqlite"), first = [], later = [];
  Deno.writeFileSync(db, Deno.readFileSync(dataPath("chinook.sqlite")));
  for (let round = 0; round < ROUNDS; round++) {
    const server = await Server.start([holdall, "--db", db], { cwd: scratch });
    const draw = (kind: string, sql: string) =>
      timeMs(async () => assert.equal((await server.call("sqlite_chart", { kind, sql })).content[1].type, "image"));
    first.push(await draw("bar", CHARTS.bar));
    for (const [kind, sql] of Object.entries(CHARTS)) later.push(await draw(kind, sql));
    await server.stop();
  }
  return [
    { name: "First chart", unit: "ms", holdall: median(first), target: { atMost: 1500 } },
    { name: "Later charts, median of the seven kinds", unit: "ms", holdall: median(later), target: { atMost: 300 } },
  ];
}

async function millionRows({ holdall, scratch }: Bench, format: string): Promise<Figure[]> {
  const server = await Server.start([holdall, "--writable", ".", "--timeout", "120"], { cwd: scratch });
  const args = { dbPath: ":memory:", sql: MILLION, path: `million.${format}` };
  const save = async () => assert.equal((await server.value("sqlite_export", args, 130_000)).rowCount, 1e6);
  let ms = 0;
  const peak = await peakMemoryMb(server.child.pid!, async () => ms = await timeMs(save));
  await server.stop();
  return [
    { name: `1 M rows of 6 columns to ${format}`, unit: "s", holdall: ms / 1000 },
    { name: `The same to ${format}, peak`, unit: "MB", holdall: peak, target: { atMost: 300 } },
  ];
}

export default async function (bench: Bench): Promise<Figure[]> {
  return [...await charts(bench), ...await millionRows(bench, "xlsx"), ...await millionRows(bench, "parquet")];
}
