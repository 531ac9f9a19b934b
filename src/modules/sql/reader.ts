// What the reading tools do inside their cell.
import type { Context } from "../../core/context.ts";
import type { Paging } from "../../core/paging.ts";
import { discover } from "./discover.ts";
import { profile as profileTable, type ProfileRequest } from "./engines/sqlite/profile.ts";
import { type RowOptions, type RowPage, RowPager } from "./rows.ts";
import * as schema from "./engines/sqlite/schema.ts";
import { type Select, select } from "./engines/sqlite/select.ts";
import { MEMORY, type Source } from "./selection.ts";
import { Database, locate, openSource, type Work } from "./engines/sqlite/open.ts";

export async function query(args: Source & Select & RowOptions, ctx: Context): Promise<RowPage> {
  const selection = { ...args, limit: args.limit + 1 };
  return (await openSource(args, ctx))
    .withSql(args.sql, (db, notes) => select(db, selection, (columns) => new RowPager(columns, args, notes)).page());
}

export async function listTables(
  args: Source & Paging & { pattern?: string },
  ctx: Context,
): Promise<schema.TableList> {
  const source = await openSource(args, ctx);
  if (source instanceof Database) return source.with((db) => schema.listTables(db, args));
  return await (await import("./data/listing.ts")).listTables(source, args);
}

export function describeTable(args: Source & { table_name: string }, ctx: Context): Promise<unknown> {
  return onTable(args, ctx, (db) => schema.describeTable(db, args.table_name));
}

export function profile(args: Source & ProfileRequest, ctx: Context): Promise<unknown> {
  return onTable(args, ctx, (db) => profileTable(db, args));
}

async function onTable(args: Source & { table_name: string }, ctx: Context, work: Work<object>): Promise<unknown> {
  const source = await openSource(args, ctx);
  return source.withTable(args.table_name, (db, notes) => ({ ...work(db, notes), ...notes.length > 0 && { notes } }));
}

interface Inspection {
  filePath: string;
  tables: number;
  sizeBytes: number;
  /** Whether it is a database, and so could be written. */
  isDatabase: boolean;
}

/** Loads no data file. */
export async function inspect({ dbPath }: Source, ctx: Context): Promise<Inspection> {
  const source = await openSource({ dbPath }, ctx);
  const filePath = locate(dbPath, ctx);
  if (source instanceof Database) {
    const tables = source.with((db) => schema.listRelations(db)).filter(({ type }) => type !== "view").length;
    return { filePath, tables, sizeBytes: filePath === MEMORY ? 0 : Deno.statSync(filePath).size, isDatabase: true };
  }
  const paths = new Set(source.catalog.tables.values().map(({ path }) => path));
  const sizeBytes = paths.values().reduce((sum, path) => sum + Deno.statSync(path).size, 0);
  return { filePath, tables: source.catalog.tables.size, sizeBytes, isDatabase: false };
}

export async function status({ dbPath }: Partial<Source>, ctx: Context): Promise<unknown> {
  const mode = ctx.policy.db ? "fixed" : "manual";
  if (dbPath !== undefined) {
    const { isDatabase, ...found } = await inspect({ dbPath }, ctx);
    return { isOpen: true, mode, writable: isDatabase && ctx.paths.mayWrite(found.filePath), ...found };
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
