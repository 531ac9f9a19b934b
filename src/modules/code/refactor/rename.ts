import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { type Cut, cut, type Paging } from "../../../core/paging.ts";
import { byteLength, jsonBytes } from "../../../core/reply_size.ts";
import { withFreshIndex } from "../api.ts";
import { isConstructor } from "../constructors.ts";
import { isSymbolId, Meaning } from "../facts.ts";
import { inFileOrder } from "../index/records.ts";
import type { Run, ScannerContext } from "../index/run.ts";
import { languageNameOf, languageOf } from "../languages/mod.ts";
import { type Related, relatedTo } from "../related.ts";
import { largest } from "../room.ts";
import { type CodeSymbol, fileOf, findSymbol, symbolsIn } from "../symbols.ts";
import { conflictsOf } from "./conflicts.ts";
import { patchOf } from "./patch.ts";
import type { Conflict, Renamed } from "./plan.ts";
import { type Confidence, confidenceOf, type Doubts, doubtsOf, type Place, placeOf, textAt } from "./references.ts";

type Edit = Place & { oldText: string; newText: string; confidence: Confidence };

export interface RenameOptions extends Paging {
  symbol: string;
  newName: string;
  format?: "edits" | "patch";
  /** Set where the caller gave no `limit`. */
  maxBytes?: number;
}

export interface Rename extends Cut, Doubts {
  symbol: string;
  edits?: Edit[];
  patch?: string;
  /** Each with its line, to be judged by. */
  guesses: (Edit & { text: string })[];
  conflicts: Conflict[];
  /** How many there are, where the list holds only some. */
  conflictCount?: number;
  guessCount?: number;
  count: number;
  total: number;
}

const MAX_CONFLICTS = 20;
const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}]*$/u;

export function renameImpact(ctx: ScannerContext, args: RenameOptions): Promise<Rename> {
  return withFreshIndex(ctx, async (run) => {
    const symbol = findSymbol(run, args.symbol), { newName } = args, oldName = symbol.definition.name;
    await checkName(symbol, newName);
    const each = [];
    for (const one of withTwins(run, symbol)) each.push(await relatedTo(run, one, { kin: "whole" }));
    const related = each.reduce(joined);
    // A token under another name is an alias, which stays.
    const tokens = [...declarationsOf(run, related), ...related.mentions].filter(({ token }) => token[2] === oldName);
    const renamed = Map.groupBy(tokens, ({ file, token }) => `${file}\0${token}`).values()
      .map((same) => spell(same, oldName, newName)).toArray().sort(inFileOrder);
    const conflicts = await conflictsOf(run, { symbol, related, renamed, newName });
    return paged(run, renamed, args, {
      symbol: symbol.id,
      conflicts: conflicts.slice(0, MAX_CONFLICTS),
      conflictCount: conflicts.length > MAX_CONFLICTS ? conflicts.length : undefined,
      ...doubtsOf(run, symbol, related),
    });
  });
}

/** Pages run through the edits and then the guesses. A patch comes whole, since half a rename breaks the code. */
function paged(
  run: Run,
  renamed: Renamed[],
  { format, limit, offset, maxBytes = Infinity }: RenameOptions,
  rest: Pick<Rename, "symbol" | "conflicts" | "conflictCount" | keyof Doubts>,
): Rename {
  const exact = renamed.filter(({ guessed }) => !guessed),
    all = [...exact, ...renamed.filter(({ guessed }) => guessed)];
  const editOf = (one: Renamed): Edit => ({
    ...placeOf(one),
    oldText: one.token[2],
    newText: one.newText,
    confidence: confidenceOf(one),
  });
  const patch = format === "patch" && offset < exact.length ? patchOf(run.workspace, exact) : undefined;
  const start = patch ? exact.length : offset, guessCount = all.length - exact.length;
  const reply = (size: number): Rename => {
    const items = all.slice(start, start + size), edits = items.filter(({ guessed }) => !guessed).map(editOf);
    const guesses = items.slice(edits.length).map((one) => ({ ...editOf(one), text: textAt(run, one) }));
    return {
      ...patch ? { patch } : { edits },
      guesses,
      guessCount: guesses.length < guessCount ? guessCount : undefined,
      count: patch ? exact.length : edits.length,
      total: exact.length,
      ...cut(start, size, start + size < all.length),
      ...rest,
    };
  };
  const fits = (size: number) => jsonBytes(reply(size)) <= maxBytes;
  if (patch && !fits(0)) {
    throw new ToolError("too_large", `The patch has ${exact.length} edits in ${byteLength(patch)} bytes`, {
      hint: `Pass limit: ${all.length} to have it whole, or page through format: "edits"`,
    });
  }
  const most = Math.max(Math.min(limit, all.length - start), 0);
  return reply(maxBytes === Infinity ? most : Math.max(largest(most, fits), patch ? 0 : 1));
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
      const guessed = !certain.has(id);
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

/** One token may be both the key and the variable of a shorthand, and then both change, unless one is a guess. */
function spell(same: Omit<Renamed, "newText">[], oldName: string, newName: string): Renamed {
  const sure = same.filter(({ guessed }) => !guessed);
  const sides = new Set((sure.length ? sure : same).map(({ shorthand }) => shorthand)),
    [side] = sides.size === 1 ? sides : [];
  const newText = side === "value" ? `${oldName}: ${newName}` : side === "key" ? `${newName}: ${oldName}` : newName;
  return { ...same[0], guessed: !sure.length, newText };
}
