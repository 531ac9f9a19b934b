// What a member's name may mean where the type before it is not known.
import { posix } from "node:path";
import { type Definition, Meaning, type Mention, type Token, type Use } from "../facts.ts";
import { type Dispatch, embedTag, idOf, isOutside, isSymbol, memberTag, type SymbolEntity } from "./entities.ts";
import type { Value } from "./library.ts";
import type { Linker } from "./linker.ts";
import { MAX_TARGETS } from "./namesakes.ts";
import { libraryBasesOf, overridden, ownersOf } from "./overrides.ts";
import type { Step } from "./values.ts";

/** A field's name says less than a method's, since it has no arguments to fit. */
const MAX_FIELDS = 3;

/** Any member of the name, or only those that a Rust trait can give to a type that lacks them. */
type Reach = "any" | "traits";

/** Gives nothing where the step is certain: of what it found, or that it means nothing in the project. */
export function guess(file: string, use: Use, token: Token, step: Step, linker: Linker): Mention | undefined {
  const { owner, relationship, meaning, arity, shorthand } = use, name = token[2], found = step.found.filter(isSymbol);
  const mention = { token, owner, relationship, shorthand, meaning };
  const reaches = step.missed.map((holder) => reachOf(holder, name, found.length > 0, linker));
  const reach = reaches.includes("any") ? "any" : reaches.find(Boolean);
  if (!reach) {
    const { has, dispatch } = linker.language.library!,
      types = step.missed.map(({ entity }) => entity).filter(isOutside);
    if (found.length) {
      return types.some((type) => has?.(type.name, name))
        ? { ...mention, targets: found.map(idOf), guessed: true }
        : undefined;
    }
    // A library's member that is not called is most likely a field.
    const through = types.length && relationship === "calls" && dispatch?.(types[0].name, name);
    const behind = through && implementers(file, name, arity, through, linker);
    return behind ? { ...mention, ...behind, dispatched: true } : undefined;
  }
  const isCall = relationship === "calls" || meaning === Meaning.value;
  const { likely, roots, open } = linker.project.remember(
    `guess\0${linker.language.name}\0${name}\0${meaning}\0${isCall}\0${arity}\0${reach}`,
    () => candidates(name, meaning, isCall, arity, reach, linker),
  );
  const isSeen = (one: SymbolEntity) => use.open || one.file === file || file.startsWith(one.definition.seenIn ?? "");
  let targets = likely.filter(isSeen);
  const most = isCall ? MAX_TARGETS : MAX_FIELDS;
  if (targets.length > most) targets = targets.filter((one) => roots.has(one));
  const isCrowded = targets.length > most, ids = [...new Set([...found, ...isCrowded ? [] : targets].map(idOf))];
  if (!ids.length) return open || isCrowded ? { ...mention, targets: [] } : undefined;
  return { ...mention, targets: ids, guessed: true, open: open || isCrowded || undefined };
}

function reachOf({ entity, typeArguments }: Value, name: string, isFound: boolean, linker: Linker): Reach | undefined {
  const { extendsLibraries, library } = linker.language, { containers, has } = library!;
  if (!entity) return isFound && !has ? undefined : "any";
  if (isFound || entity.kind === "module") return;
  if (isOutside(entity) && typeArguments && containers?.test(entity.name) === false) return "any";
  // A constant that is found nowhere was declared by a macro, or inherited.
  if (isOutside(entity) && /^[A-Z][A-Z\d_]{2,}$/.test(entity.name)) return "any";
  if (extendsLibraries) return "traits";
  if (!isSymbol(entity) || /^__\w+__$/.test(name)) return;
  // A Python object gets members from its subclasses and from whoever holds it. Elsewhere only a base can add any.
  return has || !libraryBasesOf(entity, linker).length ? "any" : undefined;
}

/**
 * The methods that may stand behind a library's interface: those of its signature or, where that is not known, those
 * whose file has a use for its package. Where they are many or only guessed, those of the caller's own package are
 * listed.
 */
function implementers(
  caller: string,
  name: string,
  arity: number | undefined,
  { isSure, types, from }: Dispatch,
  { language, project }: Linker,
): Pick<Mention, "targets" | "guessed" | "open"> | undefined {
  const all = project.remember(
    `behind\0${from}\0${name}\0${arity}`,
    () =>
      Map.groupBy(
        project.tagged(memberTag(language.name, name)).filter(({ file, definition }) =>
          definition.receiver && (types ? definition.types === types : accepts(definition, arity) &&
            project.outline(file).bindings.some(([, { module }]) => module && `${from}/`.startsWith(`${module}/`)))
        ),
        ({ file }) => posix.dirname(file),
      ),
  );
  if (!all.size) return;
  const isExact = isSure && types !== undefined, every = all.size > MAX_TARGETS ? [] : [...all.values()].flat();
  const listed = isExact && every.length && every.length <= MAX_TARGETS ? every : all.get(posix.dirname(caller)) ?? [];
  const targets = listed.length > MAX_TARGETS ? [] : listed.map(idOf);
  return { targets, guessed: (targets.length > 0 && !isExact) || undefined, open: listed !== every || undefined };
}

/** `roots` override no other member, and `open` says that some were left out as unlikely. */
function candidates(
  name: string,
  meaning: number,
  isCall: boolean,
  arity: number | undefined,
  reach: Reach,
  linker: Linker,
): { likely: SymbolEntity[]; roots: Set<SymbolEntity>; open: boolean } {
  const { language, project } = linker;
  const possible = [
    ...project.tagged(memberTag(language.name, name)).filter((member) =>
      member.definition.meaning & meaning && accepts(member.definition, arity) &&
      (reach === "any" || isLent(member, linker))
    ),
    ...language.structural && !isCall ? embedded(name, linker) : [],
  ];
  // Methods are mostly called, and fields mostly read.
  const usual = possible.filter(({ definition: { type, getter } }) => isCall === (type === "function" && !getter));
  const likely = usual.length ? usual : possible;
  const roots = likely.length > MAX_FIELDS ? likely.filter((one) => !overridden(one, linker).bases.length) : likely;
  return { likely, roots: new Set(roots), open: likely.length < possible.length };
}

function accepts({ takes, arity }: Definition, given: number | undefined): boolean {
  const [fewest, most = Infinity] = takes ?? (arity === undefined ? [0] : [arity, arity]);
  return given === undefined || (given >= fewest && given <= most);
}

/** A member of a trait, or one that is given to an alias, to a library's type or to every type. */
function isLent(member: SymbolEntity, linker: Linker): boolean {
  return ownersOf(member, linker).every(({ definition: { type } }) => type === "interface" || type === "type");
}

/** The types of this name that some struct embeds, and so has a field for. */
function embedded(name: string, linker: Linker): SymbolEntity[] {
  const types = linker.project.tagged(embedTag(name)).flatMap((holder) => linker.embedded(holder, name));
  return [...new Map(types.map((type) => [idOf(type), type])).values()];
}
