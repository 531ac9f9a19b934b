// deno task compile [--target TARGET|all]…: standalone binaries, by default for this machine.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { PERMISSION_FLAGS, RUNTIME_FLAGS } from "../src/sandbox/self.ts";
import { build } from "./build.ts";
import { BUNDLE, exec, PROJECT } from "./lib/project.ts";
import { programName, TARGETS } from "./lib/targets.ts";

/** Returns the binary's path. Deno downloads the target's runtime, unless DENORT_BIN names one. */
export async function compile(bundle: string, target: string, folder: string, env = {}): Promise<string> {
  const binary = join(folder, programName(`holdall-${target}`, target));
  // A binary would keep its code cache in the temp folder, where another user could plant one.
  const flags = ["--quiet", "--no-config", "--no-check", "--no-code-cache", ...RUNTIME_FLAGS, ...PERMISSION_FLAGS];
  // No import leads to worker.js or to the checksums, so the whole folder is embedded.
  const inputs = ["--include", ".", "main.js"];
  await exec([Deno.execPath(), "compile", ...flags, "--target", target, "--output", binary, ...inputs], {
    cwd: bundle,
    env,
  });
  return binary;
}

if (import.meta.main) {
  const { values } = parseArgs({ args: Deno.args, options: { target: { type: "string", multiple: true } } });
  const targets = (values.target ?? [Deno.build.target]).flatMap((target) => target === "all" ? TARGETS : [target]);
  const unknown = targets.find((target) => !TARGETS.includes(target));
  if (unknown) {
    console.error(`Unknown target "${unknown}". Name all, or any of:\n${TARGETS.join("\n")}`);
    Deno.exit(2);
  }
  await build();
  for (const target of targets) console.log(`Compiled ${await compile(BUNDLE, target, join(PROJECT, "dist"))}`);
}
