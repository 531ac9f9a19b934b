// A folder's files and their symbols, the most used first.
import { posix } from "node:path";
import { type Definition, symbolId } from "../facts.ts";
import type { Run } from "../index/run.ts";
import { isReadByName, languageNameOf } from "../languages/mod.ts";
import { kindsNotRead, NOT_READ, someOf } from "../unread.ts";
import { isWithin } from "../workspace.ts";
import { isTestCode } from "./tests.ts";

/** Edges that need types are left out, so that the order does not depend on what was asked before. */
const USERS = `SELECT target AS id, count(DISTINCT origin) AS users,
    count(DISTINCT origin) FILTER (WHERE metadata IS NULL) AS sure
  FROM edges
  WHERE relationship IN ('calls', 'references', 'extends', 'implements', 'imports')
    AND origin IN (SELECT id FROM code_files) AND instr(target, origin || ':') <> 1
  GROUP BY target`;

/** Each file shows this many names before any shows more. */
const FIRST_NAMES = 5;
const MOST_FOLDERS = 15;

interface Mapped {
  file: string;
  names: string[];
  /** How many more names it has, which are not worth their room. */
  idle: number;
  score: number;
}

/** `draw(size)` is the whole map. A lower number gives fewer names a file, and then fewer files. */
export function mapOf(run: Run, folder: string) {
  const files = ranked(run, folder), longest = files.reduce((most, { names }) => Math.max(most, names.length), 0);
  const size = files.length + Math.max(longest - FIRST_NAMES, 0), notes = notesOn(run, folder, files.length);
  const draw = (steps: number) => {
    const most = FIRST_NAMES + Math.max(steps - files.length, 0), truncated = steps < size;
    const lines = files.slice(0, steps).map(({ file, names, idle }) => {
      const left = Math.max(names.length - most, 0) + idle, more = left ? ` +${left}` : "";
      return names.length ? `${file}: ${names.slice(0, most).join(" ")}${more}` : file;
    });
    if (steps < files.length) lines.push(restOf(files.slice(steps).map(({ file }) => file), folder, steps + 1));
    const all = truncated ? [...notes, "For more, pass a folder or a file, or raise maxTokens"] : notes;
    return { outline: lines.join("\n"), truncated, notes: all.length ? all : undefined };
  };
  return { size, draw };
}

function ranked({ records }: Run, folder: string): Mapped[] {
  const counts = new Map(records.all<{ id: string; users: number; sure: number }>(USERS).map((row) => [row.id, row]));
  return records.files().filter((file) => isWithin(folder, file)).sort().map((file) => {
    // Guesses count only where there is nothing better.
    const counted = isReadByName(file) ? "users" : "sure", usersOf = (id: string) => counts.get(id)?.[counted] ?? 0;
    const { definitions } = records.outline(file);
    const symbols = outermost(file, definitions)
      .map(({ key, name, type }) => ({ name, type, users: usersOf(symbolId(file, key)) }))
      .sort((a, b) => b.users - a.users || Number(a.type === "variable") - Number(b.type === "variable"));
    const telling = symbols.filter(({ type, users }, index) => index < FIRST_NAMES || users || type !== "variable");
    const names = [...new Set(telling.map(({ name }) => name))];
    // Go's methods are as much part of a file as its functions, and its types alone would rank it low.
    const methods = definitions.filter(({ receiver }) => receiver).map(({ key }) => usersOf(symbolId(file, key)));
    // The root keeps one much-used constant from outweighing a file that does many things.
    const score = [usersOf(file), ...symbols.map(({ users }) => users), ...methods]
      .reduce((sum, users) => sum + Math.sqrt(users), 0);
    return {
      file,
      names,
      idle: new Set(symbols.map(({ name }) => name)).size - names.length,
      score: isTestCode(file) ? -1 / (score + 1) : score,
    };
  }).sort((a, b) => b.score - a.score);
}

/** A Ruby file wraps its classes in the modules that all its neighbours have too. */
function outermost(file: string, definitions: Definition[]): Definition[] {
  const inside = Map.groupBy(definitions.filter(({ member, local }) => !member && !local), ({ parent }) => parent);
  const hasMethods = ({ key }: Definition) =>
    definitions.some(({ parent, type }) => parent === key && type === "function");
  const unwrapped = (one: Definition): Definition[] =>
    inside.has(one.key) && !hasMethods(one) ? inside.get(one.key)!.flatMap(unwrapped) : [one];
  const top = inside.get(undefined) ?? [];
  return languageNameOf(file) === "ruby" ? top.flatMap(unwrapped) : top;
}

/** Counts files by their folders, as deep as a short list allows. */
function restOf(files: string[], folder: string, most: number): string {
  const groupedAt = (depth: number) => Map.groupBy(files, (file) => posix.dirname(file).split("/", depth).join("/"));
  let groups = groupedAt(folder ? folder.split("/").length + 1 : 1);
  for (let depth = 2; depth < 9; depth++) {
    const deeper = groupedAt(depth);
    if (deeper.size > groups.size && deeper.size <= MOST_FOLDERS) groups = deeper;
  }
  const counts = [...groups].sort(([, a], [, b]) => b.length - a.length).map(([name, { length }]) =>
    `${name}/ ${length}`
  );
  return `${files.length} more files: ${someOf(counts, Math.min(most, MOST_FOLDERS))}`;
}

function notesOn({ records }: Run, folder: string, files: number): string[] {
  const unread = records.all<{ id: string; problem: string }>(
    "SELECT id, problem FROM code_files WHERE outline IS NULL",
  )
    .filter(({ id }) => isWithin(folder, id));
  const idsOf = (isOther: boolean) =>
    unread.filter(({ problem }) => problem === NOT_READ === isOther).map(({ id }) => id);
  return [
    ...kindsNotRead(idsOf(true)),
    ...idsOf(false).length ? [`Skipped: ${someOf(idsOf(false))}`] : [],
    ...files || unread.length
      ? []
      : ["No source file here is scanned. If it is ignored, pass it to scanner_scan first"],
  ];
}
