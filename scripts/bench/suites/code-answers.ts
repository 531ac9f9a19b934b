// What an agent's questions about code cost beside codegraph: bytes on rich, and the wait for a first answer.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Json, Server } from "../../lib/bare_client.ts";
import { codegraph } from "../code/codegraph.ts";
import { layCorpora, richSource } from "../code/corpus.ts";
import { type Bench, dataPath, type Figure, median, npmPackage, timeMs } from "../harness.ts";

type Peer = Awaited<ReturnType<typeof codegraph>>;
type Question = [tool: string, args: Json];

const PATIENCE_MS = 300_000;

async function bytesOf(server: Server, questions: Question[]): Promise<number> {
  let bytes = 0;
  for (const [tool, args] of questions) {
    const { isError, content } = await server.call(tool, args, PATIENCE_MS);
    assert.ok(!isError, `${tool}: ${content[0].text}`);
    bytes += new TextEncoder().encode(content[0].text).length;
  }
  return bytes;
}

async function replySizes({ holdall, scratch }: Bench, peer: Peer): Promise<Figure[]> {
  const root = await richSource(join(scratch, "rich"));
  await peer.index(root);
  const ours = await Server.start([holdall, "--root", root, "--data-dir", join(scratch, "data")]);
  const theirs = await peer.serve(root);
  // The symbols that the accuracy data drew at random.
  const drawn: { id: string }[] = JSON.parse(readFileSync(dataPath("references/rich.json"), "utf8"));
  const symbols: { id: string; file: string; name: string; line: number }[] = [];
  for (const { id } of drawn) {
    const { file, line } = (await ours.value("refactor_refs", { symbol: id }, PATIENCE_MS)).definition;
    symbols.push({ id, file, line, name: id.slice(file.length + 1) });
  }
  const files = [...new Set(symbols.map(({ file }) => file))];
  const impact = (depth: number) => symbols.map(({ id }): Question => ["code_impact", { symbol: id, depth }]);
  const byName = (tool: string, more = {}) =>
    symbols.map(({ name, file }): Question => [tool, { symbol: name, file, ...more }]);
  const threes = Map.groupBy(symbols, (_, index) => Math.floor(index / 3)).values().toArray();
  const jobs: Record<string, [Question[], Question[]]> = {
    "Orient in a repository": [[["code_outline", {}]], [["codegraph_explore", { query: "architecture overview" }]]],
    "The same, beside a list of files with no symbols": [[["code_outline", {}]], [["codegraph_files", {}]]],
    "Outline a file": [
      files.map((path) => ["code_outline", { path }]),
      files.map((file) => ["codegraph_node", { file, symbolsOnly: true }]),
    ],
    "A symbol's callers": [impact(1), byName("codegraph_callers")],
    "Its callers to depth 3": [impact(3), byName("codegraph_impact", { depth: 3 })],
    "Three changed lines, to depth 3": [
      threes.map((three) => ["code_impact", { files: three.map(({ file, line }) => `${file}:${line}`) }]),
      byName("codegraph_impact", { depth: 3 }),
    ],
  };
  const figures: Figure[] = [];
  for (const [name, [own, other]] of Object.entries(jobs)) {
    const [mine, codegraph] = [await bytesOf(ours, own) / own.length, await bytesOf(theirs, other) / own.length];
    figures.push({
      name,
      unit: "mean bytes",
      holdall: mine,
      peers: { codegraph },
      target: { peer: "codegraph", atMost: 1 },
    });
  }
  await Promise.all([ours.stop(), theirs.stop()]);
  return figures;
}

/** Each symbol gets a new server and an empty store, so the time includes the start and the scan. */
async function firstImpact(
  { holdall, scratch }: Bench,
  peer: Peer,
  name: string,
  root: string,
  symbols: string[],
): Promise<Figure> {
  const times = [];
  for (const symbol of symbols) {
    let server: Server | undefined;
    times.push(
      await timeMs(async () => {
        server = await Server.start([holdall, "--root", root, "--data-dir", Deno.makeTempDirSync({ dir: scratch })]);
        assert.ok((await server.value("code_impact", { symbol }, PATIENCE_MS)).callers.length);
      }),
    );
    await server!.stop();
  }
  const peers = { "codegraph's indexing": (await peer.index(root)).cold };
  const target = { peer: "codegraph's indexing", atMost: 0.9 };
  return { name: `First code_impact on ${name}, unscanned`, unit: "ms", holdall: median(times), peers, target };
}

export default async function (bench: Bench): Promise<Figure[]> {
  const peer = await codegraph(bench.scratch), trpc = join(bench.scratch, "trpc");
  for (const [name, version] of [["server", "11.37.2"], ["client", "11.25.2"]]) {
    const filter = (path: string) => !path.endsWith("/dist");
    cpSync(await npmPackage(`@trpc/${name}@${version}`), join(trpc, name), { recursive: true, filter });
  }
  const zod = await layCorpora(join(bench.scratch, "zod"), ["zod"]);
  return [
    ...await replySizes(bench, peer),
    await firstImpact(bench, peer, "trpc", trpc, ["getErrorShape", "getHTTPStatusCode", "TRPCClientError.from"]),
    await firstImpact(bench, peer, "zod", zod, ["v4/core/util.ts:floatSafeRemainder", "flattenError", "Doc.write"]),
  ];
}
