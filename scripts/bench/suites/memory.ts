// Saving and searching beside the reference memory server, at two sizes, and walking a small and a large graph.
import assert from "node:assert/strict";
import { join } from "node:path";
import { replaceFile } from "../../../src/modules/memory/graph/scanned.ts";
import { createPolicy } from "../../../src/sandbox/policy.ts";
import { Store } from "../../../src/store/store.ts";
import { Server } from "../../lib/bare_client.ts";
import { type Bench, type Figure, median, medianMs, modernNode, npmPackage, timeMs } from "../harness.ts";

const PEER = "server-memory";
const SIZES = [1000, 10_000];
const ROUNDS = 9;
const CALLS = 15;

/** A made-up word for each rank. */
function word(rank: number): string {
  return [...String(rank).padStart(5, "0")].map((digit) => "bdfgklmnpr"[Number(digit)] + "o").join("");
}

/** Twenty words of 20,000, the common ones as much more common as in real text (Zipf's law). */
function textOf(entry: number): string {
  let seed = (entry + 1) * 7919;
  const random = () => (seed = seed * 48_271 % 2_147_483_647) / 2_147_483_647;
  return Array.from({ length: 20 }, () => word(Math.floor(20_000 ** random()))).join(" ");
}

interface Memory {
  server: Server;
  save(entries: number[]): Promise<unknown>;
  search(query: string): Promise<string>;
}

async function ourMemory({ holdall, scratch }: Bench, size: number): Promise<Memory> {
  const server = await Server.start([holdall, "--data-dir", scratch, "--store", `m${size}`], { cwd: scratch });
  return {
    server,
    async save(entries) {
      for (const entry of entries) await server.value("recall_save", { key: `entry-${entry}`, value: textOf(entry) });
    },
    search: async (query) => (await server.call("beacon_search", { query })).content[0].text,
  };
}

async function peerMemory({ scratch }: Bench, size: number): Promise<Memory> {
  const main = join(await npmPackage("@modelcontextprotocol/server-memory@2026.8.31"), "dist/index.js");
  const env = { MEMORY_FILE_PATH: join(scratch, `peer-${size}.jsonl`) };
  const server = await Server.start([await modernNode(), main], { cwd: scratch, env });
  const entity = (entry: number) => ({ name: `entry-${entry}`, entityType: "note", observations: [textOf(entry)] });
  return {
    server,
    save: (entries) => server.value("create_entities", { entities: entries.map(entity) }),
    search: async (query) => (await server.call("search_nodes", { query })).content[0].text,
  };
}

/** Each search is for a word of some entry, from the rarest of its twenty (0) to the most common (19). */
async function oneRound(memory: Memory, size: number, round: number): Promise<Record<string, number>> {
  const search = (place: number) =>
    medianMs(CALLS, async (call) => {
      const query = textOf(round * CALLS + call).split(" ").sort().reverse()[place];
      assert.ok((await memory.search(query)).includes(query));
    });
  return {
    "Save": await medianMs(CALLS, (call) => memory.save([size + round * CALLS + call])),
    "Search": await search(9),
    "Search for a very common word": await search(19),
  };
}

async function memoryFigures(bench: Bench): Promise<Figure[]> {
  const runs: { size: number; memory: Memory; rounds: Record<string, number>[] }[] = [];
  for (const size of SIZES) {
    for (const open of [ourMemory, peerMemory]) {
      const memory = await open(bench, size);
      await memory.save(Array.from({ length: size }, (_, entry) => entry));
      runs.push({ size, memory, rounds: [] });
    }
  }
  // They take turns, so that a busy moment costs them all alike.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { memory, size, rounds } of runs) rounds.push(await oneRound(memory, size, round));
  }
  await Promise.all(runs.map(({ memory }) => memory.server.stop()));
  return Object.keys(runs[0].rounds[0]).flatMap((task) => {
    const [small, peerSmall, large, peerLarge] = runs.map(({ rounds }) => median(rounds.map((one) => one[task])));
    const faster = { peer: PEER, atMost: 0.2 };
    return [
      { name: `${task}, 1,000 entries`, unit: "ms", holdall: small, peers: { [PEER]: peerSmall } },
      { name: `${task}, 10,000 entries`, unit: "ms", holdall: large, peers: { [PEER]: peerLarge }, target: faster },
      {
        name: `${task}, ten times the entries`,
        unit: "× the time",
        holdall: large / small,
        peers: { [PEER]: peerLarge / peerSmall },
        target: { atMost: 3 },
      },
    ];
  });
}

/** Every node has three edges out, so a walk of depth 3 meets at most 40 nodes whatever the size. */
function startOnGraph({ holdall, scratch }: Bench, size: number): Promise<Server> {
  const store = `g${size}`;
  const graph = new Store(createPolicy({ dataDir: scratch, store }));
  const ids = Array.from({ length: size }, (_, at) => `n${at}`);
  graph.writeDerived((db) =>
    replaceFile(db, "all", {
      nodes: ids.map((id) => ({ id, type: "step", name: id })),
      edges: ids.flatMap((from, at) =>
        [1, 2, 3].map((way) => ({ from, to: ids[(at * 3 + way) % size], relationship: "to" }))
      ),
    })
  );
  graph.close();
  return Server.start([holdall, "--data-dir", scratch, "--store", store, "--modules", "all"], { cwd: scratch });
}

async function graphFigures(bench: Bench): Promise<Figure[]> {
  const servers = [await startOnGraph(bench, 1000), await startOnGraph(bench, 100_000)];
  const times: number[][] = [[], []];
  for (let start = 100; start < 300; start++) {
    for (const [which, server] of servers.entries()) {
      const walk = () => server.value("patterns_traverse", { startId: `n${start}`, maxDepth: 3 });
      times[which].push(await timeMs(async () => assert.equal((await walk()).depth, 3)));
    }
  }
  const stats = await medianMs(
    3,
    async () => assert.equal((await servers[1].value("graph_stats")).totalEdges, 300_000),
  );
  await Promise.all(servers.map((server) => server.stop()));
  const peer = "1,000 nodes";
  const [small, large] = times.map(median);
  return [
    {
      name: "Depth-3 traversal, 100,000 nodes",
      unit: "ms",
      holdall: large,
      peers: { [peer]: small },
      target: { peer, atMost: 2 },
    },
    { name: "`graph_stats`, 100,000 nodes and 300,000 edges", unit: "ms", holdall: stats },
  ];
}

export default async function (bench: Bench): Promise<Figure[]> {
  return [...await memoryFigures(bench), ...await graphFigures(bench)];
}
