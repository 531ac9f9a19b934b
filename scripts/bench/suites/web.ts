// The main text of public pages, beside Readability and defuddle. Holdall's times include the download from loopback
// and the protocol, while the libraries are called directly. They take turns on each page.
import { gunzipSync } from "node:zlib";
import { Readability } from "@mozilla/readability";
import { Defuddle } from "defuddle/node";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { parseHTML } from "linkedom";
import { type Json, Server } from "../../lib/bare_client.ts";
import { type Bench, dataPath, type Figure, median, timeMs } from "../harness.ts";

type Page = Record<"html" | "truth", string>;
type Score = Record<"precision" | "recall", number>;

const WORDS = /[\p{L}\p{N}_]+/gu;
const HAN_OR_WORDS = /\p{Script=Han}|[[\p{L}\p{N}_]--\p{Script=Han}]+/gv;
const SETS = { news: WORDS, chinese: HAN_OR_WORDS, docs: WORDS, lists: WORDS };
const BLOCK_TAG = /<\/?(p|div|li|h\d|t[dhr]|br|pre|d[dt]|blockquote|section|article|fig\w+|header|footer)\b[^>]*>/gi;

const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);
const parse = (html: string): Json => (parseHTML(html) as Json).document;
const countTokens = (text: string) => encode(text, { disallowedSpecial: new Set() }).length;

/** Plain tag-stripping, which also turns the libraries' HTML into text. */
function stripTags(html: string): string {
  const bare = html.replace(/<(script|style)\b.*?<\/\1\s*>|<!--.*?-->/gis, "").replace(BLOCK_TAG, " ");
  return parse(`<html><body>${bare.replace(/<[^>]*>/g, "")}</body></html>`).body.textContent.replace(/\s+/g, " ");
}

/** How often each run of four tokens occurs. A shorter text is one run. */
function shingles(text: string, token: RegExp): Map<string, number> {
  const tokens = text.match(token) ?? [], counts = new Map<string, number>();
  for (let at = 0; at < Math.max(tokens.length - 3, Math.min(tokens.length, 1)); at++) {
    const shingle = tokens.slice(at, at + 4).join(" ");
    counts.set(shingle, (counts.get(shingle) ?? 0) + 1);
  }
  return counts;
}

function score(text: string, truth: string, token: RegExp): Score {
  const found = shingles(text, token), wanted = shingles(truth, token);
  const right = sum([...found].map(([shingle, count]) => Math.min(count, wanted.get(shingle) ?? 0)));
  return { precision: right / (sum(found.values()) || 1), recall: right / (sum(wanted.values()) || 1) };
}

/** Precision and recall are averaged over the pages first. */
function f1(scores: Score[]): number {
  const precision = sum(scores.map((one) => one.precision)), recall = sum(scores.map((one) => one.recall));
  return 2 * precision * recall / (precision + recall) / scores.length;
}

function manual(sections: number): string {
  const section = (n: number) =>
    `<section id="s${n}"><h2>Step ${n}</h2><p>${`Turn valve ${n} until the gauge settles, then wait. `.repeat(8)}
    See <a href="/valves/${n}">its page</a>.</p><ul><li>Open <code>v${n}</code><li>Close it</ul><pre>open(${n})</pre>
    <table><tr><th>Valve<th>Turns<tr><td>${n}<td>3</table></section>`;
  const body = Array.from({ length: sections }, (_, n) => section(n)).join("");
  return `<title>Valves</title><nav><a href="/">Home</a></nav><main>${body}</main>`;
}

export default async function ({ holdall, scratch }: Bench): Promise<Figure[]> {
  let served = "";
  await using site = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(served, { headers: { "content-type": "text/html; charset=utf-8" } }),
  );
  const host = `127.0.0.1:${site.addr.port}`, url = `http://${host}/page`;
  const server = await Server.start([holdall, "--allow-private", host], { cwd: scratch });
  const read = async (html: string, format = "text"): Promise<string> => {
    served = html;
    return (await server.value("webpage_extract", { url, format, maxChars: 1_000_000, refresh: true })).text;
  };
  const extractors: Record<string, (html: string) => string | Promise<string>> = {
    Holdall: read,
    Readability: (html) => new Readability(parse(html)).parse()?.content ?? "",
    defuddle: async (html) => (await Defuddle(parse(html), url, { useAsync: false })).content,
  };

  const figures: Figure[] = [], samples: { who: string; set: string; ms: number; score: Score }[] = [];
  const tokens = { text: 0, markdown: 0, stripped: 0 };
  const compare = (measure: (own: typeof samples) => number) => {
    const measured = Object.keys(extractors).map((name) => [name, measure(samples.filter(({ who }) => who === name))]);
    const { Holdall: holdall, ...peers } = Object.fromEntries(measured);
    return { holdall, peers };
  };
  try {
    for (const [set, token] of Object.entries(SETS)) {
      const lines = gunzipSync(Deno.readFileSync(dataPath(`web/${set}.jsonl.gz`))).toString().trim().split("\n");
      for (const { html, truth } of lines.map((line): Page => JSON.parse(line))) {
        for (const [who, extract] of Object.entries(extractors)) {
          let output = "";
          const ms = await timeMs(async () => output = await extract(html));
          samples.push({ who, set, ms, score: score(who === "Holdall" ? output : stripTags(output), truth, token) });
          if (who === "Holdall") tokens.text += countTokens(output);
        }
        tokens.markdown += countTokens(await read(html, "markdown"));
        tokens.stripped += countTokens(stripTags(html));
      }
      const { holdall, peers } = compare((own) => f1(own.filter((one) => one.set === set).map((one) => one.score)));
      const peer = peers.Readability > peers.defuddle ? "Readability" : "defuddle";
      figures.push({ name: `Main text, ${set}`, unit: "F1", holdall, peers, target: { peer, atLeast: 1 } });
    }
    const times = compare((own) => median(own.map(({ ms }) => ms)));
    figures.push({ name: "Median time a page", unit: "ms", ...times, target: { peer: "Readability", atMost: 3 } });

    const pages = samples.length / Object.keys(extractors).length;
    for (const format of ["text", "markdown"] as const) {
      const peers = { "Stripping tags": tokens.stripped / pages };
      figures.push({ name: `Mean reply as ${format}`, unit: "tokens", holdall: tokens[format] / pages, peers });
    }

    // The first pair is within the size that Readability is asked about, and the second beyond it.
    for (const sections of [60, 1_000]) {
      const small = manual(sections), large = manual(sections * 10), ratios = [];
      for (let round = 0; round < 5; round++) {
        ratios.push(await timeMs(() => read(large)) / await timeMs(() => read(small)));
      }
      const name = `A page ten times ${Math.round(small.length / 1000)} KB`;
      figures.push({ name, unit: "× the time", holdall: median(ratios), target: { atMost: 15 } });
    }
  } finally {
    await server.stop();
  }
  return figures;
}
