// What the names in `a.b.c` may be where following them failed, in the languages that have no type checker here.
import { Meaning, type Mention, type Use } from "../facts.ts";
import { embedTag, type Entity, fieldTag, idOf, isSymbol, memberTag, type SymbolEntity } from "./entities.ts";
import type { Linker } from "./linker.ts";
import { hasField, ownersOf } from "./overrides.ts";

/** `trail` is as far as the names could be followed. */
export function* guesses(file: string, use: Use, trail: Entity[][], linker: Linker): Generator<Mention> {
  const { names, tokens, owner, receiver } = use, hidden = names.length - tokens.length;
  const { language, project } = linker;
  for (let index = Math.max(hidden, receiver === "unknown" ? 0 : 1); index < names.length; index++) {
    const name = names[index], [found] = trail[index] ?? [], [holder] = trail[index - 1] ?? [];
    if (found ? isSymbol(found) || found.kind === "module" : holder && !isSymbol(holder)) continue;
    const isLast = index === names.length - 1, relationship = isLast ? use.relationship : "references";
    const meaning = isLast ? use.meaning : Meaning.any & ~Meaning.value;
    // A library's value has the library's members, but what those hold may be anything.
    const isLibrarys = found && (receiver ? receiver === "declared" && index === hidden : !isLoose(file, use, linker));
    if (isLibrarys && !language.extendsLibraries) continue;
    if (holder && isSymbol(holder) && hasField(holder, name, linker)) continue;
    const isCall = relationship === "calls" || meaning === Meaning.value;
    const candidates = [
      ...project.tagged(memberTag(language.name, name))
        .filter((member) => member.definition.meaning & meaning && (!isLibrarys || isExtension(member, linker))),
      ...language.structural && !isCall ? embedded(name, linker) : [],
    ];
    if (!candidates.length) continue;
    const mention = { token: tokens[index - hidden], owner, relationship };
    const kinds = candidates.reduce((all, { definition }) => all | definition.meaning, 0) & meaning;
    // Fields are read far more often than methods are, so a name that may be either is not even a guess.
    if (!isCall && project.hasTag(fieldTag(language.name, name))) yield { ...mention, targets: [], meaning: kinds };
    else {
      const targets = candidates.length === 1 || isLibrarys ? candidates.map(idOf) : [];
      yield { ...mention, targets, guessed: true, meaning: kinds };
    }
  }
}

/** Python's `for door in doors:` at the top of a file makes a variable that is neither a symbol nor a local. */
function isLoose(file: string, { module, names }: Use, { language, project }: Linker): boolean {
  return language.name === "python" && module === undefined && !project.contents(file).bindings.has(names[0]);
}

/** A method that the project gives to a type from elsewhere. */
function isExtension(member: SymbolEntity, linker: Linker): boolean {
  return Boolean(member.definition.receiver) && !ownersOf(member, linker).length;
}

/** The types of this name that some struct embeds, and so has a field for. */
function embedded(name: string, linker: Linker): SymbolEntity[] {
  const types = linker.project.tagged(embedTag(name)).flatMap((holder) => linker.embedded(holder, name));
  return [...new Map(types.map((type) => [idOf(type), type])).values()];
}
