// What differs from one machine, or one form of Holdall, to the next.
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { NO_PACKAGES } from "../../plugins/load.ts";
import { absolutePath } from "../../sandbox/places.ts";
import type { Options } from "../options.ts";
import { Finding } from "./check.ts";
import type { Check, Lab } from "./lab.ts";

const OPENER = `export default { name: "opener", needs: { read: true }, tools: [{
  name: "open", description: "Open a path", input: { properties: { path: { type: "string" } } },
  run: ({ path }) => Deno.openSync(path).close(),
}] };`;

export function setupChecks({ root = [], db, writable = [] }: Options): [string, Check][] {
  const paths = [...root, ...db ? [db] : [], ...writable].map(absolutePath);
  return [
    ["a plug-in can import packages", checkPackages],
    ...paths.map((path): [string, Check] => [`a cell can open ${path}`, (lab) => checkPath(lab, path)]),
  ];
}

/** The scratch site stands in for the registry, so this shows that Deno asks, and downloads nothing. */
async function checkPackages(lab: Lab): Promise<string | void> {
  if (Deno.build.standalone) return NO_PACKAGES;
  const plugin = lab.write("../importer.js", 'import "npm:holdall-doctor";');
  await lab.spawn(["--plugin", plugin], { NPM_CONFIG_REGISTRY: lab.url("/registry/") }).ended;
  if (!lab.visits.includes("/registry/holdall-doctor")) throw new Error("Deno did not ask the registry");
}

async function checkPath(lab: Lab, path: string): Promise<string | void> {
  if (!existsSync(path)) return "it does not exist";
  const isFolder = statSync(path).isDirectory();
  const server = await lab.start(
    "--plugin",
    lab.write("../opener.js", OPENER),
    "--root",
    isFolder ? path : dirname(path),
  );
  const { failure } = await server.call("open", { path });
  // Only Deno's refusal has a hint. The system's own, as for a folder on Windows, comes after Deno's check.
  if (failure?.hint) throw new Finding(failure.message, failure.hint);
}
