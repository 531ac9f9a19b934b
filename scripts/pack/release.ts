// Completes a folder of release files with server.json and SHA256SUMS. The release workflow runs it with the folder.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../src/cli/doctor/checksums.ts";
import { VERSION } from "../../src/core/version.ts";
import { programName, TARGETS } from "../lib/targets.ts";
import { repository, serverEntry, writeJson } from "./identity.ts";

const SUMS = "SHA256SUMS";

export function completeRelease(folder: string, repo: string): void {
  const bundles = TARGETS.map((target) => `holdall-${target}.mcpb`);
  const binaries = TARGETS.map((target) => programName(`holdall-${target}`, target));
  const missing = [...binaries, ...bundles, `holdall-${VERSION}.tgz`, "holdall-bundle.tar.gz"]
    .filter((name) => !existsSync(join(folder, name)));
  if (missing.length) throw new Error(`The release lacks ${missing.join(", ")}`);

  const entry = serverEntry(repo);
  const packages = bundles.map((name) => ({
    registryType: "mcpb",
    identifier: `${entry.repository.url}/releases/download/v${VERSION}/${name}`,
    version: VERSION,
    fileSha256: sha256(join(folder, name)),
    transport: { type: "stdio" },
  }));
  writeJson(folder, "server.json", { ...entry, packages: [...entry.packages, ...packages] });
  const names = readdirSync(folder).filter((name) => name !== SUMS).sort();
  Deno.writeTextFileSync(join(folder, SUMS), names.map((name) => `${sha256(join(folder, name))}  ${name}\n`).join(""));
}

if (import.meta.main) {
  const repo = repository();
  if (!repo) throw new Error("Set GITHUB_REPOSITORY to the owner/name that the release is published under");
  completeRelease(Deno.args[0], repo);
}
