// Method families in the languages that have no type checker here.
import { Meaning } from "../facts.ts";
import { methodTag, type SymbolEntity } from "./entities.ts";
import { isSymbol, type Linker } from "./linker.ts";

/** The types that a method belongs to. */
export function ownersOf(method: SymbolEntity, linker: Linker): SymbolEntity[] {
  const { file, definition: { parent, receiver } } = method;
  if (receiver) return linker.related(method, [receiver]);
  const definition = linker.project.contents(file).byKey.get(parent!);
  return definition ? [{ kind: "symbol", file, definition }] : [];
}

/** The methods that one overrides or implements. Parameter types are not compared, so some are guesses. */
export function overridden(method: SymbolEntity, linker: Linker): { bases: SymbolEntity[]; guessed?: boolean } {
  const { name, arity, bases: traits } = method.definition, owners = ownersOf(method, linker);
  if (linker.language.structural) return { bases: satisfied(method, owners, linker), guessed: true };
  const supertypes = [
    ...linker.related(method, traits),
    ...owners.flatMap((owner) => linker.related(owner, owner.definition.bases)),
  ];
  const found = supertypes.map((type) =>
    linker.member(type, name, Meaning.value).filter(isSymbol)
      .filter(({ definition }) => definition !== method.definition && definition.arity === arity)
  );
  return { bases: found.flat(), guessed: found.some((overloads) => overloads.length > 1) || undefined };
}

/** The interface methods that a Go method stands for: those of each interface all of whose methods its type has. */
function satisfied({ definition }: SymbolEntity, [type]: SymbolEntity[], linker: Linker): SymbolEntity[] {
  if (!type || !definition.receiver) return [];
  return linker.project.tagged(methodTag(linker.language.name, definition.name))
    .filter(({ file, definition: { parent } }) =>
      parent !== undefined &&
      linker.project.outline(file).definitions
        .every((wanted) => wanted.parent !== parent || linker.member(type, wanted.name).length)
    );
}
