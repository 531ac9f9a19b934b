// A CSV from the disk to an answer, beside the sqlite3 shell's .import, which judges no types. They take turns.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { peakMemoryMb } from "../../lib/processes.ts";
import { exec } from "../../lib/project.ts";
import { type Bench, condaProgram, type Figure, median, timeMs } from "../harness.ts";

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
    Deno.writeTextFileSync(path, Array.from({ length: 100_000 }, (_, at) => line(done + at + 1)).join(""), {
      append: true,
    });
  }
  return path;
}

/** A fresh server with an empty cache. Watching its memory slows it, so that takes a run of its own. */
async function measure(
  { holdall, scratch }: Bench,
  dbPath: string,
  rows: number,
  watch = false,
): Promise<Record<string, number>> {
  const state = Deno.makeTempDirSync({ dir: scratch });
  // A large file is not loaded until a second has passed since it was written.
  await new Promise((resolve) => setTimeout(resolve, 1100));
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
  ];
}
