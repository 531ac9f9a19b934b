// The replies that are the same on every engine.
import { BUDGET_BYTES } from "../../core/budget.ts";
import { ToolError } from "../../core/errors.ts";
import type { Engine, Query, Write } from "./engine.ts";
import { type RowOptions, type RowPage, RowPager } from "./rows.ts";

/** The rest of the budget is for the counts and notes. */
const RETURNED = { limit: 200, offset: 0, maxBytes: BUDGET_BYTES - 3000, rowFormat: "arrays" } as const;

export async function queryPage(engine: Engine, args: Query & RowOptions): Promise<RowPage> {
  // The spare row shows whether more follow.
  const query = { sql: args.sql, params: args.params, offset: args.offset, limit: args.limit + 1 };
  return (await engine.query(query, (columns, notes) => new RowPager(columns, args, notes))).page();
}

export async function executeWrite(engine: Engine, write: Write) {
  const { returned, notes = [], ...counts } = await engine.execute(write, (columns) => new RowPager(columns, RETURNED));
  const page = returned?.page();
  notes.push(...page?.notes ?? []);
  if (page?.truncated) notes.push("The rows are cut, but every change was made. Read the rest with a query");
  return {
    ...counts,
    ...page && { columns: page.columns, rows: page.rows, truncated: page.truncated },
    ...notes.length > 0 && { notes },
    ...write.dryRun && { dryRun: true },
  };
}

/** An engine calls this after each statement of a write. */
export function refuseExcess(changes: number, maxChanges = Infinity): void {
  if (changes <= maxChanges) return;
  throw new ToolError("too_large", `The write would change at least ${changes} rows, and maxChanges is ${maxChanges}`, {
    hint: "Narrow its WHERE, or raise maxChanges. dryRun without it gives the whole count",
  });
}
