import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exec, PROJECT } from "../lib/project.ts";

/** One measured row. `ratio` is Holdall's figure over the peer's. */
export interface Figure {
  name: string;
  unit: string;
  holdall: number;
  peers?: Record<string, number>;
  /** A bound on the ratio to `peer` or, without one, on the figure itself. */
  target?: { peer?: string; atMost?: number; atLeast?: number };
}

export interface Bench {
  /** The installed launcher. */
  holdall: string;
  /** An empty folder, removed afterwards. */
  scratch: string;
}

export type Suite = (bench: Bench) => Promise<Figure[]>;

/** Peers stay outside the checkout, and are kept between runs. */
const PEERS = Deno.env.get("BENCH_PEERS") ?? join(tmpdir(), "holdall-peers");

/** A public data set, which is never part of the project. */
export function dataPath(name: string): string {
  const path = join(Deno.env.get("BENCH_DATA") ?? join(PROJECT, "..", "shared", "data"), name);
  if (!existsSync(path)) throw new Error(`${path} is missing. Set BENCH_DATA to the folder that holds ${name}`);
  return path;
}

/** Installs a program from conda-forge, and gives its path. */
export async function condaProgram(spec: string, program: string): Promise<string> {
  const prefix = join(PEERS, `conda-${spec.replace(/\W/g, "-")}`);
  const path = join(prefix, "bin", program);
  if (!existsSync(path)) await exec(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", spec]);
  return path;
}

/** Several peers need Node 22 or later. */
export function modernNode(): Promise<string> {
  return condaProgram("nodejs=24", "node");
}

/** Installs `name@version` from npm, and gives the package's folder. */
export async function npmPackage(spec: string): Promise<string> {
  return join(await npmPackages(spec, [spec]), "node_modules", spec.slice(0, spec.lastIndexOf("@")));
}

/** Installs several packages together, and gives the folder that holds their node_modules. */
export async function npmPackages(name: string, specs: string[]): Promise<string> {
  const prefix = join(PEERS, name.replace(/\W/g, "-"));
  const done = join(prefix, "installed");
  if (!existsSync(done)) {
    mkdirSync(prefix, { recursive: true });
    const bin = join(await modernNode(), "..");
    // Native add-ons must be built for the Node that will run them.
    const env = { PATH: `${bin}:${Deno.env.get("PATH")}`, npm_config_nodedir: join(bin, "..") };
    await exec([join(bin, "npm"), "install", "--prefix", prefix, ...specs], { env });
    Deno.writeTextFileSync(done, "");
  }
  return prefix;
}

export async function timeMs(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function medianMs(times: number, work: (round: number) => unknown): Promise<number> {
  const samples = [];
  for (let round = 0; round < times; round++) samples.push(await timeMs(() => work(round)));
  return median(samples);
}
