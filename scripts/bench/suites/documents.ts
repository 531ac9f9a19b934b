// How well, and at what cost, PDFs become Markdown, beside liteparse. Holdall's CPU time includes its cell's start and
// the protocol, while the library is called directly.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { cpuUsage } from "node:process";
import { pathToFileURL } from "node:url";
import { lines, pdf, rows, rule } from "../../lib/pdf_files.ts";
import { Server } from "../../lib/bare_client.ts";
import { cpuSeconds, descendants, peakMemoryMb } from "../../lib/processes.ts";
import { type Bench, dataPath, type Figure, medianMs, npmPackage } from "../harness.ts";
import { mean, score, type Truth } from "../pdf_scores.ts";

const TARGETS = { order: 0.985, sentences: 0.92, tables: 0.79 };

async function liteparse(): Promise<(path: string) => Promise<string>> {
  const folder = join(await npmPackage("@llamaindex/liteparse-wasm@2.14.7"), "pkg");
  const { initSync, LiteParse } = await import(pathToFileURL(join(folder, "liteparse_wasm.js")).href);
  initSync({ module: Deno.readFileSync(join(folder, "liteparse_wasm_bg.wasm")) });
  const parser = new LiteParse({
    ocrEnabled: false,
    outputFormat: "markdown",
    keepHeadersFooters: true,
    imageMode: "off",
    quiet: true,
  });
  return async (path) =>
    (await parser.parse(Deno.readFileSync(path))).pages.map(({ markdown }: { markdown: string }) => markdown).join(
      "\n\n",
    );
}

/** Each page has two columns of text and a table. */
function report(pageCount: number): Uint8Array {
  return pdf(Array.from({ length: pageCount }, (_, page) => {
    const column = (x: number) =>
      lines(
        x,
        60,
        Array.from({ length: 40 }, (_, n) => `the gauge of valve ${page}-${x + n} settles after a wait of some time`),
      );
    const table = Array.from({ length: 8 }, (_, n) => [`Valve ${n}`, `${page + n}.50`, `${n * 7}`, `${page}`]);
    return column(40) + column(320) + rows([40, 200, 320, 440], 580, table) +
      [565, 585, 730].map((y) => rule(40, y, 560, y)).join("");
  }));
}

export default async function ({ holdall, scratch }: Bench): Promise<Figure[]> {
  const folder = dataPath("documents"), figures: Figure[] = [];
  const paths = readdirSync(folder).filter((name) => name.endsWith(".pdf")).map((name) => join(folder, name));
  const ours: string[] = [], theirs: string[] = [];
  let server = await Server.start([holdall, "--root", folder], { cwd: scratch }), pages = 0, ourMs: number;
  try {
    const cpuMs = () =>
      1000 * [server.child.pid!, ...descendants(server.child.pid!)].reduce((sum, pid) => sum + cpuSeconds(pid), 0);
    const before = cpuMs();
    for (const path of paths) {
      const { text, pageCount } = await server.value("document_read", { path, maxChars: 1_000_000 });
      ours.push(text);
      pages += pageCount;
    }
    ourMs = cpuMs() - before;
  } finally {
    await server.stop();
  }
  const parse = await liteparse(), started = cpuUsage();
  for (const path of paths) theirs.push(await parse(path));
  const { user, system } = cpuUsage(started);

  const truths = paths.map((path): Truth => JSON.parse(Deno.readTextFileSync(path.replace(/pdf$/, "json"))));
  const [ourScores, theirScores] = [ours, theirs].map((texts) => texts.map((text, at) => score(truths[at], text)));
  for (const [measure, atLeast] of Object.entries(TARGETS)) {
    const [holdall, liteparse] = [ourScores, theirScores].map((all) => mean(all.flatMap((row) => row[measure] ?? [])));
    figures.push({ name: `PDFs, ${measure}`, unit: "score", holdall, peers: { liteparse }, target: { atLeast } });
  }
  const peers = { liteparse: (user + system) / 1000 / pages };
  figures.push({ name: "CPU a page", unit: "ms", holdall: ourMs / pages, peers, target: { atMost: 30 } });

  Deno.writeFileSync(join(scratch, "report.pdf"), report(500));
  server = await Server.start([holdall, "--root", scratch], { cwd: scratch });
  try {
    const read = (more = {}) => server.value("document_read", { path: "report.pdf", ...more });
    figures.push(
      {
        name: "A 500-page PDF, peak",
        unit: "MB",
        holdall: await peakMemoryMb(server.child.pid!, read),
        target: { atMost: 500 },
      },
      { name: "Then one page of it", unit: "ms", holdall: await medianMs(9, (n) => read({ pages: `${300 + n}` })) },
      { name: "Then a find", unit: "ms", holdall: await medianMs(5, (n) => read({ find: `valve ${300 + n}-50` })) },
    );
  } finally {
    await server.stop();
  }
  return figures;
}
