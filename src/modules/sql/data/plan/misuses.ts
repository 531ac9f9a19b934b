// Finds where a statement would get a wrong answer from a column, by what SQLite compiles it to.
import type { DatabaseSync } from "node:sqlite";
import type { Column } from "../../../../formats/tables/table.ts";
import { Flow, type Trace } from "./flow.ts";
import type { Step } from "./program.ts";
import { type Use, usesIn } from "./uses.ts";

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

/** One for each column at most. */
export function misusesIn<Table extends Stored>(
  steps: Step[],
  opened: Map<Step, Table>,
  params: unknown[],
): Misuse<Table>[] {
  // A program does not say which parameter has which name, so only the plainest words count.
  const bound = params.some((value) => typeof value === "string" && /^(true|false)$/i.test(value))
    ? "boolean"
    : undefined;
  const flow = new Flow<Column | Spelling>(steps, ({ opcode, p2, p4 }, open) => {
    if (opcode === "String8") return spellingOf(p4);
    if (opcode === "Variable") return bound;
    const column = open && opened.get(open)?.columns[p2];
    return column && mayMislead(column) ? column : undefined;
  });
  const found = new Map<Column, Misuse<Table>>();
  for (const use of usesIn(steps, flow)) {
    for (const trace of use.traces) {
      const { origin } = trace;
      if (typeof origin !== "object" || found.has(origin) || !misleads(origin, trace, use)) continue;
      const table = opened.values().find(({ columns }) => columns.includes(origin))!;
      found.set(origin, { table, column: origin, kind: use.kind });
    }
  }
  return [...found.values()];
}

function misleads(
  { doubt, boolean, date }: Column,
  { isEdited }: Trace<unknown>,
  { kind, traces }: Use<unknown>,
): boolean {
  if (!doubt) {
    const meets = (spelling: Spelling) => traces.some(({ origin }) => origin === spelling);
    if (isEdited) return false;
    if (boolean) return kind === "match" && meets("boolean");
    return kind === "arithmetic" || Boolean(date && kind !== "dates" && meets("date"));
  }
  // What the caller has cleaned is theirs to judge. But it is still text, which does not sort as numbers do.
  if (isEdited) return kind === "order" && doubt.kind === "number";
  return kind !== "match" && kind !== doubt.allows;
}
