// Scans rxjs, zod and effect together, in turn with codegraph. Each cold scan includes the start of its process.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { cpuSeconds, descendants, peakMemoryMb } from "../../lib/processes.ts";
import { codegraph } from "../code/codegraph.ts";
import { layCorpora } from "../code/corpus.ts";
import { type Bench, type Figure, median, medianMs, timeMs } from "../harness.ts";

const ROUNDS = Number(Deno.env.get("BENCH_ROUNDS") ?? 3);
const PATIENCE_MS = 900_000;
const MAP = { symbol: "rxjs/internal/operators/map.ts:map", limit: 1000 };

type Sample = Record<string, number>;

async function holdallRound({ holdall, scratch }: Bench, corpus: string, round: number): Promise<Sample> {
  const started = performance.now(), sample: Sample = {};
  const options = [
    "--root",
    corpus,
    "--data-dir",
    join(scratch, `data-${round}`),
    "--modules",
    "all",
    "--timeout",
    "90",
  ];
  const server = await Server.start([holdall, ...options]);
  const ask = (tool: string, args = {}) => server.value(tool, args, PATIENCE_MS);
  sample.scanMb = await peakMemoryMb(
    server.child.pid!,
    async () => assert.ok((await ask("scanner_scan")).parsed > 900),
  );
  sample.cold = performance.now() - started;
  sample.cpu = [server.child.pid!, ...descendants(server.child.pid!)].reduce((sum, pid) => sum + cpuSeconds(pid), 0);
  sample.unchanged = await medianMs(5, async () => assert.equal((await ask("scanner_scan")).parsed, 0));
  const added = (index: number) => `rxjs/added${index}.ts`;
  sample.added = await medianMs(5, async (index) => {
    Deno.writeTextFileSync(
      join(corpus, added(index)),
      'import { map } from "./index";\nexport const same = map((x) => x);\n',
    );
    assert.ok(JSON.stringify((await ask("refactor_refs", MAP)).references).includes(added(index)));
  });
  for (let index = 0; index < 5; index++) rmSync(join(corpus, added(index)));
  sample.allMb = Math.max(
    sample.scanMb,
    await peakMemoryMb(server.child.pid!, async () => {
      sample.method = await timeMs(() =>
        ask("refactor_refs", { symbol: "rxjs/internal/Subscription.ts:Subscription.unsubscribe" })
      );
      sample.graph = await timeMs(() => ask("graph_stats"));
    }),
  );
  await server.stop();
  return sample;
}

export default async function (bench: Bench): Promise<Figure[]> {
  const other = await codegraph(bench.scratch);
  const [ours, theirs] = [
    await layCorpora(join(bench.scratch, "ours")),
    await layCorpora(join(bench.scratch, "theirs")),
  ];
  const own: Sample[] = [], peer: Sample[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    own.push(await holdallRound(bench, ours, round));
    peer.push(await other.index(theirs));
  }
  const of = (samples: Sample[], key: string) => median(samples.map((sample) => sample[key]));
  const row = (name: string, unit: string, key: string) => ({ name, unit, holdall: of(own, key) });
  const beside = (key: string) => ({ peers: { codegraph: of(peer, key) } });
  const ofCold = (atMost: number) => ({
    peers: { "cold scan": of(own, "cold") },
    target: { peer: "cold scan", atMost },
  });
  return [
    { ...row("Cold scan", "ms", "cold"), ...beside("cold"), target: { peer: "codegraph", atMost: 0.8 } },
    { ...row("Cold scan, CPU", "s", "cpu"), ...beside("cpu") },
    { ...row("Scan with nothing changed", "ms", "unchanged"), ...ofCold(0.03) },
    { ...row("An answer after adding a file", "ms", "added"), ...ofCold(0.1) },
    row("First references to a method", "ms", "method"),
    {
      ...row("First read of the whole typed graph", "ms", "graph"),
      ...beside("cold"),
      target: { peer: "codegraph", atMost: 0.8 },
    },
    { ...row("Peak memory of a scan", "MB", "scanMb"), ...beside("scanMb"), target: { atMost: 800 } },
    { ...row("Peak memory with every member resolved", "MB", "allMb"), target: { atMost: 800 } },
  ];
}
