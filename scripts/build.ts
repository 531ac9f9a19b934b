// deno task build: bundles Holdall into dist/bundle, which runs with no other file and no download.
import { rmSync } from "node:fs";
import { join } from "node:path";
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
    "--minify",
    "--code-splitting",
    "--external",
    "source-map-support",
    "--external",
    SDK_SHIMS,
  ];
  await exec([Deno.execPath(), "bundle", ...flags, "--outdir", folder, ...ENTRIES], { cwd: PROJECT });
  relink(folder);
  Deno.writeTextFileSync(join(folder, LISTING_FILE), JSON.stringify(await listing()));
  Deno.copyFileSync(join(PROJECT, "LICENSE"), join(folder, "LICENSE"));
  Deno.writeTextFileSync(join(folder, NOTICES), await noticesFor(ENTRIES));
  writeChecksums(folder);
}

if (import.meta.main) {
  await build();
  console.log(`Built ${BUNDLE}`);
}
