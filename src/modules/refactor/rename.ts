import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { type Cut, page, type Paging } from "../../core/paging.ts";
import { withFreshIndex } from "../scanner/api.ts";
import { type FileMention, inFileOrder } from "../scanner/index/records.ts";
import type { Run, ScannerContext } from "../scanner/index/run.ts";
import { languageNameOf, languageOf } from "../scanner/languages/mod.ts";
import { isConstructor, relatedTo } from "../scanner/related.ts";
import { type CodeSymbol, findSymbol, symbolsIn } from "../scanner/symbols.ts";
import { type Conflict, conflictsOf } from "./conflicts.ts";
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

export type Renamed = Pick<FileMention, "file" | "token" | "shorthand" | "guessed"> & { newText: string };

const MAX_CONFLICTS = 30;
const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}]*$/u;

export function renameImpact(ctx: ScannerContext, args: { symbol: string; newName: string } & Paging): Promise<Impact> {
  return withFreshIndex(ctx, async (run) => {
    const symbol = findSymbol(run, args.symbol), { newName } = args, oldName = symbol.definition.name;
    await checkName(symbol, newName);
    const symbols = withTwins(run, symbol), related = [];
    for (const one of symbols) related.push(await relatedTo(run, one, { whole: true }));
    const declarations = symbols.flatMap(({ file, site }) => site.tokens.map((token) => ({ file, token })));
    // A token under another name is an alias, which stays.
    const tokens = [...declarations, ...related.flatMap(({ mentions }) => mentions)].filter(({ token }) =>
      token[2] === oldName
    );
    const renamed = Map.groupBy(tokens, ({ file, token }) => `${file}\0${token}`).values()
      .map((same) => spell(same, oldName, newName)).toArray().sort(inFileOrder);
    const family = new Set(related.flatMap((one) => [...one.family]));
    const conflicts = await conflictsOf(run, { symbol, family, renamed, newName });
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
      ...doubtsOf(run, symbol, related[0]),
    };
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

/** A value and a type of one name share their imports, a Python property has a setter, and a Java class constructors. */
function withTwins(run: Run, symbol: CodeSymbol): CodeSymbol[] {
  const { file, definition: own } = symbol, language = languageNameOf(file);
  const twins = symbolsIn(run, file).filter(({ definition: { key, name, parent, member } }) =>
    key !== own.key && name === own.name &&
    (language === "java"
      ? parent === own.key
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
