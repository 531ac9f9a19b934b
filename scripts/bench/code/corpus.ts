import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { exec } from "../../lib/project.ts";
import { npmPackage } from "../harness.ts";

export const CORPORA = { rxjs: "7.8.2", zod: "4.6.7", effect: "3.22.6" };

/** Copies the `src` folder of each package into a folder of its name. */
export async function layCorpora(folder: string, names = Object.keys(CORPORA)): Promise<string> {
  for (const [name, version] of Object.entries(CORPORA).filter(([name]) => names.includes(name))) {
    cpSync(join(await npmPackage(`${name}@${version}`), "src"), join(folder, name), { recursive: true });
  }
  return Deno.realPathSync(folder);
}

/** Unpacks Debian's `name=version` into an empty folder, and gives the path of `root` in it. */
export async function debianSource(folder: string, { spec, root }: { spec: string; root: string }): Promise<string> {
  mkdirSync(folder, { recursive: true });
  await exec(["apt-get", "download", spec], { cwd: folder });
  await exec(["dpkg", "-x", readdirSync(folder)[0], "."], { cwd: folder });
  return join(folder, root);
}

/** The version of rich that the reference data was made from. */
export const RICH = { spec: "python3-rich=13.3.1-1", root: "usr/lib/python3/dist-packages" };

export const richSource = (folder: string): Promise<string> => debianSource(folder, RICH);
