// The list of a bundle's files, which the build writes and doctor compares.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";

const CHECKSUMS = "checksums.json";

export function sha256(file: string): string {
  return createHash("sha256").update(Deno.readFileSync(file)).digest("hex");
}

export function writeChecksums(folder: string): void {
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  const sums = Object.fromEntries(names.map((name) => [name, sha256(join(folder, name))]));
  Deno.writeTextFileSync(join(folder, CHECKSUMS), JSON.stringify(sums, null, 2) + "\n");
}

/** A line for each file that is not as it was built. */
export function damagedFiles(folder: string): string[] {
  if (!existsSync(join(folder, CHECKSUMS))) return [`${CHECKSUMS} is missing`];
  const sums: Record<string, string> = JSON.parse(Deno.readTextFileSync(join(folder, CHECKSUMS)));
  return Object.entries(sums).flatMap(([name, sum]) => {
    const file = join(folder, name);
    return !existsSync(file) ? [`${name} is missing`] : sha256(file) !== sum ? [`${name} has changed`] : [];
  });
}
