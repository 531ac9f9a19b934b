// Joins what a declaration file announces to the JavaScript that defines it. Imports lead to the former, and edits
// are made to the latter.
import { posix } from "node:path";
import { isTestCode } from "../navigate/tests.ts";
import { type Entity, isSymbol, memberTag, type SymbolEntity } from "./entities.ts";
import type { Linker } from "./linker.ts";
import { ownersOf } from "./overrides.ts";

const MOST_LIKELY = 3;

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

/** An interface often describes a class or an object of another name. So its method may be any of the package's. */
export function likelyDefinitionsOf(declared: SymbolEntity, linker: Linker): SymbolEntity[] {
  const { file, definition: { name, member, type } } = declared;
  if (!member || type !== "function") return [];
  if (ownersOf(declared, linker).some((owner) => definitionsOf(owner, linker).length)) return [];
  const folders = linker.typings(file).map(({ code }) => posix.join(posix.dirname(code), "/").replace(/^\.\//, ""));
  const found = (folders.length ? linker.project.tagged(memberTag("typescript", name)) : []).filter((one) =>
    one.definition.type === "function" && /\.[cm]?jsx?$/.test(one.file) && !isTestCode(one.file) &&
    folders.some((folder) => one.file.startsWith(folder))
  );
  return found.length > MOST_LIKELY ? [] : found;
}
