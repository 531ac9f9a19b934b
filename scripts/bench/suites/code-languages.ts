// Judges Python, Go and Rust on real packages: references against language servers' stored answers, a cold scan against
// codegraph's, and renames by each package's compiler or tests. BENCH_SEED picks the symbols to rename.
import { join } from "node:path";
import { Server } from "../../lib/bare_client.ts";
import { exec } from "../../lib/project.ts";
import { codegraph } from "../code/codegraph.ts";
import { debianSource, RICH } from "../code/corpus.ts";
import { applySample } from "../code/sampled_renames.ts";
import { type Bench, condaProgram, dataPath, type Figure, timeMs } from "../harness.ts";

const SEED = Number(Deno.env.get("BENCH_SEED") ?? 1);
const RENAMES = 150;

/** Those that pass on any recent Python, need no other package, and print no class's name. */
const NETWORKX_TESTS = [
  "classes/tests/test_multidigraph.py",
  "algorithms/traversal",
  "algorithms/shortest_paths",
].map((path) => `networkx/${path}`);

const SCORED = {
  rich: {
    ...RICH,
    methods: { precision: 0.92, recall: 0.98, exactRecall: 0.9, graphRecall: 0.97 },
  },
  "go-git": {
    spec: "golang-github-go-git-go-git-dev=5.4.2-3",
    root: "usr/share/gocode/src/github.com/go-git/go-git",
    methods: { precision: 0.7, recall: 0.95, exactRecall: 0.85, graphRecall: 0.97 },
  },
};

/** Packages that need no others, each with the command that fails if a rename broke it. */
const RENAMED = {
  networkx: {
    spec: "python3-networkx=2.8.8-1",
    root: "usr/lib/python3/dist-packages",
    check:
      async () => [join(await condaProgram("pytest", "pytest"), "../python"), "-m", "pytest", "-q", ...NETWORKX_TESTS],
  },
  goldmark: {
    spec: "golang-github-yuin-goldmark-dev=1.5.4-1",
    root: "usr/share/gocode/src/github.com/yuin/goldmark",
    // It type-checks the tests too.
    check: async () => [await condaProgram("go-nocgo", "go"), "vet", "-atomic", "./..."],
  },
  "regex-syntax": {
    spec: "librust-regex-syntax-dev=0.6.27-1",
    root: "usr/share/cargo/registry/regex-syntax-0.6.27",
    check: () => Promise.resolve(["cargo", "check", "--quiet", "--offline", "--profile", "test"]),
  },
};

async function scores({ holdall }: Bench, name: keyof typeof SCORED, folder: string): Promise<Figure[]> {
  const truth = dataPath(`references/${name}.json`), scorer = dataPath("../tools/score-locations.ts");
  const output = await exec([Deno.execPath(), "run", "-A", "--no-config", scorer, holdall, folder, truth]);
  return output.trim().split("\n").map((line) => JSON.parse(line)).flatMap((score) =>
    Object.entries(score.group === "methods" ? SCORED[name].methods : { precision: 1, recall: 1 }).map((
      [key, least],
    ) => ({
      name: `${name}: ${key.replace("Recall", " recall")} for ${score.group}`,
      unit: "%",
      holdall: score[key] * 100,
      target: { atLeast: least * 100 },
    }))
  );
}

const serve = ({ holdall }: Bench, folder: string) =>
  Server.start([holdall, "--root", folder, "--data-dir", `${folder}-data`, "--timeout", "300"]);

async function coldScan(bench: Bench, name: string, folder: string): Promise<Figure> {
  let server!: Server;
  const holdall = await timeMs(async () => (server = await serve(bench, folder)).value("scanner_scan", {}, 300_000));
  await server.stop();
  const { cold } = await (await codegraph(bench.scratch)).index(folder);
  return {
    name: `${name}: cold scan`,
    unit: "ms",
    holdall,
    peers: { codegraph: cold },
    target: { peer: "codegraph", atMost: 0.8 },
  };
}

async function renames(bench: Bench, name: string, folder: string, [program, ...args]: string[]): Promise<Figure[]> {
  const env = { CGO_ENABLED: "0", PYTHONDONTWRITEBYTECODE: "1", CARGO_TARGET_DIR: `${folder}-target` };
  const check = () => exec([program, ...args], { cwd: folder, env });
  await check();
  const server = await serve(bench, folder), { applied, doubted } = await applySample(server, folder, RENAMES, SEED);
  await server.stop();
  const broken = await check().then(() => 0, (error) => (console.error(error.message.slice(0, 2000)), 1));
  return [
    {
      name: `${name}: renames with no guess, conflict or doubt`,
      unit: "%",
      holdall: applied.length / (applied.length + doubted) * 100,
    },
    {
      name: `${name}: failed checks after ${applied.length} of those`,
      unit: "",
      holdall: broken,
      target: { atMost: 0 },
    },
  ];
}

export default async function (bench: Bench): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const name of ["rich", "go-git"] as const) {
    const folder = await debianSource(join(bench.scratch, name), SCORED[name]);
    figures.push(...await scores(bench, name, folder), await coldScan(bench, name, folder));
  }
  for (const [name, one] of Object.entries(RENAMED)) {
    figures.push(...await renames(bench, name, await debianSource(join(bench.scratch, name), one), await one.check()));
  }
  return figures;
}
