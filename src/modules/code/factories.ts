// Uses of what a JavaScript factory hands out: a store's actions, and the functions that a hook returns.
import { symbolId } from "./facts.ts";
import { checkNames, type Scope } from "./index/check_step.ts";
import type { FileMention } from "./index/records.ts";
import type { Run } from "./index/run.ts";
import { type CodeSymbol, symbolOf } from "./symbols.ts";

/** After `return { add }`, the uses of that key call the nested function. A rename keeps the key, and leaves them. */
export async function usesOnceReturned(
  run: Run,
  { id, file, definition: { name } }: CodeSymbol,
  known: FileMention[],
  { where = () => true }: Scope,
): Promise<FileMention[]> {
  const keys = known.filter((one) => one.shorthand === "value" && one.targets.includes(id)).map(({ token }) =>
    `${token}`
  );
  if (!keys.length) return [];
  const reach = run.imports.reachOf(file);
  await checkNames(run, [name], { where: (one) => reach.has(one) && where(one) });
  const all = run.records.mentions("name", name);
  const members = all.filter((one) => one.file === file && one.literal && keys.includes(`${one.token}`))
    .flatMap(({ declares, targets }) => [declares!, ...targets]);
  return all.filter(({ declares, targets }) => !declares && targets.some((target) => members.includes(target)));
}

/**
 * A factory whose package is not installed gives a value of no known type. In a file that uses that value, a member
 * of this name on an unknown receiver is a good guess.
 */
export function besideHolder(
  run: Run,
  { file, definition: { key } }: CodeSymbol,
  unknown: FileMention[],
): FileMention[] {
  const holder = unknown.length ? symbolOf(run, symbolId(file, key.split(".")[0])) : undefined;
  if (holder?.definition.type !== "variable") return [];
  const users = run.records.mentions("name", holder.definition.name).filter(({ targets }) =>
    targets.includes(holder.id)
  );
  const files = new Set(users.map(({ file }) => file));
  return unknown.filter((one) => files.has(one.file));
}
