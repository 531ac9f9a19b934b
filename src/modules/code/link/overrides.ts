// Method families in the languages that have no type checker here.
import { type Definition, Meaning, type Path } from "../facts.ts";
import { aliasTag, idOf, isSymbol, receiverTag, type SymbolEntity, wantedTag } from "./entities.ts";
import type { Linker } from "./linker.ts";
import { overriddenByName } from "./namesakes.ts";

/** Supertypes from libraries that ask for no member by an ordinary name. */
export const ASKS_NOTHING =
  /^(object|ABC|Protocol|Generic|\w*Enum|NamedTuple|TypedDict|BaseModel|\w*(Exception|Error)|Serializable|Cloneable)$/;

type Fit = "sure" | "possible" | "none";

/** The types that a method belongs to. */
export function ownersOf(method: SymbolEntity, linker: Linker): SymbolEntity[] {
  const { file, definition: { parent, receiver } } = method;
  if (receiver) return linker.related(method, [receiver]);
  const definition = linker.project.contents(file).byKey.get(parent!);
  return definition ? [{ kind: "symbol", file, definition }] : [];
}

/** A type with all its supertypes. */
export function lineageOf(type: SymbolEntity, linker: Linker): SymbolEntity[] {
  return linker.project.remember(`lineage\0${idOf(type)}`, () => {
    const found = new Map([[type.definition, type]]);
    for (const one of found.values()) for (const base of linker.basesOf(one)) found.getOrInsert(base.definition, base);
    return [...found.values()];
  });
}

/** The members that the project's traits give to a library's type. */
export function extensions(type: string, name: string, linker: Linker): SymbolEntity[] {
  return linker.project.tagged(receiverTag(linker.language.name, type.slice(type.lastIndexOf(".") + 1), name))
    .filter((member) => !ownersOf(member, linker).length);
}

/** The methods that one overrides or implements. Java's parameter types are not compared, so some are guesses. */
export function overridden(method: SymbolEntity, linker: Linker): { bases: SymbolEntity[]; guessed?: boolean } {
  const { name, arity, receiver, bases: traits } = method.definition, owners = ownersOf(method, linker);
  if (linker.language.byName) return { bases: overriddenByName(method, linker), guessed: true };
  if (linker.language.structural) {
    const wanted = receiver && owners.length ? linker.project.tagged(wantedTag(name)) : [];
    const { sure, possible } = fitting(owners[0], method, wanted, linker);
    return sure.length || !possible.length ? { bases: sure } : { bases: possible, guessed: true };
  }
  // A Rust method implements the trait of its `impl` block, and no other.
  const supertypes = linker.language.extendsLibraries
    ? linker.related(method, traits)
    : owners.flatMap((owner) => linker.basesOf(owner));
  const found = supertypes.map((type) =>
    linker.member(type, name, Meaning.value).filter(isSymbol)
      .filter(({ definition }) => definition !== method.definition && definition.arity === arity)
  );
  return { bases: found.flat(), guessed: found.some((same) => same.length > 1 && arity !== undefined) || undefined };
}

/** The wanted methods that a type's method stands for, because the type has every method of their interfaces. */
export function fitting(
  type: SymbolEntity,
  method: SymbolEntity,
  wanted: SymbolEntity[],
  linker: Linker,
): Record<Fit, SymbolEntity[]> {
  const found: Record<Fit, SymbolEntity[]> = { sure: [], possible: [], none: [] };
  for (const one of wanted.filter((one) => isAlike(method, one, linker))) {
    const [face] = ownersOf(one, linker);
    if (!face) continue;
    found[linker.project.remember(`fits\0${idOf(type)}\0${idOf(face)}`, () => fitOf(type, face, linker))].push(one);
  }
  return found;
}

function fitOf(type: SymbolEntity, face: SymbolEntity, linker: Linker): Fit {
  const { structural } = linker.language;
  // A Python protocol asks only for what it declares itself.
  const asked = (structural ? lineageOf(face, linker) : [face]).flatMap(({ file, definition: { key } }) =>
    linker.project.outline(file).definitions.filter(({ parent, type }) => parent === key && type === "function")
      .map((definition) => ({ file, definition }))
  );
  // A library's type that a Go struct embeds is not read, and may bring the lesser part.
  const embedded = structural ? libraryBasesOf(type, linker) : [];
  let missing = 0;
  for (const one of asked) {
    const { name } = one.definition, own = linker.member(type, name).filter(isSymbol);
    if (own.some((member) => isAlike(member, one, linker))) continue;
    if (own.length || !embedded.some((base) => mayBring(base, name)) || ++missing * 2 >= asked.length) return "none";
  }
  return missing ? "possible" : "sure";
}

/** Another package gives a Go struct only exported methods. What is embedded most is a mutex, which only locks. */
function mayBring({ names }: Path, method: string): boolean {
  return (/^sync\.(RW)?Mutex$/.test(names.join(".")) ? /^(Try)?R?(Lock|Unlock)$/ : /^\p{Lu}/u).test(method);
}

/** A library's type that a member's class extends, and that may call it. */
export function askingBase(member: SymbolEntity, linker: Linker): Path | undefined {
  return ownersOf(member, linker).flatMap((owner) => libraryBasesOf(owner, linker))
    .find(({ names }) => !ASKS_NOTHING.test(names.at(-1) ?? ""));
}

export function libraryBasesOf(type: SymbolEntity, linker: Linker): Path[] {
  return lineageOf(type, linker).flatMap((one) =>
    one.definition.bases?.filter((path) => !linker.related(one, [path]).length) ?? []
  );
}

/** Compares Go signatures. A generic one has no `types`, and then only the number of parameters can differ. */
function isAlike(own: SymbolEntity, wanted: { file: string; definition: Definition }, linker: Linker): boolean {
  if (!linker.language.structural) return true;
  const [a, b] = [own.definition, wanted.definition];
  if (a.type !== "function") return false;
  if (a.types === undefined || b.types === undefined) return String(a.takes) === String(b.takes);
  const expanded = (types: string) =>
    types.replace(/\w+/g, (word) => linker.project.tagged(aliasTag(word))[0]?.definition.types ?? word);
  return a.types === b.types || expanded(a.types) === expanded(b.types);
}
