// Chunking beside LangChain's splitter, and how chunking and ranking scale. The functions are called in this process:
// the peer is a library, and a million posts do not fit in one message.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { chunkSpans } from "../../../src/modules/documents/text/chunker.ts";
import { CHARS, type Measure } from "../../../src/modules/documents/text/measure.ts";
import { TOKENS } from "../../../src/modules/documents/text/tokens.ts";
import { type Post, rankHotspots } from "../../../src/modules/utilities/travel.ts";
import { dataPath, type Figure, median, npmPackage, timeMs } from "../harness.ts";

const ROUNDS = 15;
const SIZE = 500;
const OVERLAP = 50;
const PEER = "LangChain";
const SENTENCE_END = /[。！？!?…][”’"'」』）)》】]*$/;

function trueTexts(set: string): string[] {
  const lines = gunzipSync(Deno.readFileSync(dataPath(`web/${set}.jsonl.gz`))).toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line).truth);
}

function chunk(text: string, measure: Measure = CHARS): string[] {
  const spans = chunkSpans(text, { size: SIZE, overlap: OVERLAP, measure });
  return Array.from(spans, ({ start, end }) => text.slice(start, end));
}

/** Median times. The two take turns, so that a busy moment costs both alike. */
async function race(one: () => unknown, other: () => unknown, rounds = ROUNDS): Promise<[number, number]> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    times[0].push(await timeMs(one));
    times[1].push(await timeMs(other));
  }
  return [median(times[0]), median(times[1])];
}

/** Ten runs on the small input last about as long as one on the large, so noise weighs on both alike. */
async function growth<T>(
  name: string,
  small: T,
  large: T,
  work: (input: T) => unknown,
  rounds?: number,
): Promise<Figure> {
  const tenSmall = () => Array.from({ length: 10 }, () => void work(small));
  const [ten, one] = await race(tenSmall, () => work(large), rounds);
  return { name, unit: "× the time", holdall: 10 * one / ten, target: { atMost: 14 } };
}

/** A text's last chunk ends where the text does, which is no cut. */
function percentAtSentenceEnd(chunked: string[][]): number {
  const cuts = chunked.flatMap((chunks) => chunks.slice(0, -1));
  return 100 * cuts.filter((piece) => SENTENCE_END.test(piece)).length / cuts.length;
}

function posts(count: number): Post[] {
  return Array.from({ length: count }, (_, n) => ({
    locationId: `place-${n * 7919 % 1000}`,
    rating: 1 + n % 5,
    votes: n % 11,
    advantages: [`tag-${n % 37}`, `tag-${n % 13}`],
  }));
}

export default async function (): Promise<Figure[]> {
  const peerFolder = await npmPackage("@langchain/textsplitters@1.0.2");
  const { RecursiveCharacterTextSplitter } = createRequire(join(peerFolder, "package.json"))("./dist/index.cjs");
  const splitter = new RecursiveCharacterTextSplitter({ chunkSize: SIZE, chunkOverlap: OVERLAP });
  const peerChunks = (texts: string[]): Promise<string[][]> => Promise.all(texts.map((one) => splitter.splitText(one)));

  const texts = ["news", "chinese", "docs", "lists"].flatMap(trueTexts);
  const [holdall, peer] = await race(() => texts.map((text) => chunk(text)), () => peerChunks(texts));
  const joined = texts.join("\n\n");
  const tenfold = Array(10).fill(joined).join("\n\n");
  const unspaced = trueTexts("chinese").map((text) => text.replace(/\s/g, ""));

  const places = Array.from({ length: 1000 }, (_, n) => ({ id: `place-${n}`, name: `Place ${n}` }));
  const rank = (all: Post[]) => assert.equal(rankHotspots(places, all).unmatchedPosts, 0);
  return [
    {
      name: `Chunk ${texts.length} texts by characters`,
      unit: "ms",
      holdall,
      peers: { [PEER]: peer },
      target: { peer: PEER, atMost: 1 },
    },
    await growth("Ten times the text, by characters", joined, tenfold, chunk),
    await growth("Ten times the text, by tokens", joined, tenfold, (text) => chunk(text, TOKENS), 3),
    {
      name: "Cuts at a sentence end, in Chinese without whitespace",
      unit: "%",
      holdall: percentAtSentenceEnd(unspaced.map((text) => chunk(text))),
      peers: { [PEER]: percentAtSentenceEnd(await peerChunks(unspaced)) },
      target: { atLeast: 95 },
    },
    await growth("Rank 1 M posts, over 100,000", posts(100_000), posts(1_000_000), rank, 7),
  ];
}
