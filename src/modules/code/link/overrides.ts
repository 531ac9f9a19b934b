// Method families in the languages that have no type checker here.
import { Meaning } from "../facts.ts";
import { fieldTag, isSymbol, memberTag, type SymbolEntity } from "./entities.ts";
import type { Linker } from "./linker.ts";

/** The types that a method belongs to. */
export function ownersOf(method: SymbolEntity, linker: Linker): SymbolEntity[] {
  const { file, definition: { parent, receiver } } = method;
  if (receiver) return linker.related(method, [receiver]);
  const definition = linker.project.contents(file).byKey.get(parent!);
  return definition ? [{ kind: "symbol", file, definition }] : [];
}

/** A symbol with the type that it holds and all their supertypes. */
export function lineageOf(symbol: SymbolEntity, linker: Linker): SymbolEntity[] {
  return linker.project.remember(`lineage\0${symbol.file}\0${symbol.definition.key}`, () => {
    const found = new Map([[symbol.definition, symbol]]);
    for (const [{ holds, bases = [] }, one] of found) {
      for (const base of linker.related(one, [holds, ...bases])) found.getOrInsert(base.definition, base);
    }
    return [...found.values()];
  });
}

export function hasField(holder: SymbolEntity, name: string, linker: Linker): boolean {
  const tag = fieldTag(linker.language.name, name);
  return linker.project.hasTag(tag) &&
    lineageOf(holder, linker).some(({ definition }) => definition.tags?.includes(tag));
}

/** The methods that one overrides or implements. Parameter types are not compared, so some are guesses. */
export function overridden(method: SymbolEntity, linker: Linker): { bases: SymbolEntity[]; guessed?: boolean } {
  const { name, arity, bases: traits } = method.definition, owners = ownersOf(method, linker);
  if (linker.language.structural) return { bases: satisfied(method, owners, linker), guessed: true };
  // A Rust method implements the trait of its `impl` block, and no other.
  const supertypes = linker.language.extendsLibraries
    ? linker.related(method, traits)
    : owners.flatMap((owner) => linker.related(owner, owner.definition.bases));
  const found = supertypes.map((type) =>
    linker.member(type, name, Meaning.value).filter(isSymbol)
      .filter(({ definition }) => definition !== method.definition && definition.arity === arity)
  );
  return { bases: found.flat(), guessed: found.some((overloads) => overloads.length > 1) || undefined };
}

/** The interface methods that a Go method stands for: those of each interface all of whose methods its type has. */
function satisfied(method: SymbolEntity, [type]: SymbolEntity[], linker: Linker): SymbolEntity[] {
  if (!type || !method.definition.receiver) return [];
  return linker.project.tagged(memberTag(linker.language.name, method.definition.name))
    .filter((wanted) => fits(type, method, wanted, linker));
}

/** Whether a type's method stands for a wanted one, because the type has every method of the latter's interface. */
export function fits(type: SymbolEntity, method: SymbolEntity, wanted: SymbolEntity, linker: Linker): boolean {
  const { parent, arity } = wanted.definition;
  return parent !== undefined && arity === method.definition.arity &&
    linker.project.outline(wanted.file).definitions
      .every((one) => one.parent !== parent || one.type !== "function" || linker.member(type, one.name).length);
}
