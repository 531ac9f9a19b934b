import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { startPostgres } from "../lib/database_servers.ts";
import { descendants, isRunning, memoryMb, openFiles } from "../lib/processes.ts";
import { Callers, type Pace, type Tally } from "./callers.ts";
import { checkNoSessionLeft, databaseJobs, urlOf } from "./database_jobs.ts";
import { type FrontEnd, overHttp, overStdio } from "./front_ends.ts";
import type { Ask } from "./job.ts";
import { codeJobs, documentJobs, memoryJobs, utilityJobs } from "./other_jobs.ts";
import { dataFileJobs, exportJobs, sqliteJobs } from "./sql_jobs.ts";

export interface SoakPlan extends Pace {
  /** Starts Holdall. */
  command: string[];
  calls: number;
  /** The calls come in this many stages, and the servers are measured after each. */
  stages: number;
  timeoutSeconds: number;
}

export interface Reading {
  calls: number;
  hostsMb: number;
  allMb: number;
  processes: number;
  hostFiles: number;
  cacheFiles: number;
}

/**
 * Mixed calls over stdio and HTTP, among faults. Wrong and missing replies are tallied, so that one hides no other.
 * It throws on a repeated reply, a lost write, or a process, session or file that is left behind.
 */
export async function soak(plan: SoakPlan, onStage?: (reading: Reading, tally: Tally) => void): Promise<Tally> {
  await using cleanUp = new AsyncDisposableStack();
  const folder = cleanUp.adopt(Deno.makeTempDirSync(), (folder) => Deno.removeSync(folder, { recursive: true }));
  const [root, state, temp] = ["root", "state", "temp"].map((name) => join(folder, name));
  for (const path of [root, state, temp]) Deno.mkdirSync(path);
  const postgres = cleanUp.use(await startPostgres());
  const site = cleanUp.use(
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => new Response(new URL(url).pathname)),
  );
  const address = `127.0.0.1:${site.addr.port}`;
  const workloads = [
    ...[sqliteJobs, dataFileJobs, exportJobs, codeJobs, memoryJobs, utilityJobs].map((lay) => lay(root)),
    documentJobs(root, `http://${address}`),
    await databaseJobs(postgres),
  ];
  const command = [
    ...["env", `TMPDIR=${temp}`, ...plan.command, "--root", root, "--data-dir", state],
    ...["--writable", join(root, "ledger.db"), "--writable", join(root, "out")],
    ...["--database", `shop=${urlOf(postgres)}`, "--writable-database", "shop"],
    ...["--only-host", address, "--timeout", String(plan.timeoutSeconds)],
  ];
  await using running = new AsyncDisposableStack();
  const servers: FrontEnd[] = [];
  for (const start of [overStdio, overHttp]) servers.push(running.adopt(await start(command), stopWithCells));

  const callers = new Callers(plan, servers, postgres, workloads.flatMap(({ makers }) => makers));
  for (let stage = 1; stage <= plan.stages; stage++) {
    const calls = Math.round(plan.calls * stage / plan.stages);
    await callers.callUpTo(calls);
    onStage?.({ calls, ...measure(servers), cacheFiles: filesIn(state).length }, callers.tally);
  }
  const ask: Ask = async (tool, args) => {
    const { isError, content: [{ text }] } = await servers[0].ways[0](tool, args, new AbortController().signal);
    assert.ok(!isError, text);
    return JSON.parse(text);
  };
  for (const { checkNothingLost } of workloads) await checkNothingLost?.(ask);
  await running.disposeAsync();
  await checkNoSessionLeft(postgres, 2000 * plan.timeoutSeconds);
  const leftOver = [...filesIn(temp), ...filesIn(folder).filter((name) => /(\.tmp|-journal)$/.test(name))];
  assert.deepEqual(leftOver, [], "files left behind");
  return callers.tally;
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" });
}

function measure(servers: FrontEnd[]) {
  const sum = (of: (pid: number) => number) => Math.round(servers.reduce((total, { pid }) => total + of(pid), 0));
  return {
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
