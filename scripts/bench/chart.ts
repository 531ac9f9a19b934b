// deno run -A scripts/bench/chart.ts: draws docs/benchmarks.svg from the tables in docs/benchmarks.md.
import { join } from "node:path";
import { PROJECT } from "../lib/project.ts";

const [ROW, TOP, MIDDLE, PER_DOUBLING] = [22, 56, 640, 46];
const TIMED = /^\| (.+?),? (?:ms|s) +\|.*\| ([\d.]+) × (.+?), at most [\d.]+: (met|MISSED)/gm;

const page = Deno.readTextFileSync(join(PROJECT, "docs", "benchmarks.md"));
const rows = [...page.matchAll(TIMED)].filter(([, , , peer]) => !/^(\d|cold)/i.test(peer));
const text = (x: number, y: number, anchor: string, words: string) =>
  `<text x="${x.toFixed(0)}" y="${y}" text-anchor="${anchor}">${words.replace(/[<&`]/g, "")}</text>`;

const bars = rows.flatMap(([, name, ratio, peer, outcome], at) => {
  const y = TOP + at * ROW, end = MIDDLE + Math.log2(Number(ratio)) * PER_DOUBLING, faster = end < MIDDLE;
  const box = `x="${Math.min(end, MIDDLE).toFixed(0)}" y="${y}" width="${
    Math.abs(end - MIDDLE).toFixed(0)
  }" height="14"`;
  return [
    text(8, y + 12, "start", `${name} (${peer})`),
    `<rect ${box} fill="${outcome === "met" ? "#2f7ab8" : "#d9822b"}"/>`,
    text(end + (faster ? -4 : 4), y + 12, faster ? "end" : "start", `${ratio} ×`),
  ];
});
const height = TOP + rows.length * ROW + 8;
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" width="780" height="${height}" font-family="sans-serif" font-size="12">`,
  `<rect width="780" height="${height}" fill="white"/>`,
  text(8, 20, "start", "Holdall's time over its peer's, on a log scale. Orange bars miss their target."),
  text(MIDDLE - 8, 44, "end", "Holdall is faster"),
  text(MIDDLE + 8, 44, "start", "The peer is faster"),
  ...bars,
  `<path d="M${MIDDLE} 32V${height - 6}" stroke="black"/>`,
  "</svg>\n",
];
Deno.writeTextFileSync(join(PROJECT, "docs", "benchmarks.svg"), svg.join("\n"));
