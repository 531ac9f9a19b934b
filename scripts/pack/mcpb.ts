// An MCP bundle for this machine's system: a zip of Deno, Holdall's bundle and a manifest of its settings.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../src/core/version.ts";
import { BUNDLE_ARGUMENTS } from "../../src/sandbox/self.ts";
import { DENO } from "../lib/targets.ts";
import { exec, PROJECT } from "../lib/project.ts";
import { repositoryField, serverEntry, writeJson } from "./identity.ts";

/** The format's own command. */
export const MCPB = [
  Deno.execPath(),
  "run",
  "--quiet",
  "-A",
  "--config",
  join(PROJECT, "deno.json"),
  "@anthropic-ai/mcpb",
];

const SETTINGS = {
  folders: {
    type: "directory",
    title: "Folders to read",
    description: "Databases, spreadsheets and code that tools may read. Nothing else is readable.",
    multiple: true,
    default: [],
  },
  database: {
    type: "file",
    title: "One database",
    description: "Serve this database and no other. Leave it empty to use any in the folders above.",
    default: "",
  },
  writable: {
    type: "directory",
    title: "Folders to change",
    description: "Tools may change databases and export files here. Leave it empty to keep your files read-only.",
    multiple: true,
    default: [],
  },
  web: {
    type: "string",
    title: "Web guard",
    description: '"guarded": once your data was read, a new URL needs your yes. "open": any public URL is fetched.',
    default: "guarded",
  },
};

/** A host spreads a list over several arguments, or none, so each list follows a flag with an empty value. */
const OPTIONS = [
  "--db=${user_config.database}",
  "--web=${user_config.web}",
  "--root=",
  "${user_config.folders}",
  "--writable=",
  "${user_config.writable}",
];

export function manifest(os: string = Deno.build.os) {
  return {
    manifest_version: "0.3",
    name: "holdall",
    display_name: "Holdall",
    version: VERSION,
    description: serverEntry().description,
    author: { name: "The Holdall authors" },
    license: "MIT",
    ...repositoryField(),
    server: {
      type: "binary",
      entry_point: `server/${DENO}`,
      mcp_config: {
        // Hosts add .exe on Windows.
        command: "${__dirname}/server/deno",
        args: [...BUNDLE_ARGUMENTS, "${__dirname}/server/main.js", ...OPTIONS],
        env: { DENO_NO_UPDATE_CHECK: "1" },
      },
    },
    tools_generated: true,
    compatibility: { platforms: [os === "windows" ? "win32" : os] },
    user_config: SETTINGS,
  };
}

/** Lays the files out in `staging`, and returns the path of the .mcpb file in `folder`. */
export async function packMcpb(bundle: string, staging: string, folder: string): Promise<string> {
  cpSync(bundle, join(staging, "server"), { recursive: true });
  Deno.copyFileSync(Deno.execPath(), join(staging, "server", DENO));
  writeJson(staging, "manifest.json", manifest());
  const file = join(folder, `holdall-${Deno.build.target}.mcpb`);
  // It validates the manifest first.
  await exec([...MCPB, "pack", staging, file]);
  return file;
}
