// The licence texts of the npm packages that the bundle is made from.
import { existsSync, globSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { exec, PROJECT } from "./lib/project.ts";

export const NOTICES = "THIRD_PARTY_NOTICES.txt";

/** What `deno info --json` says of a package. */
interface Package {
  name: string;
  version: string;
  dependencies: string[];
  localPath: string;
}

const LEGAL_FILE = /^(licen[cs]e|copying|notice|third.?party)[\w-]*(\.(md|txt))?$/i;
const PREFACE = `Holdall's bundle holds code or data from the packages below, each under its own licence.
Where Holdall comes with the Deno runtime, that is Copyright the Deno authors, under the MIT licence. The licences of
Deno and of its parts are kept with its source: https://github.com/denoland/deno`;

export async function noticesFor(entries: string[]): Promise<string> {
  const used = (await Promise.all(entries.map(packagesOf))).flat();
  const distinct = new Map(used.map((one) => [`${one.name} ${one.version}`, one.localPath]));
  const sections = [...distinct].sort().map(([title, folder]) => `${title}\n\n${legalText(title, folder)}`);
  return [PREFACE, ...sections].join(`\n\n${"=".repeat(80)}\n`) + "\n";
}

/** The packages that an entry imports and all that they depend on, which is a few more than the bundler keeps. */
async function packagesOf(entry: string): Promise<Package[]> {
  const info: { modules: { npmPackage?: string }[]; npmPackages: Record<string, Package> } = JSON.parse(
    await exec([Deno.execPath(), "info", "--json", entry], { cwd: PROJECT }),
  );
  const holdsCode = (id: string) => !id.startsWith("@types/");
  const ids = new Set(info.modules.flatMap(({ npmPackage }) => npmPackage ?? []).filter(holdsCode));
  for (const id of ids) info.npmPackages[id].dependencies.filter(holdsCode).forEach((next) => ids.add(next));
  // An optional package for another system is listed, but was never fetched.
  return [...ids].map((id) => info.npmPackages[id]).filter(({ localPath }) => localPath && existsSync(localPath));
}

function legalText(title: string, folder: string): string {
  const read = (name: string) => Deno.readTextFileSync(join(folder, name)).trim();
  // Data, such as a font, may have a licence of its own.
  const files = globSync(["*", "*/*", "*/licenses/*"], { cwd: folder })
    .filter((name) => name.split(sep).some((part) => LEGAL_FILE.test(part)) && statSync(join(folder, name)).isFile());
  if (files.length) return [...new Set(files.sort().map(read))].join("\n\n");
  const { license, author } = JSON.parse(read("package.json"));
  if (!license) throw new Error(`${title} names no licence, so it cannot be shipped`);
  return `Licence: ${license}. Author: ${author?.name ?? author ?? "not named"}. The package has no licence file.`;
}
