import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { type Cut, page, type Paging } from "../../../core/paging.ts";
import { withFreshIndex } from "../api.ts";
import { isSymbolId, Meaning } from "../facts.ts";
import { inFileOrder } from "../index/records.ts";
import type { Run, ScannerContext } from "../index/run.ts";
import { languageNameOf, languageOf } from "../languages/mod.ts";
import { isConstructor, type Related, relatedTo } from "../related.ts";
import { type CodeSymbol, fileOf, findSymbol, symbolsIn } from "../symbols.ts";
import { conflictsOf } from "./conflicts.ts";
import type { Conflict, Renamed } from "./plan.ts";
import { type Confidence, type Doubts, doubtsOf, type Place, placeOf } from "./references.ts";

export interface Impact extends Cut, Doubts {
  symbol: string;
  edits: (Place & { oldText: string; newText: string; confidence: Confidence })[];
  conflicts: Conflict[];
  /** How many conflicts there are, where `conflicts` holds only the first. */
  conflictCount?: number;
  count: number;
  total: number;
}

const MAX_CONFLICTS = 30;
const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}]*$/u;

export function renameImpact(ctx: ScannerContext, args: { symbol: string; newName: string } & Paging): Promise<Impact> {
  return withFreshIndex(ctx, async (run) => {
    const symbol = findSymbol(run, args.symbol), { newName } = args, oldName = symbol.definition.name;
    await checkName(symbol, newName);
    const each = [];
    for (const one of withTwins(run, symbol)) each.push(await relatedTo(run, one, { whole: true }));
    const related = each.reduce(joined);
    // A token under another name is an alias, which stays.
    const tokens = [...declarationsOf(run, related), ...related.mentions].filter(({ token }) => token[2] === oldName);
    const renamed = Map.groupBy(tokens, ({ file, token }) => `${file}\0${token}`).values()
      .map((same) => spell(same, oldName, newName)).toArray().sort(inFileOrder);
    const conflicts = await conflictsOf(run, { symbol, related, renamed, newName });
    const { items, ...cut } = page(renamed, args);
    return {
      symbol: symbol.id,
      edits: items.map((one) => ({
        ...placeOf(one),
        oldText: oldName,
        newText: one.newText,
        confidence: one.guessed ? "by_name" : "exact",
      })),
      conflicts: conflicts.slice(0, MAX_CONFLICTS),
      conflictCount: conflicts.length > MAX_CONFLICTS ? conflicts.length : undefined,
      count: items.length,
      total: renamed.length,
      ...cut,
      ...doubtsOf(run, symbol, related),
    };
  });
}

/** Twins have one name, and so the same doubts. */
function joined(a: Related, b: Related): Related {
  const [family, certain] = [a.family.union(b.family), a.certain.union(b.certain)];
  return { ...a, family, certain, mentions: [...a.mentions, ...b.mentions] };
}

function declarationsOf(run: Run, { family, certain, mentions }: Related): Omit<Renamed, "newText">[] {
  const mentioned = new Set(mentions.map(({ file, token }) => `${file}\0${token}`));
  const [own] = family, files = new Set([...family].filter(isSymbolId).map((id) => fileOf(run, id)));
  return [...files].flatMap((file) => file ? symbolsIn(run, file) : []).filter(({ id }) => family.has(id))
    .flatMap(({ id, file, site: { tokens, shorthand } }) => {
      // A Go type implements an interface only as far as names can tell.
      const guessed = !certain.has(id) || (id !== own && languageNameOf(file) === "go");
      return tokens.filter((token) => id === own || !mentioned.has(`${file}\0${token}`))
        .map((token) => ({ file, token, shorthand, guessed }));
    });
}

async function checkName({ id, file, definition }: CodeSymbol, newName: string): Promise<void> {
  const { name, reserved } = await languageOf(file), isScript = name === "typescript";
  const refuse = (reason: string, hint: string) => {
    throw new ToolError("invalid_input", `Cannot rename ${quote(id)} to ${quote(newName)}: ${reason}`, { hint });
  };
  if (isConstructor(definition, file)) refuse("it is a constructor", "Rename its class");
  if (isScript && definition.name === "default" && !definition.parent) {
    refuse("it has no name", "Each importer names it");
  }
  const isPrivate = definition.name.startsWith("#");
  if (isPrivate && !newName.startsWith("#")) refuse("a private name starts with #", "Keep the #");
  const bare = newName.slice(isPrivate ? 1 : 0);
  if (!IDENTIFIER.test(isScript || name === "java" ? bare.replaceAll("$", "_") : bare)) {
    refuse("that is not an identifier", "Use letters, digits and _, and start with no digit");
  }
  if (reserved.has(newName) && !(isScript && definition.member)) {
    refuse("that is a reserved word", "Choose another name");
  }
  if (newName === definition.name) refuse("that is its name already", "Choose another name");
}

/**
 * A value and a type of one name share their imports, a Python property has a setter, a Java class has constructors,
 * and a record's component may have its accessor written out.
 */
function withTwins(run: Run, symbol: CodeSymbol): CodeSymbol[] {
  const { file, definition: own } = symbol, language = languageNameOf(file);
  const twins = symbolsIn(run, file).filter(({ definition: { key, name, parent, member, meaning, arity } }) =>
    key !== own.key && name === own.name &&
    (language === "java"
      ? (parent === own.key && !meaning) ||
        (parent === own.parent && arity === own.arity && (meaning | own.meaning) & Meaning.field &&
          meaning & own.meaning)
      : parent === own.parent && (language === "python" || !(member || own.member)))
  );
  return [symbol, ...twins];
}

/** One token may be both the key and the variable of a shorthand, and then both change. */
function spell(same: Omit<Renamed, "newText">[], oldName: string, newName: string): Renamed {
  const sides = new Set(same.map(({ shorthand }) => shorthand)), [side] = sides.size === 1 ? sides : [];
  const newText = side === "value" ? `${oldName}: ${newName}` : side === "key" ? `${newName}: ${oldName}` : newName;
  return { ...same[0], guessed: same.every(({ guessed }) => guessed), newText };
}
