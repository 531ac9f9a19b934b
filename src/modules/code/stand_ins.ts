// In TypeScript a value can be passed for a type that it never names, and must then keep that type's names.
import { symbolId } from "./facts.ts";
import { type Flows, flowsOf } from "./index/check_step.ts";
import type { FileMention } from "./index/records.ts";
import type { Run } from "./index/run.ts";
import type { Kinship } from "./lookalikes.ts";
import type { CodeSymbol } from "./symbols.ts";

export interface StandIns extends Flows {
  /** The keys of object literals that no type is expected of, and that may be passed for the holder later. */
  looseKeys: Kinship[];
}

/** Joins a member to those of its name that it may stand for, or that may stand for it. */
export async function standIns(
  run: Run,
  { id, file, definition: { name, parent } }: CodeSymbol,
  family: Set<string>,
  mentions: FileMention[],
): Promise<StandIns> {
  const isOfFamily = ({ declares, targets }: FileMention) => [declares!, ...targets].some((one) => family.has(one));
  const users = [file, ...mentions.filter(isOfFamily).map(({ file }) => file)];
  const near = new Set([...users, ...run.imports.where(({ imports }) => imports.includes(file))]);
  const looseKeys = mentions.filter(({ file, literal, declares, targets }) =>
    literal && near.has(file) && targets.every((one) => one === declares)
  ).map(({ declares }) => ({ declares, targets: [id] }));
  const holder = parent!.split(".").at(-1)!.replace(/#\d+$/, "");
  const holderUsers = run.records.mentions("name", holder)
    .filter(({ targets }) => targets.includes(symbolId(file, parent))).map(({ file }) => file);
  return { looseKeys, ...await flowsOf(run, holder, name, new Set([...users, ...holderUsers])) };
}
