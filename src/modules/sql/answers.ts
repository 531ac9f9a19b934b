// The replies that are the same on every engine.
import { BUDGET_BYTES } from "../../core/budget.ts";
import { ToolError } from "../../core/errors.ts";
import { jsonBytes } from "../../core/reply_size.ts";
import type { Engine, Query, Write } from "./engine.ts";
import { type RowOptions, type RowPage, RowPager } from "./rows.ts";

/** The rest of the budget is for the counts and notes. */
const RETURNED = { limit: 200, offset: 0, maxBytes: BUDGET_BYTES - 3000, rowFormat: "arrays" } as const;

export async function queryPage(engine: Pick<Engine, "query">, args: Query & RowOptions): Promise<RowPage> {
  // The spare row shows whether more follow.
  const query = { sql: args.sql, params: args.params, offset: args.offset, limit: args.limit + 1 };
  const page = (await engine.query(query, (columns, notes) => new RowPager(columns, args, notes))).page();
  // A page has at least one row, however wide.
  const bytes = page.rowCount > 1 ? 0 : jsonBytes(page);
  if (bytes <= Math.max(args.maxBytes, BUDGET_BYTES)) return page;
  throw new ToolError(
    "too_large",
    `One row of these ${page.columns.length} columns takes ${bytes} bytes, with their names`,
    {
      hint: "Select fewer columns, give them short names, or raise maxBytes",
    },
  );
}

export async function executeWrite(engine: Engine, write: Write) {
  const { returned, notes = [], ...counts } = await engine.execute(write, (columns) => new RowPager(columns, RETURNED));
  const given = returned?.page(), page = jsonBytes([given, notes]) < BUDGET_BYTES - 300 ? given : undefined;
  const rest = write.dryRun ? "every change is counted" : "every change was made. Read them with a query";
  if (given && !page) notes.push(`The rows are too wide to show, but ${rest}`);
  notes.push(...page?.notes ?? []);
  if (page?.truncated) notes.push(`The rows are cut, but ${rest}`);
  return {
    ...counts,
    ...page && { columns: page.columns, rows: page.rows, truncated: page.truncated },
    ...notes.length > 0 && { notes },
    ...write.dryRun && { dryRun: true },
  };
}

const INDIRECT_HINT = "Those rows count too, as do a full-text index's own. Raise maxChanges if they are meant";

/** An engine calls this after each statement of a write. `total` counts cascades and triggers too. */
export function refuseExcess(changes: number, total: number, maxChanges = Infinity): void {
  if (total <= maxChanges) return;
  const others = total > changes ? ` (${total - changes} by cascades and triggers)` : "";
  throw new ToolError(
    "too_large",
    `The write would change at least ${total} rows${others}, and maxChanges is ${maxChanges}`,
    { hint: changes > maxChanges ? "Narrow its WHERE, or raise maxChanges if that is meant" : INDIRECT_HINT },
  );
}
