import assert from "node:assert/strict";
import { join } from "node:path";
import { descendants, isRunning, memoryMb, openFiles } from "../lib/processes.ts";
import { type FrontEnd, overHttp, overStdio } from "./front_ends.ts";
import { type Acknowledged, checkNothingLost, ENDLESS, type Job, jobMakers, layFiles } from "./workload.ts";

export interface SoakPlan {
  /** Starts Holdall. */
  command: string[];
  calls: number;
  seed: number;
  /** The calls come in this many stages, and the servers are measured after each. */
  stages: number;
  /** One call in this many brings each kind of fault. */
  faultEvery: number;
}

export interface Reading {
  calls: number;
  hostsMb: number;
  allMb: number;
  processes: number;
  hostFiles: number;
}

export type Tally = Record<"right" | "cancelled" | "timedOut" | "kills" | "lostToKills", number>;

const CALLERS = 8;
/** A call may be handed to a cell whose death the host has yet to hear of. */
const KILL_ECHO_MS = 500;

/** Mixed calls over stdio and HTTP, among faults. It throws on a wrong, missing or repeated reply, or a lost write. */
export async function soak(plan: SoakPlan, onStage: (reading: Reading) => void = () => {}): Promise<Tally> {
  await using cleanUp = new AsyncDisposableStack();
  const root = cleanUp.adopt(Deno.makeTempDirSync(), (folder) => Deno.removeSync(folder, { recursive: true }));
  layFiles(root);
  const site = cleanUp.use(
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => new Response(new URL(url).pathname)),
  );
  const address = `127.0.0.1:${site.addr.port}`;
  const command = [
    ...plan.command,
    ...["--root", root, "--writable", join(root, "ledger.db"), "--data-dir", join(root, "state")],
    ...["--only-host", address, "--timeout", "8"],
  ];
  const servers: FrontEnd[] = [];
  for (const start of [overStdio, overHttp]) servers.push(cleanUp.adopt(await start(command), stopWithCells));

  const random = seeded(plan.seed);
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const acknowledged: Acknowledged = { saves: [], inserts: [] };
  const makers = jobMakers(`http://${address}`, acknowledged).flatMap(([weight, make]) => Array(weight).fill(make));
  const tally: Tally = { right: 0, cancelled: 0, timedOut: 0, kills: 0, lostToKills: 0 };
  let killedAt = -Infinity;

  async function oneCall(n: number): Promise<void> {
    const server = pick(servers);
    const fault = n % plan.faultEvery / plan.faultEvery;
    // Endless queries take a core each, so most are cancelled and every tenth runs to its deadline.
    const job: Job = fault === 0 ? ENDLESS : pick(makers)(n);
    const stop = new AbortController();
    if (fault === 0.25 || (fault === 0 && n % (plan.faultEvery * 10) > 0)) {
      setTimeout(() => stop.abort(), random() * (fault === 0 ? 200 : 3));
    }
    const started = performance.now();
    const sending = pick(server.ways)(job.tool, job.args, stop.signal);
    if (fault === 0.5 && kill(pick(descendants(server.pid)))) {
      killedAt = performance.now();
      tally.kills++;
    }

    const result = await sending.catch((error) => stop.signal.aborted ? undefined : Promise.reject(error));
    if (stop.signal.aborted && !result) return void tally.cancelled++;
    const value = JSON.parse(result.content[0].text);
    if (result.isError && value.code === "internal_error" && killedAt > started - KILL_ECHO_MS) {
      return void tally.lostToKills++;
    }
    assert.equal(result.isError && value.code, job.fails, `${job.tool} gave ${result.content[0].text}`);
    job.check?.(value);
    tally[job === ENDLESS ? "timedOut" : "right"]++;
  }

  let made = 0;
  for (let stage = 1; stage <= plan.stages; stage++) {
    await Promise.all(Array.from({ length: CALLERS }, async () => {
      while (made < plan.calls * stage / plan.stages) await oneCall(made++);
    }));
    onStage(measure(servers, made));
  }
  const [send] = servers[0].ways;
  const value = async (tool: string, args: unknown) =>
    JSON.parse((await send(tool, args, new AbortController().signal)).content[0].text);
  await checkNothingLost(value, acknowledged);
  return tally;
}

function measure(servers: FrontEnd[], calls: number): Reading {
  const sum = (of: (pid: number) => number) => Math.round(servers.reduce((total, { pid }) => total + of(pid), 0));
  return {
    calls,
    hostsMb: sum((pid) => memoryMb(pid, [])),
    allMb: sum((pid) => memoryMb(pid)),
    processes: sum((pid) => 1 + descendants(pid).length),
    hostFiles: sum(openFiles),
  };
}

async function stopWithCells(server: FrontEnd): Promise<void> {
  const cells = descendants(server.pid);
  await server.stop();
  assert.deepEqual(cells.filter(isRunning), [], "cells that outlived their host");
}

function kill(pid: number | undefined): boolean {
  try {
    if (pid) Deno.kill(pid, "SIGKILL");
    return Boolean(pid);
  } catch {
    return false;
  }
}

/** The Park–Miller generator. */
function seeded(seed: number): () => number {
  let state = seed % 2147483646 + 1;
  return () => (state = state * 48271 % 2147483647) / 2147483647;
}
