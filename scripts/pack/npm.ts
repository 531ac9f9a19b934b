import { cpSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../src/core/version.ts";
import { BUNDLE_ARGUMENTS } from "../../src/sandbox/self.ts";
import { exec, PROJECT } from "../lib/project.ts";
import { repositoryField, serverEntry, writeJson } from "./identity.ts";

/** Lays the package out in `staging`, and returns the path of its tarball in `folder`. */
export async function packNpm(bundle: string, staging: string, folder: string): Promise<string> {
  cpSync(bundle, join(staging, "bundle"), { recursive: true });
  for (const name of ["README.md", "LICENSE"]) cpSync(join(PROJECT, name), join(staging, name));
  cpSync(join(import.meta.dirname!, "launcher.cjs"), join(staging, "launcher.cjs"));
  const { name, description } = serverEntry();
  writeJson(staging, "package.json", {
    name: "holdall",
    version: VERSION,
    description,
    keywords: ["mcp", "modelcontextprotocol", "sqlite", "deno"],
    license: "MIT",
    ...repositoryField(),
    mcpName: name,
    type: "module",
    // The library runs on Deno.
    exports: "./bundle/mod.js",
    bin: { holdall: "launcher.cjs" },
    engines: { node: ">=18" },
    // The very version that built and tested this bundle.
    dependencies: { deno: Deno.version.deno },
    holdall: { denoArguments: BUNDLE_ARGUMENTS },
  });
  await exec(["npm", "pack", "--silent", "--pack-destination", folder], { cwd: staging });
  return join(folder, `holdall-${VERSION}.tgz`);
}
