// Finds a symbol by its id or name.
import { posix } from "node:path";
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { didYouMean } from "../../core/near.ts";
import { isConstructor } from "./constructors.ts";
import { type Definition, isField, type Site, symbolId } from "./facts.ts";
import type { Records } from "./index/records.ts";
import { isReadByName } from "./languages/mod.ts";
import { isDeclarationFile } from "./link/typings.ts";
import { isTestCode } from "./navigate/tests.ts";
import { missedUses, someOf } from "./unread.ts";
import type { Workspace } from "./workspace.ts";

export interface CodeSymbol {
  id: string;
  file: string;
  definition: Definition;
  site: Site;
}

const MAX_LISTED = 30;
const MAX_WEIGHED = 200;
const WHAT_IS_INDEXED = "Pass a name, file:name or file:line. Local variables, packages' symbols and ignored files " +
  "are not indexed: search the text for those";

/** The memory cell has no workspace, and so takes no absolute path. */
interface Index {
  records: Records;
  workspace?: Workspace;
}

/** What one call has looked up. Symbols are asked for only once the index is fresh. */
const known = new WeakMap<Records, { symbols: Map<string, Map<string, CodeSymbol>>; files: Map<string, string> }>();
const knownTo = (records: Records) =>
  known.getOrInsertComputed(records, () => ({ symbols: new Map(), files: new Map() }));

function byId({ records }: Index, file: string): Map<string, CodeSymbol> {
  return knownTo(records).symbols.getOrInsertComputed(file, () => {
    const { sites } = records.sites(file);
    const symbols = records.outline(file).definitions
      .map((definition, index) => ({ id: symbolId(file, definition.key), file, definition, site: sites[index] }));
    for (const { id } of symbols) knownTo(records).files.set(id, file);
    return new Map(symbols.map((symbol) => [symbol.id, symbol]));
  });
}

export function symbolsIn(index: Index, file: string): CodeSymbol[] {
  return [...byId(index, file).values()];
}

/** The id of the innermost symbol around each offset, or else the file's own. */
export function symbolsAt(index: Index, file: string, offsets: number[]): string[] {
  const symbols = offsets.length ? symbolsIn(index, file).sort((a, b) => a.site.span[0] - b.site.span[0]) : [];
  return offsets.map((at) => symbols.findLast(({ site: { span } }) => span[0] <= at && at < span[1])?.id ?? file);
}

export function symbolOf(index: Index, id: string): CodeSymbol | undefined {
  const file = fileOf(index, id);
  return file === undefined ? undefined : byId(index, file).get(id);
}

/** The file that a scanned symbol is in. A saved node of the same id may cover it in the graph. */
export function fileOf({ records }: Index, id: string): string | undefined {
  const sql =
    `SELECT origin FROM (SELECT origin FROM nodes WHERE id = ?1 UNION SELECT origin FROM covered_nodes WHERE id = ?1)
    WHERE origin <> ?1 AND EXISTS (SELECT 1 FROM code_facts WHERE file = origin)`;
  return knownTo(records).files.getOrInsertComputed(id, () => records.column(sql, id)[0]);
}

/** Takes an id, a name, `Class.method`, either of those after a file, or `file:line`. */
export function findSymbol(index: Index, given: string): CodeSymbol {
  const { records, workspace } = index;
  // `Door#open` is a method, as is Go's `(*Door).open`, but `parse#2` a repeat and `r#type` a raw name in Rust.
  const wanted = given.trim().replace(/(\(\)|!)$/, "").replaceAll("::", ".").replaceAll("\\", "/").replace(/^\.\//, "")
    .replace(/\.prototype\.|\b(?<!\br)#(?!\d)/, ".").replace(/\(\*?(\w+)\)\./, "$1.");
  const [, path, line, column] = /^(.+?):(\d+)(?::(\d+))?$/.exec(wanted) ?? [];
  const exact = [given, wanted].find((id) => fileOf(index, id));
  const matches = exact ? [exact] : line ? idsAt(index, path, Number(line), Number(column)) : idsLike(index, wanted);
  const symbols = matches.slice(0, MAX_WEIGHED).map((id) => symbolOf(index, id)!);
  if (symbols.length === 1) return symbols[0];
  const apart = symbols.filter((one) => !symbols.some((other) => isPartOf(records, one, other)));
  if (apart.length === 1 && matches.length <= MAX_WEIGHED && !line) return apart[0];
  if (matches.length) {
    // Fields and nested functions share names with everything, and are the least likely to be meant.
    const rank = ({ definition, file }: CodeSymbol) =>
      Number(definition.local || isField(definition)) * 2 + Number(isTestCode(file));
    const ids = [...symbols.sort((a, b) => rank(a) - rank(b)).map(({ id }) => id), ...matches.slice(MAX_WEIGHED)];
    throw new ToolError("invalid_input", `${quote(given)} names several symbols: ${someOf(ids, MAX_LISTED)}`, {
      hint: "Pass one of these ids",
    });
  }
  const [problem] = records.column("SELECT problem FROM code_files WHERE id = ?", wanted.split(":")[0]);
  const names = records.column("SELECT DISTINCT name FROM nodes WHERE origin > '' AND type <> 'file'");
  // A file's name is near no symbol's.
  const name = wanted.split(/[:.]/).at(-1)!, isName = !line && (problem !== null || wanted.includes(":"));
  const unread = isName && workspace ? missedUses({ records, workspace }, [name]) : [];
  const near = isName ? didYouMean(name, names, "") : "", inFile = isName ? topIds(index, wanted.split(":")[0]) : [];
  const instead = inFile.length ? `That file declares ${someOf(inFile)}.` : "";
  const hint = [[near, instead, WHAT_IS_INDEXED].filter(Boolean).join(" "), ...unread].join(". ");
  throw new ToolError(
    "not_found",
    `No symbol ${quote(given)} is in the scanned code${problem ? `. Its file: ${problem}` : ""}`,
    { hint },
  );
}

/**
 * A prototype, as in a C header or a declaration file, is no other symbol than its function, nor a setter than its
 * getter, nor a constructor than the class of its name.
 */
function isPartOf(records: Records, { id, file, definition }: CodeSymbol, whole: CodeSymbol): boolean {
  const other = whole.definition,
    sql = "SELECT 1 FROM edges WHERE source = ? AND target = ? AND relationship = 'overrides'";
  if (isDeclarationFile(file)) return !isDeclarationFile(whole.file) && records.column(sql, id, whole.id).length > 0;
  if (other.type === "class") return definition.parent === other.key && isConstructor(definition, file);
  if (definition.getter) return id !== whole.id && plainKey(id) === whole.id;
  return Boolean(definition.prototype) && !other.prototype && plainKey(definition.key) === plainKey(other.key);
}

function topIds(index: Index, file: string): string[] {
  const symbols = index.records.files().includes(file) ? symbolsIn(index, file) : [];
  return symbols.filter(({ definition }) => !definition.parent).map(({ id }) => id);
}

const plainKey = (key: string) => key.replace(/#\d+$/, "");

/** What is declared on a line, or else the innermost symbol around it. */
function idsAt(index: Index, path: string, line: number, column: number): string[] {
  const id = index.workspace?.idOf(path) ?? path, files = index.records.files();
  return (files.includes(id) ? [id] : files.filter((file) => file.endsWith(`/${id}`))).flatMap((file) => {
    const symbols = symbolsIn(index, file).sort((a, b) => a.site.span[0] - b.site.span[0]);
    const named = symbols.filter(({ site }) =>
      site.tokens.some(([at, start, text]) => at === line && !(column < start || column > start + text.length))
    );
    const outermost = named.filter(({ definition }) =>
      !named.some((other) => other.definition.key === definition.parent)
    );
    const around = symbols.filter(({ site: { metadata } }) => metadata.line <= line && line <= metadata.endLine);
    return (outermost.length ? outermost : around.slice(-1)).map(({ id }) => id);
  });
}

function idsLike({ records, workspace }: Index, wanted: string): string[] {
  const colon = wanted.lastIndexOf(":"), key = wanted.slice(colon + 1), name = key.split(".").at(-1)!;
  const typed = wanted.slice(0, Math.max(colon, 0)), file = workspace?.idOf(typed) ?? typed;
  const rows = records.all<{ id: string; origin: string }>(
    `SELECT id, origin FROM (SELECT id, origin, name FROM nodes UNION ALL SELECT id, origin, name FROM covered_nodes)
      WHERE name = ? AND id <> origin AND origin IN (SELECT file FROM code_facts) ORDER BY id`,
    name,
  );
  const named = rows.filter(({ origin }) => !file || `/${origin}`.endsWith(`/${file}`))
    .map(({ id, origin }) => ({ id, origin, own: plainKey(id.slice(origin.length + 1)) }));
  const plain = named.filter(({ own }) => `.${own}`.endsWith(`.${key}`));
  return (plain.length ? plain : named.filter(({ origin, own }) => isQualified(records, key, origin, own))).map((
    { id },
  ) => id);
}

/** Whether a name is a symbol's key after its module, package or namespace, as code would write it. */
function isQualified(records: Records, name: string, file: string, key: string): boolean {
  if (!name.endsWith(`.${key}`)) return false;
  // Namespaces are not recorded, so only a class's name vouches for the rest.
  if (isReadByName(file)) return key.includes(".");
  const qualifier = `/${name.slice(0, -key.length - 1).replaceAll(".", "/")}`.replace(/^\/crate\b/, "/src");
  return [file.replace(/\.\w+$/, ""), posix.dirname(file), records.outline(file).package ?? ""].some((path) =>
    `/${path}`.endsWith(qualifier)
  );
}
