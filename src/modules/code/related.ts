// Finds what refers to a symbol, or to the methods that it is related to.
import { isConstructor } from "./constructors.ts";
import { isSymbolId, Meaning, OUTSIDE, symbolId } from "./facts.ts";
import { besideHolder, usesOnceReturned } from "./factories.ts";
import { checkNames, NOWHERE, type Scope } from "./index/check_step.ts";
import type { FileMention } from "./index/records.ts";
import type { Run } from "./index/run.ts";
import { kinOf } from "./kin.ts";
import { areAkin, languageNameOf, languageOf } from "./languages/mod.ts";
import { type Kinship, lookalikes } from "./lookalikes.ts";
import { standIns } from "./stand_ins.ts";
import type { CodeSymbol } from "./symbols.ts";

export interface Related {
  /** The ids of the members that share its name by overriding or implementing, with its own. */
  family: Set<string>;
  /** Uses, and the declarations of the family's other members. */
  mentions: FileMention[];
  /** Members of this name whose receiver has no known type. */
  unresolved: FileMention[];
  /** The part of the family that declarations join, and not a likeness. */
  certain: Set<string>;
  /** Methods outside the family that one of it may stand for, or that may stand for one of it. */
  doubles: string[];
  /** Files in which the checker failed, and that may pass one of the family for another type. */
  unchecked: string[];
}

interface Search extends Scope {
  /**
   * Which overrides and implementations count. As in the compiler, `related` members override a common one. A rename
   * needs the `whole` family, joined by any chain of such links and by uses that may mean either. `callable` leaves out
   * the siblings, whose calls never run this member.
   */
  kin?: "related" | "whole" | "callable";
}

const needsChecker = ({ file, definition }: CodeSymbol) =>
  languageNameOf(file) === "typescript" && definition.parent !== undefined && !definition.local;

const within = (files: Set<string>, { where, withKeys }: Scope): Scope => (
  { where: where === NOWHERE ? where : (file) => files.has(file) && (where?.(file) ?? true), withKeys }
);

/** Resolves the names of several members at once, which reads each file once for them all. */
export async function resolveMembers(run: Run, symbols: CodeSymbol[], scope: Scope): Promise<void> {
  const members = symbols.filter((one) => needsChecker(one) && !isConstructor(one.definition, one.file));
  for (const [reach, own] of Map.groupBy(members, ({ file }) => run.imports.reachOf(file))) {
    await checkNames(run, own.map(({ definition }) => definition.name), within(reach, scope));
  }
}

/** What refers to a symbol or its family. */
export async function relatedTo(
  run: Run,
  symbol: CodeSymbol,
  { kin: extent = "related", ...scope }: Search = {},
): Promise<Related> {
  const { id, file, definition: { name, local } } = symbol, language = languageNameOf(file), whole = extent === "whole";
  let reach = needsChecker(symbol) ? run.imports.reachOf(file) : undefined;
  const read = (name: string) =>
    run.records.mentions("name", name, scope.withKeys).filter((one) => reach?.has(one.file) ?? areAkin(one.file, file));
  let names = [name];
  if (reach) {
    await resolveMembers(run, [symbol], scope);
    // A member of a library can have relatives in any project.
    if (
      extent !== "callable" && familyOf(id, read(name), extent).values().some((member) => member.startsWith(OUTSIDE))
    ) {
      reach = undefined;
      await checkNames(run, names);
    }
  } else if (language === "typescript" && !local) {
    const known = read(name), declared = known.filter(({ declares, targets }) => declares && targets.includes(id));
    names = [...new Set([...await checkExposed(run, symbol, known, scope), ...declared.map(({ token }) => token[2])])];
  }
  // To the checker, the name in `Pen.prototype.ink = …` is a use too.
  const isOwn = (one: FileMention) =>
    !one.declares && one.file === file && symbol.site.tokens.some((token) => `${token}` === `${one.token}`);
  const all = names.flatMap(read).filter((one) => !isOwn(one));

  const alike = whole && language === "typescript" ? lookalikes(run.records, all) : [];
  const hasKin = language !== "typescript" && symbol.definition.member && !isConstructor(symbol.definition, file);
  const kin = hasKin ? kinOf(run, await run.linker(file), name) : alike.filter(({ slight }) => !slight);
  const sure = (language === "typescript" ? all : [...all, ...kin]).filter(({ guessed }) => !guessed);
  const certain = familyOf(id, sure, extent);
  const { flows, looseKeys, unchecked } = whole && needsChecker(symbol) && symbol.definition.member
    ? await standIns(run, symbol, certain, all)
    : { flows: [], looseKeys: [], unchecked: [] };
  const family = familyOf(id, [...all, ...kin, ...flows], extent);
  // A loose key has only its name in common, so the types that it is passed for stay out.
  if (looseKeys.length) familyOf(id, [...all, ...kin, ...looseKeys], extent).forEach((one) => family.add(one));
  const doubles = alike.map(({ declares, targets }) => [declares!, ...targets])
    .filter((pair) => pair.some((one) => family.has(one))).flat().filter((one) => !family.has(one));
  const isFamily = (other?: string) => family.has(other!);
  const near = all.filter(({ declares, targets, open }) =>
    declares || open || !targets.length || targets.some(isFamily)
  )
    .map((one) => {
      const members = one.declares ? [one.declares] : one.targets;
      return members.length && !members.some((member) => certain.has(member)) ? { ...one, guessed: true } : one;
    });
  // An embedded Go type is a field as well.
  const { byName } = await languageOf(file), { member, meaning: own } = symbol.definition;
  const wanted = ({ open, meaning }: FileMention) =>
    member || byName || (open && meaning === undefined) ? own : language === "go" ? Meaning.type & own : 0;
  const isUnknown = (one: FileMention) =>
    (!one.targets.length || one.open) && !one.declares && !(member && one.leads) &&
    Boolean((one.meaning ?? Meaning.any) & wanted(one));
  const mentions = near.filter((one) =>
    one.declares
      ? one.declares !== id && isFamily(one.declares)
      : one.dispatched
      ? !whole && one.targets.includes(id)
      : one.targets.some(isFamily) || (one.guessed && !one.targets.length && isUnknown(one))
  );
  if (isConstructor(symbol.definition, file)) mentions.push(...constructions(run, symbol));
  if (language === "typescript" && local && !whole) mentions.push(...await usesOnceReturned(run, symbol, near, scope));
  const unknown = needsChecker(symbol) ? near.filter((one) => !one.guessed && isUnknown(one)) : [];
  const likely = besideHolder(run, symbol, unknown), listed = new Set([...mentions, ...likely]);
  mentions.push(...likely.map((one) => ({ ...one, guessed: true })));
  const unresolved = near.filter((one) =>
    !listed.has(one) && (whole && one.dispatched ? one.targets.some(isFamily) : isUnknown(one))
  );
  return { family, certain, doubles, unchecked, mentions, unresolved };
}

/** A top-level symbol needs the checker only where its module is passed around as a value. */
async function checkExposed(
  run: Run,
  { id, file, definition }: CodeSymbol,
  known: FileMention[],
  scope: Scope,
): Promise<string[]> {
  const exposers = run.imports.exposersOf(file);
  if (!exposers.length) return [definition.name];
  const aliases = known.filter((one) => one.relationship === "exports" && one.targets.includes(id)).map(({ token }) =>
    token[2]
  );
  const own = run.records.outline(file).bindings.filter(([, path]) => path.names[0] === definition.name).map(([name]) =>
    name
  );
  const names = [...new Set([definition.name, ...aliases, ...own])];
  const holders = run.imports.withImporters(exposers);
  await checkNames(run, names, within(holders, scope));
  return names;
}

function familyOf(id: string, mentions: Kinship[], extent: NonNullable<Search["kin"]>): Set<string> {
  const up = new Map<string, string[]>(), down = new Map<string, string[]>();
  for (const { declares, targets, meaning } of mentions) {
    // The candidates of a guess by name have nothing else in common.
    const from = declares ?? (extent === "whole" && meaning === undefined ? targets[0] : undefined);
    for (const target of from ? targets : []) {
      up.getOrInsert(from!, []).push(target);
      down.getOrInsert(target, []).push(from!);
    }
  }
  const family = new Set([id]);
  for (const ways of { related: [[up], [down]], whole: [[up, down]], callable: [[down], [up]] }[extent]) {
    for (const member of family) for (const way of ways) way.get(member)?.forEach((other) => family.add(other));
  }
  return family;
}

function constructions({ records }: Run, { file, definition: { parent } }: CodeSymbol): FileMention[] {
  const name = parent!.split(".").at(-1)!.replace(/#\d+$/, "");
  return records.mentions("name", name)
    .filter(({ relationship, targets }) => relationship === "calls" && targets.includes(symbolId(file, parent)));
}

/** The most used come first. */
export function otherSymbols({ family, mentions }: Related, own: string): string[] {
  const uses = Map.groupBy(mentions.flatMap(({ targets, declares }) => declares ? [] : targets), (id) => id);
  const count = (id: string) => uses.get(id)?.length ?? 0;
  return [...family].filter((id) => id !== own && isSymbolId(id)).sort().sort((a, b) => count(b) - count(a));
}
