// What beacon_search finds of LoCoMo's evidence (Maharana et al., ACL 2024), and how long it takes in a large store.
import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gunzipSync } from "node:zlib";
import { saveMemory } from "../../../src/modules/memory/recall.ts";
import { createPaths } from "../../../src/sandbox/paths.ts";
import { createPolicy } from "../../../src/sandbox/policy.ts";
import { storeFor } from "../../../src/store/store.ts";
import { Server } from "../../lib/bare_client.ts";
import { PROJECT } from "../../lib/project.ts";
import { type Bench, dataPath, type Figure, median, timeMs } from "../harness.ts";

interface Conversation {
  turns: [date: string, speaker: string, text: string][];
  /** `evidence` holds positions in `turns`. */
  questions: { question: string; evidence: number[] }[];
}

/** Gives the places, in the order of saving, of the ten best texts. */
type Search = (question: string) => number[] | Promise<number[]>;

const PEER = "plain FTS5";
/** Six digits, so that no key reads as a day or a year. */
const FIRST_KEY = 100_000;

const textOf = ([date, speaker, text]: Conversation["turns"][number]) => `${speaker} (${date}): ${text}`;
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The texts are saved in one transaction, which spares a wait for the disk after each. */
async function ours({ holdall, scratch }: Bench, store: string, texts: string[]) {
  const policy = createPolicy({ dataDir: scratch, store }), ctx = { policy, paths: createPaths(policy), emit() {} };
  storeFor(policy).write(() => texts.forEach((text, at) => saveMemory(ctx, "", String(FIRST_KEY + at), text)));
  storeFor(policy).close();
  const root = join(PROJECT, "src/modules/memory");
  const server = await Server.start([holdall, "--data-dir", scratch, "--store", store, "--root", root], {
    cwd: scratch,
  });
  const search: Search = async (query) => {
    const { results } = await server.value("beacon_search", { query, maxResults: 10 });
    return results.map(({ key }: { key: string }) => Number(key) - FIRST_KEY);
  };
  return { server, search };
}

function plain(texts: string[]): Search {
  const db = new DatabaseSync(":memory:");
  db.exec("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = porter)");
  db.prepare("INSERT INTO texts (rowid, text) SELECT key, value FROM json_each(?)").run(JSON.stringify(texts));
  const best = db.prepare("SELECT rowid FROM texts(?) ORDER BY rank LIMIT 10");
  return (question) => best.all(`"${question.match(/\w+/g)!.join('" OR "')}"`).map(({ rowid }) => Number(rowid));
}

async function recalls({ questions }: Conversation, order: number[], search: Search): Promise<number[]> {
  const shares = [];
  for (const { question, evidence } of questions) {
    const found = (await search(question)).map((place) => order[place]);
    shares.push(mean(evidence.map((at) => Number(found.includes(at)))));
  }
  return shares;
}

/** The same order in every run. */
function shuffled(items: number[]): number[] {
  for (let left = items.length, seed = 1; left > 1; left--) {
    seed = seed * 48_271 % 2_147_483_647;
    [items[left - 1], items[seed % left]] = [items[seed % left], items[left - 1]];
  }
  return items;
}

async function recallFigure(bench: Bench, conversations: Conversation[], shuffle: boolean): Promise<Figure> {
  const own = [], peer = [];
  for (const [at, one] of conversations.entries()) {
    const order = shuffle ? shuffled([...one.turns.keys()]) : [...one.turns.keys()];
    const texts = order.map((turn) => textOf(one.turns[turn]));
    const { server, search } = await ours(bench, `recall-${shuffle}-${at}`, texts);
    own.push(...await recalls(one, order, search));
    peer.push(...await recalls(one, order, plain(texts)));
    await server.stop();
  }
  return {
    name: `LoCoMo's evidence among the first ten, saved ${shuffle ? "shuffled" : "in order"}`,
    unit: "%",
    holdall: 100 * mean(own),
    peers: { [PEER]: 100 * mean(peer) },
    target: { atLeast: shuffle ? 62 : 73 },
  };
}

async function afterScan(bench: Bench, one: Conversation): Promise<Figure> {
  const { server, search } = await ours(bench, "scanned", one.turns.map(textOf));
  const recall = async () => 100 * mean(await recalls(one, [...one.turns.keys()], search));
  const peer = "before the scan", before = await recall();
  assert.ok((await server.value("scanner_scan", {})).nodes > 100);
  const holdall = await recall();
  await server.stop();
  const name = "One conversation's evidence, after a scan of code";
  return { name, unit: "%", holdall, peers: { [peer]: before }, target: { peer, atLeast: 1 } };
}

async function speedFigures(bench: Bench, conversations: Conversation[]): Promise<Figure[]> {
  const turns = conversations.flatMap((one) => one.turns.map(textOf));
  const texts = Array.from({ length: 100_000 }, (_, at) => turns[at % turns.length]);
  const { server, search } = await ours(bench, "large", texts), peerSearch = plain(texts);
  const own: number[] = [], peer: number[] = [];
  await search("start");
  for (const { question } of conversations.flatMap((one) => one.questions).filter((_, at) => at % 5 === 0)) {
    own.push(await timeMs(async () => assert.equal((await search(question)).length, 10)));
    peer.push(await timeMs(() => peerSearch(question)));
  }
  await server.stop();
  const slow = (times: number[]) => times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)];
  return Object.entries({ median, "95th percentile": slow }).map(([name, pick]) => ({
    name: `A question to 100,000 memories, ${name}`,
    unit: "ms",
    holdall: pick(own),
    peers: { [PEER]: pick(peer) },
    target: { atMost: 50 },
  }));
}

export default async function (bench: Bench): Promise<Figure[]> {
  const json = gunzipSync(Deno.readFileSync(dataPath("locomo/conversations.json.gz"))).toString();
  const { conversations }: { conversations: Conversation[] } = JSON.parse(json);
  return [
    await recallFigure(bench, conversations, false),
    await recallFigure(bench, conversations, true),
    await afterScan(bench, conversations[0]),
    ...await speedFigures(bench, conversations),
  ];
}
