// An object literal that no type is expected of can still be passed for one later, and must then have its keys.
import type { FileMention } from "./index/records.ts";
import type { Kinship } from "./lookalikes.ts";

/** Joins a member to such keys of its name, in the files that declare it, use it or import its file. */
export function looseKeys(id: string, family: Set<string>, mentions: FileMention[], importers: string[]): Kinship[] {
  const isOfFamily = ({ declares, targets }: FileMention) => [declares!, ...targets].some((one) => family.has(one));
  const files = new Set([...importers, ...mentions.filter(isOfFamily).map(({ file }) => file)]);
  return mentions
    .filter(({ file, literal, declares, targets }) =>
      literal && files.has(file) && targets.every((one) => one === declares)
    )
    .map(({ declares }) => ({ declares, targets: [id] }));
}
