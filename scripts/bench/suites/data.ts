// A CSV from the disk to an answer, beside the sqlite3 shell's .import, which judges no types. They take turns.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { peakMemoryMb } from "../../lib/processes.ts";
import { exec } from "../../lib/project.ts";
import { type Bench, condaProgram, type Figure, median, medianMs, timeMs } from "../harness.ts";

const ROUNDS = 3;
const ROWS = 1_000_000;
const CITIES = ["Oslo", "Lima", '"Washington, DC"', "São Paulo", "Nairobi", "Osaka", "Perth"];
const QUERY = "SELECT count(*), sum(id), round(sum(amount)) FROM sales";
const PATIENCE_MS = 600_000;

function writeSales(folder: string, rows: number): string {
  Deno.mkdirSync(folder);
  const path = join(folder, "sales.csv");
  Deno.writeTextFileSync(path, "id,customer,city,day,amount\n");
  const days = Array.from({ length: 365 }, (_, day) => new Date(Date.UTC(2025, 0, day + 1)).toISOString().slice(0, 10));
  const line = (id: number) =>
    `${id},customer ${id * 7919 % 50_021},${CITIES[id % 7]},${days[id % 365]},${(id * 31 % 99_991 / 100).toFixed(2)}\n`;
  for (let done = 0; done < rows; done += 100_000) {
    Deno.writeTextFileSync(
      path,
      Array.from({ length: Math.min(rows, 100_000) }, (_, at) => line(done + at + 1)).join(""),
      {
        append: true,
      },
    );
  }
  return path;
}

/** What is loaded from a file is kept only once a second has passed since it was written. */
const settled = () => new Promise((resolve) => setTimeout(resolve, 1100));

/** A fresh server with an empty cache. Watching its memory slows it, so that takes a run of its own. */
async function measure(
  { holdall, scratch }: Bench,
  dbPath: string,
  rows: number,
  watch = false,
): Promise<Record<string, number>> {
  const state = Deno.makeTempDirSync({ dir: scratch });
  await settled();
  const server = await Server.start([holdall, "--root", scratch, "--data-dir", state], { cwd: scratch });
  const ask = async () => {
    const { text } = (await server.call("sqlite_query", { dbPath, sql: QUERY }, PATIENCE_MS)).content[0];
    assert.deepEqual(JSON.parse(text).rows?.[0].slice(0, 2), [rows, rows * (rows + 1) / 2], text);
  };
  const first = watch ? await peakMemoryMb(server.child.pid!, ask) : await timeMs(ask);
  const second = await timeMs(ask);
  await server.stop();
  Deno.removeSync(state, { recursive: true });
  return watch ? { peak: first } : { first, second };
}

async function writeWorkbook({ holdall, scratch }: Bench, csv: string): Promise<string> {
  const options = ["--root", scratch, "--writable", scratch, "--data-dir", join(scratch, "state")];
  const server = await Server.start([holdall, ...options], { cwd: scratch });
  const path = join(scratch, "sales.xlsx");
  await server.call("sqlite_export", { dbPath: csv, sql: "SELECT * FROM sales", path }, PATIENCE_MS);
  await server.stop();
  return path;
}

/** How many times longer each statement takes on ten times the rows, once the files are loaded. */
async function growth({ holdall, scratch }: Bench): Promise<Figure[]> {
  const statements = {
    "NOT EXISTS": "SELECT count(*) FROM sales a WHERE NOT EXISTS (SELECT 1 FROM other b WHERE b.id = a.id * 2)",
    "A correlated subquery": "SELECT max((SELECT sum(amount) FROM other b WHERE b.customer = a.customer)) FROM sales a",
    "A running median": "SELECT max(m) FROM (SELECT median(amount) OVER (ORDER BY id) AS m FROM sales)",
    "A running variance": "SELECT max(v) FROM (SELECT variance(amount) OVER (ORDER BY id) AS v FROM sales)",
  };
  const [few, many] = [1000, 10_000].map((rows) => writeSales(join(scratch, `growth-${rows}`), rows));
  await settled();
  const server = await Server.start([holdall, "--root", scratch, "--data-dir", join(scratch, "state")], {
    cwd: scratch,
  });
  const cost = (dbPath: string, sql: string) =>
    medianMs(7, async (round) => {
      // A statement that differs cannot use what was built for the last one.
      const args = { dbPath, files: [{ path: dbPath, as: "other" }, dbPath], sql: `${sql} LIMIT ${round + 1}` };
      const { text } = (await server.call("sqlite_query", args, PATIENCE_MS)).content[0];
      assert.ok(JSON.parse(text).rows?.[0][0] > 0, text);
    });
  const figures: Figure[] = [];
  for (const [name, sql] of Object.entries(statements)) {
    const holdall = await cost(many, sql) / await cost(few, sql);
    figures.push({ name: `${name}, 10,000 rows over 1,000`, unit: "×", holdall, target: { atMost: 15 } });
  }
  await server.stop();
  return figures;
}

export default async function (bench: Bench): Promise<Figure[]> {
  const shell = await condaProgram("sqlite", "sqlite3");
  const csv = writeSales(join(bench.scratch, "million"), ROWS);
  const rounds: Record<string, number>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const script = [`.import --csv "${csv}" sales`, `.output "${join(bench.scratch, "answer")}"`, QUERY];
    const imported = await timeMs(() => exec([shell, ":memory:", ...script]));
    rounds.push({ imported, ...await measure(bench, csv, ROWS) });
  }
  const [imported, first, second] = ["imported", "first", "second"]
    .map((key) => median(rounds.map((round) => round[key])));
  const { peak } = await measure(bench, csv, ROWS, true);
  const tenfold = await measure(bench, writeSales(join(bench.scratch, "tenfold"), 10 * ROWS), 10 * ROWS);
  const workbook = await writeWorkbook(bench, writeSales(join(bench.scratch, "tenth"), ROWS / 10));
  const sheet = await measure(bench, workbook, ROWS / 10);

  const beside = (atMost: number) => ({ peers: { sqlite3: imported }, target: { peer: "sqlite3", atMost } });
  return [
    { name: "CSV of 1 M rows, first answer", unit: "ms", holdall: first, ...beside(3) },
    { name: "A second query", unit: "ms", holdall: second, ...beside(0.2) },
    { name: "Peak memory", unit: "MB", holdall: peak, target: { atMost: 300 } },
    { name: "10 M rows over 1 M, first answer", unit: "×", holdall: tenfold.first / first, target: { atMost: 12 } },

    { name: "Workbook of 100,000 rows, first answer", unit: "ms", holdall: sheet.first },
    { name: "Workbook, a second query", unit: "ms", holdall: sheet.second },
    { name: "Workbook, peak memory", unit: "MB", holdall: (await measure(bench, workbook, ROWS / 10, true)).peak },
    ...await growth(bench),
  ];
}
