import { cpSync } from "node:fs";
import { join } from "node:path";
import { npmPackage } from "../harness.ts";

export const CORPORA = { rxjs: "7.8.2", zod: "4.6.7", effect: "3.22.6" };

/** Copies the `src` folder of each package into a folder of its name. */
export async function layCorpora(folder: string, names = Object.keys(CORPORA)): Promise<string> {
  for (const [name, version] of Object.entries(CORPORA).filter(([name]) => names.includes(name))) {
    cpSync(join(await npmPackage(`${name}@${version}`), "src"), join(folder, name), { recursive: true });
  }
  return Deno.realPathSync(folder);
}
