// deno task bench [SUITE]…: measures the installed bundle beside its peers. Each file in suites/ is one suite.
import { join } from "node:path";
import { install } from "../install.ts";
import type { Figure, Suite } from "./harness.ts";

const round = (value: number) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });

function row({ name, unit, holdall, peers = {}, target }: Figure): string {
  const beside = Object.entries(peers).map(([peer, value]) => `${peer} ${round(value)}`).join(", ");
  let verdict = "";
  if (target) {
    const { peer, atMost = Infinity, atLeast = -Infinity } = target;
    const value = peer ? holdall / peers[peer] : holdall;
    const bound = atMost < Infinity ? `at most ${atMost}` : `at least ${atLeast}`;
    const outcome = value <= atMost && value >= atLeast ? "met" : "MISSED";
    verdict = peer ? `${round(value)} × ${peer}, ${bound}: ${outcome}` : `${bound}: ${outcome}`;
  }
  return `| ${unit ? `${name}, ${unit}` : name} | ${round(holdall)} | ${beside} | ${verdict} |`;
}

const all = [...Deno.readDirSync(new URL("suites", import.meta.url))].map(({ name }) => name.slice(0, -3)).sort();
const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "holdall-bench-" }));
try {
  const holdall = await install(join(folder, "install"));
  for (const name of Deno.args.length ? Deno.args : all) {
    const suite: Suite = (await import(`./suites/${name}.ts`)).default;
    const scratch = Deno.makeTempDirSync({ dir: folder });
    console.log(`\n## ${name}\n`);
    // One suite's failure must not cost a long run the others.
    const figures = await suite({ holdall, scratch }).catch((error) => (console.error(error), Deno.exitCode = 1, []));
    console.log(["| | Holdall | Peers | Target |", "| --- | --- | --- | --- |", ...figures.map(row)].join("\n"));
    Deno.removeSync(scratch, { recursive: true });
  }
} finally {
  Deno.removeSync(folder, { recursive: true });
}
