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

/** Text that means true or false, and so matches no boolean. */
const WORD = "word";
const TRUTH = /^[\s%*]*(true|false|t|f|yes|no|y|n)[\s%*]*$/i;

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
  const bindsWord = params.some((value) => typeof value === "string" && /^(true|false)$/i.test(value));
  const flow = new Flow<Column | typeof WORD>(steps, ({ opcode, p2, p4 }, open) => {
    if ((opcode === "String8" && TRUTH.test(p4 ?? "")) || (opcode === "Variable" && bindsWord)) return WORD;
    const column = open && opened.get(open)?.columns[p2];
    return column?.doubt || column?.boolean ? column : undefined;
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

function misleads({ doubt }: Column, { isEdited }: Trace<unknown>, { kind, traces }: Use<unknown>): boolean {
  if (!doubt) return kind === "match" && !isEdited && traces.some(({ origin }) => origin === WORD);
  // What the caller has cleaned is theirs to judge. But it is still text, which does not sort as numbers do.
  if (isEdited) return kind === "order" && doubt.kind === "number";
  return kind !== "match" && kind !== doubt.allows;
}
