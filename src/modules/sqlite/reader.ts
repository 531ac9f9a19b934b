// What the reading tools do inside their cell.
import type { Context } from "../../core/context.ts";
import { type Paging } from "../../core/paging.ts";
import { discover } from "./discover.ts";
import { type RowOptions, type RowPage, RowPager } from "./rows.ts";
import * as schema from "./schema.ts";
import { type Select, select } from "./select.ts";
import { MEMORY, type Source } from "./selection.ts";
import { withSource } from "./source.ts";

export function query(args: Source & Select & RowOptions, ctx: Context): RowPage {
  return withSource(
    args,
    ctx,
    (db) => select(db, { ...args, limit: args.limit + 1 }, (columns) => new RowPager(columns, args)).page(),
  );
}

export function listTables(args: Source & Paging & { pattern?: string }, ctx: Context): schema.TableList {
  return withSource(args, ctx, (db) => schema.listTables(db, args));
}

export function describeTable(args: Source & { table_name: string }, ctx: Context): unknown {
  return withSource(args, ctx, (db) => schema.describeTable(db, args.table_name));
}

export function inspect(source: Source, ctx: Context): { filePath: string; tables: number; sizeBytes: number } {
  return withSource(source, ctx, (db, filePath) => ({
    filePath,
    tables: schema.listRelations(db).filter(({ type }) => type !== "view").length,
    sizeBytes: filePath === MEMORY ? 0 : Deno.statSync(filePath).size,
  }));
}

export function status({ dbPath }: Partial<Source>, ctx: Context): unknown {
  const mode = ctx.policy.db ? "fixed" : "manual";
  if (dbPath !== undefined) {
    const found = inspect({ dbPath }, ctx);
    return { isOpen: true, mode, writable: ctx.paths.mayWrite(found.filePath), ...found };
  }
  const { roots } = ctx.policy;
  return {
    isOpen: false,
    mode,
    writable: false,
    filePath: null,
    tables: 0,
    sizeBytes: 0,
    ...discover(roots, ctx.paths),
    ...!roots.length && { notes: ["No root is set. Have the operator start Holdall with --root DIR or --db FILE"] },
  };
}
