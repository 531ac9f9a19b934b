// Finds where a statement would get a wrong answer from a column, by what SQLite compiles it to.
import type { DatabaseSync } from "node:sqlite";
import type { Column } from "../../../../formats/tables/table.ts";
import { Flow } from "./flow.ts";
import type { Step } from "./program.ts";
import { type Use, usesIn } from "./uses.ts";
import { isSite, type Site } from "./watch.ts";

/** A table in a connection, with its columns in their stored order. */
interface Stored {
  schema: "main" | "temp";
  name: string;
  columns: Column[];
}

export interface Misuse<Table> {
  table: Table;
  column: Column;
  kind: Use<unknown>["kind"];
  /** Where the caller cleans the column first. Then only the values that come of it can tell. */
  sites?: Site[];
}

/** Text as a file may spell a value, which no longer matches the column that holds it. */
const OLD_SPELLINGS = {
  boolean: /^[\s%*]*(true|false|t|f|yes|no|y|n)[\s%*]*$/i,
  date: /^[\d%]{1,4}([/.])[\d%]{1,2}\1[\d%]{1,4}/,
};
type Spelling = keyof typeof OLD_SPELLINGS;

const spellingOf = (text: unknown) =>
  (["boolean", "date"] as const).find((kind) => typeof text === "string" && OLD_SPELLINGS[kind].test(text));

export function mayMislead({ doubt, boolean, nonNumber }: Column): boolean {
  return Boolean(doubt || boolean || nonNumber);
}

/** The tables that the program reads, by the steps that open them. */
export function openedTables<Table extends Stored>(db: DatabaseSync, steps: Step[], tables: Table[]): Map<Step, Table> {
  return new Map(tables.flatMap((table) => {
    const [stored] = db.prepare(`SELECT rootpage FROM ${table.schema}.sqlite_master WHERE name = ?`).all(table.name);
    const schema = table.schema === "main" ? 0 : 1;
    return steps.filter(({ opcode, p2, p3 }) => opcode === "OpenRead" && p2 === stored.rootpage && p3 === schema)
      .map((step) => [step, table] as const);
  }));
}

/** One for each column at most, beside those with sites. */
export function misusesIn<Table extends Stored>(
  steps: Step[],
  opened: Map<Step, Table>,
  params: unknown[],
): Misuse<Table>[] {
  // A program does not say which parameter has which name, so only the plainest words count.
  const bound = params.some((value) => typeof value === "string" && /^(true|false)$/i.test(value))
    ? "boolean"
    : undefined;
  const flow = new Flow<Column | Spelling | Site | "text">(steps, ({ opcode, p2, p4 }, open) => {
    if (opcode === "String8") return isSite(p4) ? p4 : spellingOf(p4) ?? "text";
    if (opcode === "Variable") return bound;
    const column = open && opened.get(open)?.columns[p2];
    return column && mayMislead(column) ? column : undefined;
  });
  const found = new Map<Column, Misuse<Table>>(), cleaned: Misuse<Table>[] = [];
  for (const use of usesIn(steps, flow)) {
    const sites = use.traces.flatMap(({ origin, isEdited }) => isSite(origin) && !isEdited ? [origin] : []);
    for (const { origin, isEdited = false } of use.traces) {
      if (typeof origin !== "object" || found.has(origin)) continue;
      const verdict = misleads(origin, isEdited, use);
      if (!verdict) continue;
      const table = opened.values().find(({ columns }) => columns.includes(origin))!;
      const misuse = { table, column: origin, kind: use.kind };
      if (verdict === "maybe" && sites.length) cleaned.push({ ...misuse, sites });
      else found.set(origin, misuse);
    }
  }
  return [...found.values(), ...cleaned];
}

function misleads({ doubt, boolean, date }: Column, isEdited: boolean, { kind, isTest, traces }: Use<unknown>) {
  const meets = (constant: Spelling | "text") =>
    traces.some(({ origin, isEdited }) => origin === constant && !isEdited);
  if (!doubt) {
    if (isEdited || kind === "cast") return false;
    if (boolean) return kind === "match" && meets("boolean");
    return kind === "arithmetic" || Boolean(date && kind !== "dates" && meets("date"));
  }
  if (!isEdited && kind !== "cast") return kind !== "match" && kind !== doubt.allows;
  if (doubt.kind === "date" || kind === "match" || kind === "dates") return false;
  // What the caller has cleaned is still text, which is above every number.
  if (kind === "order") return isTest && !meets("text") ? true : "maybe";
  if (doubt.allows) return false;
  // A CAST alone would choose a decimal mark unasked.
  return !isEdited && doubt.fixes.some(({ options }) => options.decimal) ? true : "maybe";
}
