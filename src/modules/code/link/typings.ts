// Joins what a declaration file announces to the JavaScript that defines it. Imports lead to the former, and edits
// are made to the latter.
import { type Entity, isSymbol, type SymbolEntity } from "./entities.ts";
import type { Linker } from "./linker.ts";
import { ownersOf } from "./overrides.ts";

export const isDeclarationFile = (file: string): boolean => /\.d\.[cm]?ts$/.test(file);

/** The symbols that the JavaScript exports in the same way as this one, or their members of its name. */
export function definitionsOf(declared: SymbolEntity, linker: Linker): SymbolEntity[] {
  const { file, definition } = declared, { name, member } = definition;
  const exported = (file: string, name: string): Entity[] => linker.member({ kind: "module", file }, name);
  if (member) {
    return ownersOf(declared, linker).flatMap((owner) => definitionsOf(owner, linker)).flatMap((owner) =>
      linker.project.contents(owner.file).children(owner.definition.key, name)
        .map((definition) => ({ ...owner, definition }))
    );
  }
  return linker.typings(file).flatMap(({ types, code }) =>
    [name, "default"].filter((as) => exported(types, as).some((one) => isSymbol(one) && one.definition === definition))
      .flatMap((as) => exported(code, as))
  ).filter(isSymbol).filter((one) => !isDeclarationFile(one.file));
}
