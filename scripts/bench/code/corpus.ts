import { cpSync, mkdirSync } from "node:fs";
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

/** Unpacks Debian's rich, at the version that the reference data was made from, and gives the folder that holds it. */
export async function richSource(folder: string): Promise<string> {
  mkdirSync(folder, { recursive: true });
  await exec(["apt-get", "download", "python3-rich=13.3.1-1"], { cwd: folder });
  await exec(["dpkg", "-x", "python3-rich_13.3.1-1_all.deb", "."], { cwd: folder });
  return join(folder, "usr/lib/python3/dist-packages");
}
