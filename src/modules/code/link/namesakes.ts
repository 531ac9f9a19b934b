// Links the languages that are read by name alone. All that it finds is a guess.
import type { Mention, Use } from "../facts.ts";
import { idOf, nameTag, type SymbolEntity } from "./entities.ts";
import type { Linker } from "./linker.ts";

/** A name that fits more unrelated symbols than this says too little to be an edge to each. */
export const MAX_TARGETS = 12;

const allNamed = (name: string, { language, project }: Linker) => project.tagged(nameTag(language.name, name));

/** `Door` in `Shop.Door.open`. */
const holderName = ({ definition }: SymbolEntity) => definition.key.split(".").at(-2);

/** The symbols that a name may mean. Its qualifier, if it has one, comes first in `names`. */
export function namesakes(
  file: string,
  { names, tokens: [token], owner, relationship, meaning }: Use,
  linker: Linker,
): Mention[] {
  const qualifier = names.at(-2), all = allNamed(token[2], linker);
  if (!all.length) return [];
  const possible = all.filter(({ file: home, definition }) =>
    definition.meaning & meaning && (home === file || file.startsWith(definition.seenIn ?? ""))
  );
  const qualified = qualifier ? possible.filter((one) => holderName(one) === qualifier) : [];
  const targets = qualified.length ? qualified : possible;
  if (!targets.length) return [];
  return [{
    token,
    owner,
    relationship,
    meaning,
    guessed: true,
    targets: targets.length > MAX_TARGETS ? [] : targets.map(idOf),
  }];
}

/** A function's prototypes, and the methods of its name in the types that its own is said to extend. */
export function overriddenByName(method: SymbolEntity, linker: Linker): SymbolEntity[] {
  const { name, type, prototype, seenIn } = method.definition, holder = holderName(method);
  if (type !== "function") return [];
  return allNamed(name, linker).filter((other) => {
    if (other.definition.type !== "function") return false;
    if (holderName(other) !== holder) return holder !== undefined && supertypes(holder, linker).has(holderName(other)!);
    return other.definition.prototype && !prototype &&
      (other.file === method.file || !(seenIn ?? other.definition.seenIn));
  });
}

function supertypes(type: string, linker: Linker): Set<string> {
  return linker.project.remember(`supertypes\0${linker.language.name}\0${type}`, () => {
    const found = new Set([type]);
    for (const name of found) {
      for (const { definition } of allNamed(name, linker)) {
        definition.bases?.forEach(({ names }) => found.add(names[0]));
      }
    }
    return found;
  });
}
