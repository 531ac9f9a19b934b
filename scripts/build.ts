// deno task build: bundles Holdall into dist/bundle, which runs with no other file and no download.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { writeChecksums } from "../src/cli/doctor/checksums.ts";
import { LISTING_FILE } from "../src/modules/listing.ts";
import { relink, SDK_SHIMS } from "./build_links.ts";
import { listing } from "./build_listing.ts";
import { NOTICES, noticesFor } from "./build_notices.ts";
import { BUNDLE, exec, PROJECT } from "./lib/project.ts";

const ENTRIES = ["src/main.ts", "src/worker.ts", "src/mod.ts", "src/sdk_shims.ts"];

export async function build(folder = BUNDLE): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  // Splitting keeps each module's libraries out of start-up.
  const flags = [
    "--quiet",
    "--code-splitting",
    "--external",
    "source-map-support",
    "--external",
    SDK_SHIMS,
  ];
  await exec([Deno.execPath(), "bundle", ...flags, "--outdir", folder, ...ENTRIES], { cwd: PROJECT });
  await minify(folder);
  relink(folder);
  Deno.writeTextFileSync(join(folder, LISTING_FILE), JSON.stringify(await listing()));
  Deno.copyFileSync(join(PROJECT, "LICENSE"), join(folder, "LICENSE"));
  Deno.writeTextFileSync(join(folder, NOTICES), await noticesFor(ENTRIES));
  writeChecksums(folder);
}

/** `deno bundle --minify` would rewrite syntax too, and so drop a `using` whose variable is read once. */
async function minify(folder: string): Promise<void> {
  await Promise.all([...Deno.readDirSync(folder)].map(async ({ name }) => {
    const path = join(folder, name), code = await Deno.readTextFile(path);
    // A font or a grammar is one long string, which takes seconds to go through and gains nothing.
    if (code.length > 1000 * code.split("\n").length) return;
    const how = { format: "esm", minifyWhitespace: true, minifyIdentifiers: true } as const;
    await Deno.writeTextFile(path, (await esbuild.transform(code, how)).code);
  }));
  await esbuild.stop();
}

if (import.meta.main) {
  await build();
  console.log(`Built ${BUNDLE}`);
}
