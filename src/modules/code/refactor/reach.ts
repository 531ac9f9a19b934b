// Finds where a rename would not reach all that depends on the name, or would reach what does not.
import { posix } from "node:path";
import { isSymbolId } from "../facts.ts";
import type { Run } from "../index/run.ts";
import { withSubtypes } from "../kin.ts";
import { prefixTag, type SymbolEntity } from "../link/entities.ts";
import type { Linker } from "../link/linker.ts";
import { askingBase, overridden, ownersOf } from "../link/overrides.ts";
import { someOf } from "../unread.ts";
import type { Conflict, Plan } from "./plan.ts";

/** Go's interfaces whose methods are pinned already. */
const METHODS_KNOWN =
  /^(error|io\.(Read|Writ|Seek|Clos)\w*er(At)?|fmt\.Stringer|sort\.Interface|http\.(Handler|RoundTripper)|\w+\.(Unm|M)arshaler)$/;
const OFTEN_ASKED_FOR = /^(run|call|close|compare|compareTo|iterator|hasNext|next)$/;

/** Why something outside the project may need this symbol to keep its name. */
export function whyKept(
  run: Run,
  symbol: SymbolEntity,
  linker: Linker,
  { related, newName }: Plan,
): string | undefined {
  const { name, parent, member, pinned, overrides } = symbol.definition;
  if (pinned) return `The language or its library looks for the name "${name}"`;
  if (!parent && posix.basename(symbol.file) === `${name}.java`) return `Rename its file too, to ${newName}.java`;
  const prefix = [...name.matchAll(/_/g)].map(({ index }) => name.slice(0, index + 1))
    .find((start) => linker.project.tagged(prefixTag(linker.language.name, start)).length);
  if (prefix) return `Code looks up names that start with "${prefix}" as it runs`;
  if (related.unresolved.some(({ dispatched }) => dispatched)) {
    return "It may implement a library's interface, through which it is called";
  }
  const asserted = linker.language.structural ? assertedFor(run, symbol, linker) : [];
  if (asserted.length) return `Its type implements ${someOf(asserted)}, which may ask for this name`;
  if (!member || linker.language.checked || overridden(symbol, linker).bases.length) return;
  if (overrides) return "It must keep the name of the library's member that it overrides";
  if (linker.language.structural) {
    // Go's types fit an interface unasked, and so may a library's.
    const isAsked = symbol.definition.type === "function" && !symbol.definition.receiver && !symbol.definition.seenIn;
    return isAsked && related.family.size < 2 ? "No type of the project implements it, so a library's may" : undefined;
  }
  if (linker.language.extendsLibraries) return;
  // A library's types are not read. What the project never uses itself is most likely there for them.
  const isUsed = related.mentions.some(({ declares, guessed }) => !declares && !guessed);
  if (isUsed && !OFTEN_ASKED_FOR.test(name)) return;
  const base = askingBase(symbol, linker);
  return base && `It may override a member of ${base.names.join(".")}, which cannot be renamed`;
}

/** The libraries' interfaces that a Go method's type, or one that embeds it, is checked against. */
function assertedFor(run: Run, method: SymbolEntity, linker: Linker): string[] {
  const { type, name } = method.definition;
  if (type !== "function" || !/^\p{Lu}/u.test(name)) return [];
  return ownersOf(method, linker).flatMap((owner) => withSubtypes(run, linker, owner))
    .flatMap((type) => type.definition.asserts?.filter((path) => !linker.related(type, [path]).length) ?? [])
    .map(({ names }) => names.join(".")).filter((face) => !METHODS_KNOWN.test(face));
}

/** Edits that may not reach far enough. Guesses and unresolved uses have fields of their own in the reply. */
export function inDoubt({ symbol: { file }, related }: Plan): Conflict[] {
  const message = "The type checker failed here, so see whether this file passes the member for another type's";
  return [
    ...related.doubles.filter(isSymbolId)
      .map((id) => ({ file, message: `One type may stand for the other, and ${id} keeps its name` })),
    ...related.unchecked.map((file) => ({ file, message })),
  ];
}

/** In Go and Python a name's first letter decides who can see it. */
export function* outOfSight(run: Run, linker: Linker, { symbol, renamed, newName }: Plan): Generator<Conflict> {
  const { name, member } = symbol.definition, { language, project } = linker;
  const packageOf = (file: string) => `${posix.dirname(file)} ${project.outline(file).package}`;
  for (const [file, [{ token: [line] }]] of Map.groupBy(renamed, ({ file }) => file)) {
    if (file === symbol.file) continue;
    if (language.name === "go" && !/^\p{Lu}/u.test(newName) && packageOf(file) !== packageOf(symbol.file)) {
      yield { file, line, message: `"${newName}" is not exported, and this is another package` };
    } else if (language.name === "python" && newName.startsWith("_") && !member) {
      const isStarred = !project.contents(file).bindings.has(name) &&
        run.records.facts(file).uses.some(({ module, names, on }) => !module && on === undefined && names[0] === name);
      if (isStarred) yield { file, line, message: `"import *" would not bring in "${newName}"` };
    }
  }
}
