// What one new export behind `export *` costs, where every module imports from the barrel.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { cpuSeconds, descendants } from "../../lib/processes.ts";
import type { Bench, Figure } from "../harness.ts";

const EDITS = 10;

async function cpuMsPerEdit({ holdall, scratch }: Bench, modules: number): Promise<number> {
  const root = join(scratch, `barrel-${modules}`), numbers = Array.from({ length: modules }, (_, n) => n);
  const write = (name: string, text: string) => writeFileSync(join(root, name), text);
  const source = (n: number) =>
    `import { f${(n + 1) % modules} as next } from "./index";\nexport function f${n}() { return next(); }\n`;
  mkdirSync(root);
  write("index.ts", numbers.map((n) => `export * from "./m${n}";\n`).join(""));
  for (const n of numbers) write(`m${n}.ts`, source(n));
  const server = await Server.start([holdall, "--root", root, "--data-dir", join(scratch, "data")]);
  const cpu = () => [server.child.pid!, ...descendants(server.child.pid!)].reduce((sum, id) => sum + cpuSeconds(id), 0);
  await server.value("scanner_scan", {}, 300_000);
  const before = cpu();
  for (let edit = 0; edit < EDITS; edit++) {
    write("m0.ts", `${source(0)}export function added${edit}() {}\nadded${edit}();\n`);
    assert.equal((await server.value("refactor_refs", { symbol: `added${edit}` }, 300_000)).count, 1);
  }
  const spent = cpu() - before;
  await server.stop();
  return spent * 1000 / EDITS;
}

export default async function (bench: Bench): Promise<Figure[]> {
  const peers = { "100 modules": await cpuMsPerEdit(bench, 100) };
  return [{
    name: "A new export behind `export *` of 1,000 modules, CPU",
    unit: "ms",
    holdall: await cpuMsPerEdit(bench, 1000),
    peers,
    target: { peer: "100 modules", atMost: 15 },
  }];
}
