// Data files from the disk to an answer, beside native DuckDB reading the same file. They take turns.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { peakMemoryMb } from "../../lib/processes.ts";
import { exec } from "../../lib/project.ts";
import { type Bench, type Figure, median, medianMs, modernNode, npmPackage, timeMs } from "../harness.ts";

const ROUNDS = 3;
const ROWS = 1_000_000;
const CITIES = ["Oslo", "Lima", '"Washington, DC"', "São Paulo", "Nairobi", "Osaka", "Perth"];
const QUESTIONS = [
  "SELECT city, round(sum(amount)) FROM sales GROUP BY city ORDER BY city",
  "SELECT city, round(avg(amount), 2) FROM sales GROUP BY city ORDER BY 2 DESC, 1",
  "SELECT city, count(*) FROM sales WHERE amount > 500 GROUP BY city ORDER BY city",
  "SELECT city, max(amount) - min(amount) FROM sales GROUP BY 1 ORDER BY 1",
  "SELECT count(*), round(sum(amount)) FROM sales WHERE city = 'Lima' AND amount < 100",
  "SELECT city, amount FROM sales ORDER BY amount DESC, city LIMIT 3",
];
const PATIENCE_MS = 600_000;
/** Runs each statement in a library that has started already, and prints its time and rows. */
const DUCKDB = `const [library, ...statements] = process.argv.slice(1);
  require(library).DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" }).then(async (db) => {
    const connection = await db.connect(), answers = [];
    for (const sql of statements) {
      const started = performance.now(), rows = (await connection.runAndReadAll(sql)).getRows();
      answers.push({ ms: performance.now() - started, rows });
    }
    console.log(JSON.stringify(answers, (_, value) => typeof value === "bigint" ? Number(value) : value));
  });`;

interface Answer {
  ms: number;
  rows: unknown[][];
}

function writeSales(folder: string, rows: number): string {
  Deno.mkdirSync(folder);
  const path = join(folder, "sales.csv");
  Deno.writeTextFileSync(path, "id,customer,city,day,product,quantity,amount,status\n");
  const days = Array.from({ length: 365 }, (_, day) => new Date(Date.UTC(2025, 0, day + 1)).toISOString().slice(0, 10));
  const line = (id: number) =>
    `${id},customer ${id * 7919 % 50_021},${CITIES[id % 7]},${days[id % 365]},P-${id * 13 % 997},${id % 12 + 1},` +
    `${(id * 31 % 99_991 / 100).toFixed(2)},${["paid", "open", "void"][id % 3]}\n`;
  for (let done = 0; done < rows; done += 100_000) {
    const lines = Array.from({ length: Math.min(rows, 100_000) }, (_, at) => line(done + at + 1));
    Deno.writeTextFileSync(path, lines.join(""), { append: true });
  }
  return path;
}

/** What is loaded from a file is kept only once a second has passed since it was written. */
const settled = () => new Promise((resolve) => setTimeout(resolve, 1100));

async function askDuckDb(path: string, statements: string[]): Promise<Answer[]> {
  const library = await npmPackage("@duckdb/node-api@2.0.0-r.1");
  const onFile = statements.map((sql) => sql.replace("FROM sales", `FROM '${path}'`));
  return JSON.parse(await exec([await modernNode(), "-e", DUCKDB, library, ...onFile]));
}

/** A fresh server with an empty cache. Watching its memory slows it, so that takes a run of its own. */
async function askHoldall({ holdall, scratch }: Bench, dbPath: string, statements: string[], watch = false) {
  const state = Deno.makeTempDirSync({ dir: scratch }), answers: Answer[] = [];
  const server = await Server.start([holdall, "--root", scratch, "--data-dir", state], { cwd: scratch });
  const ask = async () => {
    for (const sql of statements) {
      let text = "";
      const ms = await timeMs(
        async () => ({ text } = (await server.call("sqlite_query", { dbPath, sql }, PATIENCE_MS)).content[0]),
      );
      answers.push({ ms, rows: JSON.parse(text).rows ?? assert.fail(text) });
    }
  };
  const peak = watch ? await peakMemoryMb(server.child.pid!, ask) : (await ask(), 0);
  await server.stop();
  Deno.removeSync(state, { recursive: true });
  return { answers, peak };
}

/** The times of the first question and of the later ones, for each of the two. */
async function race(bench: Bench, path: string) {
  const rounds: Record<"holdall" | "duckdb", Answer[]>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const duckdb = await askDuckDb(path, QUESTIONS), { answers } = await askHoldall(bench, path, QUESTIONS);
    assert.deepEqual(answers.map(({ rows }) => rows), duckdb.map(({ rows }) => rows));
    rounds.push({ holdall: answers, duckdb });
  }
  const times = (who: "holdall" | "duckdb") => ({
    first: median(rounds.map((round) => round[who][0].ms)),
    later: median(rounds.flatMap((round) => round[who].slice(1).map(({ ms }) => ms))),
    slowest: median(rounds.map((round) => Math.max(...round[who].slice(1).map(({ ms }) => ms)))),
  });
  return { holdall: times("holdall"), duckdb: times("duckdb") };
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
  const csv = writeSales(join(bench.scratch, "million"), ROWS), parquet = join(bench.scratch, "sales.parquet");
  await askDuckDb(csv, [`COPY (SELECT * FROM sales) TO '${parquet}'`]);
  const workbook = await writeWorkbook(bench, writeSales(join(bench.scratch, "tenth"), ROWS / 10));
  const tenfold = writeSales(join(bench.scratch, "tenfold"), 10 * ROWS);
  await settled();
  const text = await race(bench, csv), packed = await race(bench, parquet);
  const firstMs = async (path: string) => (await askHoldall(bench, path, QUESTIONS.slice(0, 1))).answers[0].ms;
  const memory = async (name: string, path: string): Promise<Figure> => {
    const { peak } = await askHoldall(bench, path, QUESTIONS, true);
    return { name: `${name}, peak memory`, unit: "MB", holdall: peak, target: { atMost: 300 } };
  };
  const time = (name: string, when: "first" | "later", atMost: number): Figure[] => [{
    name: `CSV of 1 M rows, ${name}`,
    unit: "ms",
    holdall: text.holdall[when],
    peers: { DuckDB: text.duckdb[when] },
    target: { peer: "DuckDB", atMost },
  }, {
    name: `Parquet of 1 M rows, ${name}`,
    unit: "ms",
    holdall: packed.holdall[when],
    peers: { DuckDB: packed.duckdb[when], "from the CSV": text.holdall[when] },
    // Later questions run on the same copy either way, so only noise parts them.
    target: when === "first" ? { peer: "from the CSV", atMost: 1 } : undefined,
  }];
  return [
    ...time("first GROUP BY", "first", 6),
    ...time("later questions", "later", 0.5),
    {
      name: "CSV of 1 M rows, the slowest later question",
      unit: "ms",
      holdall: text.holdall.slowest,
      peers: { DuckDB: text.duckdb.slowest },
    },
    {
      name: "10 M rows over 1 M, first answer",
      unit: "×",
      holdall: await firstMs(tenfold) / text.holdall.first,
      target: { atMost: 15 },
    },
    { name: "Workbook of 100,000 rows, first answer", unit: "ms", holdall: await firstMs(workbook) },
    await memory("CSV of 1 M rows", csv),
    await memory("Parquet of 1 M rows", parquet),
    await memory("CSV of 10 M rows", tenfold),
    await memory("Workbook", workbook),
    ...await growth(bench),
  ];
}
