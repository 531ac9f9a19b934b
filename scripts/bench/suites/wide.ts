// Times every tool through stdio, HTTP and `holdall call`, on a small input and on one ten times the usual. Each way
// starts a new process with an empty cache: cold is from its start to the first answer, and warm is the same call again.
// BENCH_WIDE is a pattern for the names of the calls to time, where not all are wanted.
import assert from "node:assert/strict";
import { globSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Json, Server } from "../../lib/bare_client.ts";
import { startPostgres } from "../../lib/database_servers.ts";
import { exec } from "../../lib/project.ts";
import { overHttp, overStdio } from "../../soak/front_ends.ts";
import { type Bench, type Figure, median, timeMs } from "../harness.ts";
import { callsFor } from "../wide/calls.ts";
import { layInputs, ridesOf, SIZES } from "../wide/inputs.ts";

type Way = (command: string[], tool: string, args: Json) => Promise<number[]>;

const WARM_CALLS = 5;
/** No further warm call starts once they have taken this long. */
const WARM_MS = 300;

const served = (start: typeof overStdio): Way => async (command, tool, args) => {
  const spawned = performance.now(), server = await start(command);
  const ask = async () => {
    const { isError, content } = await server.ways.at(-1)!(tool, args, new AbortController().signal);
    assert.ok(!isError, `${tool}: ${content[0].text}`);
  };
  try {
    await ask();
    const answered = performance.now(), warm = [];
    while (warm.length < WARM_CALLS && performance.now() - answered < WARM_MS) warm.push(await timeMs(ask));
    return [answered - spawned, median(warm)];
  } finally {
    await server.stop();
  }
};

const called: Way = async (command, tool, args) => {
  const pairs = Object.entries(args).map(([name, value]) =>
    `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`
  );
  return [await timeMs(() => exec([...command, "call", tool, ...pairs]))];
};

const WAYS = { stdio: served(overStdio), HTTP: served(overHttp), call: called };

export default async function ({ holdall, scratch }: Bench): Promise<Figure[]> {
  await using postgres = await startPostgres();
  await postgres.admin("CREATE ROLE clerk LOGIN PASSWORD 'clerk'");
  const wanted = new RegExp(Deno.env.get("BENCH_WIDE") ?? "");
  const columns: string[] = [], rows = new Map<string, number[][]>();
  for (const [name, size] of Object.entries(SIZES)) {
    const root = join(scratch, name), data = `${root}-data`;
    await using site = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => new Response(Deno.readFileSync(join(root, "manual.html")), { headers: { "content-type": "text/html" } }),
    );
    await postgres.admin(`CREATE DATABASE ${name}`);
    await postgres.admin(`${ridesOf(size)}; GRANT ALL ON rides TO clerk; ANALYZE`, name);
    const host = `127.0.0.1:${site.addr.port}`, calls = callsFor(size, `http://${host}`);
    const base = [holdall, "--modules", "all", "--root", root, "--data-dir", data, "--only-host", host];
    const url = `postgres://clerk:clerk@127.0.0.1:${postgres.port}/${name}?sslmode=disable`;
    const writing = ["--writable", root], database = ["--database", `city=${url}`, "--writable-database", "city"];
    // Each of those two starts a cell at once, which the other tools should not be charged for.
    const commandFor = (tool: string) =>
      base.concat(tool.startsWith("database_") ? database : /^sqlite_ex/.test(tool) ? writing : []);
    await layInputs(size, [...base, ...writing, "--timeout", "120"], root);
    await checkEveryToolIsCalled([...base, ...writing, ...database], Object.keys(calls));
    for (const [way, time] of Object.entries(WAYS)) {
      columns.push(`${name}, ${way}`);
      for (const [call, args] of Object.entries(calls).filter(([call]) => wanted.test(call))) {
        for (const copy of globSync(join(data, "cache", "*"))) rmSync(copy, { recursive: true });
        const [tool] = call.split(" ");
        rows.getOrInsert(call, []).push(await time(commandFor(tool), tool, args));
      }
    }
  }
  const shown = (times: number[]) => times.map((ms) => ms.toFixed(ms < 10 ? 1 : 0)).join(" / ");
  const table = [["ms, cold / warm", ...columns], ["---", ...columns.map(() => "---")]]
    .concat([...rows].map(([call, cells]) => [call, ...cells.map(shown)]));
  console.log(`${table.map((cells) => `| ${cells.join(" | ")} |\n`).join("")}`);

  return columns.flatMap((column, at) =>
    ["cold", "warm"].flatMap((state, index) => {
      const times = [...rows.values()].flatMap((cells) => cells[at][index] ?? []);
      return times.length ? { name: `The median tool, ${column}, ${state}`, unit: "ms", holdall: median(times) } : [];
    })
  );
}

async function checkEveryToolIsCalled(command: string[], calls: string[]): Promise<void> {
  const server = await Server.start(command);
  const { tools } = await server.request("tools/list").finally(() => server.stop());
  const timed = new Set(calls.map((call) => call.split(" ")[0]));
  assert.deepEqual(tools.map(({ name }: Json) => name).filter((name: string) => !timed.has(name)), []);
}
