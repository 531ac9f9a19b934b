// Finds a symbol by id or name, and what refers to it.
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { didYouMean } from "../../core/near.ts";
import { type Definition, isSymbolId, OUTSIDE, type Site, symbolId } from "./facts.ts";
import { checkNames } from "./index/check_step.ts";
import { ImportGraph } from "./index/import_graph.ts";
import type { FileMention } from "./index/records.ts";
import type { Run } from "./index/run.ts";
import { languageNameOf } from "./languages/mod.ts";

export interface CodeSymbol {
  id: string;
  file: string;
  definition: Definition;
  site: Site;
}

export interface Related {
  /** The ids of the members that share its name by overriding or implementing, with its own. */
  family: Set<string>;
  /** Uses, and the declarations of the family's other members. */
  mentions: FileMention[];
  /** Members of this name whose receiver has no known type. */
  unresolved: FileMention[];
}

const MAX_LISTED = 30;

export function symbolsIn({ records }: Run, file: string): CodeSymbol[] {
  const { sites } = records.sites(file);
  return records.outline(file).definitions
    .map((definition, index) => ({ id: symbolId(file, definition.key), file, definition, site: sites[index] }));
}

/** The file that a scanned symbol is in. A saved node of the same id may cover it in the graph. */
export function fileOf({ records }: Run, id: string): string | undefined {
  return records.column(
    `SELECT origin FROM (SELECT origin FROM nodes WHERE id = ?1 UNION SELECT origin FROM covered_nodes WHERE id = ?1)
      WHERE origin <> ?1 AND origin IN (SELECT file FROM code_facts)`,
    id,
  )[0];
}

/** Takes an id, a name, `Class.method`, or either of those after a file. */
export function findSymbol(run: Run, given: string): CodeSymbol {
  const wanted = given.trim().replace(/\(\)$/, "").replaceAll("::", ".").replaceAll("\\", "/").replace(/^\.\//, "");
  const matches = fileOf(run, given) ? [given] : fileOf(run, wanted) ? [wanted] : idsLike(run, wanted);
  if (matches.length === 1) return symbolsIn(run, fileOf(run, matches[0])!).find(({ id }) => id === matches[0])!;
  if (matches.length) {
    const more = matches.length > MAX_LISTED ? `, and ${matches.length - MAX_LISTED} more` : "";
    throw new ToolError(
      "invalid_input",
      `${quote(given)} names several symbols: ${matches.slice(0, MAX_LISTED).join(", ")}${more}`,
      {
        hint: "Pass one of these ids",
      },
    );
  }
  const [problem] = run.records.column("SELECT problem FROM code_files WHERE id = ?", wanted.split(":")[0]);
  const names = run.records.column("SELECT DISTINCT name FROM nodes WHERE origin > '' AND type <> 'file'");
  const hint = didYouMean(
    wanted.split(/[:.]/).at(-1)!,
    names,
    "Pass a name or file:name. Locals and ignored files are not indexed",
  );
  throw new ToolError(
    "not_found",
    `No symbol ${quote(given)} is in the scanned code${problem ? `. Its file: ${problem}` : ""}`,
    { hint },
  );
}

function idsLike({ records, workspace }: Run, wanted: string): string[] {
  const colon = wanted.lastIndexOf(":"), key = wanted.slice(colon + 1), name = key.split(".").at(-1)!;
  const typed = wanted.slice(0, Math.max(colon, 0)), file = workspace.idOf(typed) ?? typed;
  const rows = records.all<{ id: string; origin: string }>(
    `SELECT id, origin FROM (SELECT id, origin, name FROM nodes UNION ALL SELECT id, origin, name FROM covered_nodes)
      WHERE name = ? AND id <> origin AND origin IN (SELECT file FROM code_facts) ORDER BY id`,
    name,
  );
  return rows.filter(({ id, origin }) =>
    `.${id.slice(origin.length + 1).replace(/#\d+$/, "")}`.endsWith(`.${key}`) &&
    (!file || `/${origin}`.endsWith(`/${file}`))
  ).map(({ id }) => id);
}

/** Whether `new` or a call of the class is what runs this method. */
export function isConstructor({ key, name, parent }: Definition, file: string): boolean {
  const names: Record<string, string | undefined> = {
    typescript: "constructor",
    python: "__init__",
    java: parent?.split(".").at(-1),
  };
  return parent !== undefined && key !== parent && name === names[languageNameOf(file)!];
}

/**
 * What refers to a symbol or its family. As in the compiler, two members are related if they override a common one.
 * A rename needs the `whole` family, joined by any chain of such links and by uses that may mean either.
 */
export async function relatedTo(run: Run, symbol: CodeSymbol, { whole = false } = {}): Promise<Related> {
  const { id, file, definition: { name, parent } } = symbol, language = languageNameOf(file);
  let reach = language === "typescript" && parent ? new ImportGraph(run.records).reachOf(file) : undefined;
  const read = (name: string) =>
    run.records.mentions("name", name).filter((one) => reach?.has(one.file) ?? languageNameOf(one.file) === language);
  let names = [name];
  if (reach) {
    await checkNames(run, names, reach);
    // A member of a library can have relatives in any project.
    if (familyOf(id, read(name), whole).values().some((member) => member.startsWith(OUTSIDE))) {
      reach = undefined;
      await checkNames(run, names);
    }
  } else if (language === "typescript") names = await checkExposed(run, symbol, read(name));
  // To the checker, the name in `Pen.prototype.ink = …` is a use too.
  const isOwn = (one: FileMention) =>
    !one.declares && one.file === file && symbol.site.tokens.some((token) => `${token}` === `${one.token}`);
  const all = names.flatMap(read).filter((one) => !isOwn(one));

  const family = familyOf(id, all, whole), isFamily = (other?: string) => family.has(other!);
  const isUnknown = ({ targets, declares }: FileMention) =>
    !targets.length && !declares && Boolean(symbol.definition.member);
  const mentions = all.filter((one) =>
    one.declares
      ? one.declares !== id && isFamily(one.declares)
      : one.targets.some(isFamily) || (one.guessed && isUnknown(one))
  );
  if (isConstructor(symbol.definition, file)) mentions.push(...constructions(run, symbol));
  return { family, mentions, unresolved: all.filter((one) => isUnknown(one) && !one.guessed) };
}

/** A top-level symbol needs the checker only where its module is passed around as a value. */
async function checkExposed(run: Run, { id, file, definition }: CodeSymbol, known: FileMention[]): Promise<string[]> {
  const exposers = run.records.column("SELECT id FROM code_files WHERE instr(exposes, ?)", JSON.stringify(file));
  if (!exposers.length) return [definition.name];
  const aliases = known.filter((one) => one.relationship === "exports" && one.targets.includes(id)).map(({ token }) =>
    token[2]
  );
  const own = run.records.outline(file).bindings.filter(([, path]) => path.names[0] === definition.name).map(([name]) =>
    name
  );
  const names = [...new Set([definition.name, ...aliases, ...own])];
  await checkNames(run, names, new ImportGraph(run.records).withImporters(exposers));
  return names;
}

function familyOf(id: string, mentions: FileMention[], whole: boolean): Set<string> {
  const up = new Map<string, string[]>(), down = new Map<string, string[]>();
  for (const { declares, targets } of mentions) {
    const from = declares ?? (whole ? targets[0] : undefined);
    for (const target of from ? targets : []) {
      up.getOrInsert(from!, []).push(target);
      down.getOrInsert(target, []).push(from!);
    }
  }
  const family = new Set([id]);
  for (const ways of whole ? [[up, down]] : [[up], [down]]) {
    for (const member of family) for (const way of ways) way.get(member)?.forEach((other) => family.add(other));
  }
  return family;
}

function constructions({ records }: Run, { file, definition: { parent } }: CodeSymbol): FileMention[] {
  const name = parent!.split(".").at(-1)!.replace(/#\d+$/, "");
  return records.mentions("name", name)
    .filter(({ relationship, targets }) => relationship === "calls" && targets.includes(symbolId(file, parent)));
}

export function otherSymbols({ family }: Related, own: string): string[] {
  return [...family].filter((id) => id !== own && isSymbolId(id)).sort();
}
