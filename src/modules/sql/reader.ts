// The cell that reads. It runs a caller's SQL, and may write nowhere.
import type { DatabaseSync } from "node:sqlite";
import { BUDGET_BYTES } from "../../core/budget.ts";
import type { Context } from "../../core/context.ts";
import { jsonBytes } from "../../core/reply_size.ts";
import type { Table } from "../../formats/tables/table.ts";
import { queryPage } from "./answers.ts";
import type { Seam } from "./database/seams.ts";
import { discover } from "./discover.ts";
import type { Query } from "./engine.ts";
import { Database, type Work } from "./engines/sqlite/database.ts";
import { describeTable, type TableRequest } from "./engines/sqlite/describe.ts";
import { SqliteEngine } from "./engines/sqlite/engine.ts";
import { profile as profileTable, type ProfileRequest } from "./engines/sqlite/profile.ts";
import { type ListRequest, listTables } from "./listing.ts";
import type { RowOptions } from "./rows.ts";
import { takeFitting } from "./sizes.ts";
import { locate, MEMORY, outcomeOf, type Source } from "./source.ts";

export function query(ctx: Context, source: Source, args: Query & RowOptions) {
  return outcomeOf(() => queryPage(new SqliteEngine(source, ctx), args));
}

export async function queryAfter(ctx: Context, source: Source, args: Query & RowOptions, start?: Seam) {
  const { pageAfter } = await import("./database/seams.ts");
  return outcomeOf(() => pageAfter(new SqliteEngine(source, ctx), args, start));
}

export function list(ctx: Context, source: Source, args: ListRequest) {
  return outcomeOf(() => listTables(new SqliteEngine(source, ctx), args, BUDGET_BYTES));
}

export function describe(ctx: Context, source: Source, args: TableRequest) {
  return onTable(ctx, source, args, describeTable);
}

export function profile(ctx: Context, source: Source, args: ProfileRequest) {
  return onTable(ctx, source, args, profileTable);
}

/** `work` is told how many bytes its result may have. */
function onTable<Request extends TableRequest, T extends object>(
  ctx: Context,
  source: Source,
  request: Request,
  work: (db: DatabaseSync, request: Request, room: number, about?: Table) => T,
) {
  const withNotes: Work<T> = (db, notes, about) => ({
    ...work(db, request, request.limit === undefined ? BUDGET_BYTES - jsonBytes({ notes }) : Infinity, about),
    ...notes.length > 0 && { notes },
  });
  return outcomeOf(async () =>
    await (await new SqliteEngine(source, ctx).open()).withTable(request.table_name, withNotes)
  );
}

/** Loads no data file. */
export function inspect(ctx: Context, { dbPath }: Source) {
  return outcomeOf(async () => {
    const source = await new SqliteEngine({ dbPath }, ctx).open(), filePath = locate(dbPath, ctx);
    const isDatabase = source instanceof Database;
    const paths = new Set(
      isDatabase ? [filePath] : source.catalog.tables.values().flatMap(({ versions }) => Object.keys(versions)),
    );
    return {
      writable: isDatabase && ctx.paths.mayWrite(filePath),
      filePath,
      tables: (await source.relations()).filter(({ isView }) => !isView).length,
      sizeBytes: paths.values().reduce((sum, path) => sum + (path === MEMORY ? 0 : Deno.statSync(path).size), 0),
    };
  });
}

export function available({ policy: { roots }, paths }: Context) {
  const advice = "No root is set. Have the operator start Holdall with --root DIR or --db FILE";
  const found = discover(roots, paths), available = takeFitting(found.available, BUDGET_BYTES / 2);
  const truncated = found.truncated || available.length < found.available.length;
  return { available, truncated, ...!roots.length && { notes: [advice] } };
}

/** Throws the reason why `path` may not be written, if there is one. */
export function checkWritable({ paths }: Context, path: string): void {
  paths.write(path);
}
