import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../../../core/context.ts";
import { ToolError } from "../../../../../core/errors.ts";
import { exactScalar } from "../../../../../core/exact.ts";
import { quote } from "../../../../../core/json.ts";
import { allowOnDisk, limitTempFiles } from "../../../../../core/temp_limit.ts";
import { authorizing } from "../authorizer.ts";
import { explain } from "../explain.ts";
import { CODE, codeOf } from "../faults.ts";
import type { Params } from "../params.ts";
import type { RowPage } from "../../../rows.ts";
import { MEMORY, type Source } from "../../../selection.ts";
import { foldCase } from "../sql_text.ts";
import { openForWriting } from "./database.ts";
import { hasDeferredKeys, watchKeys } from "./foreign_keys.ts";
import { leaveToCommit, STEP } from "../../../write/handshake.ts";
import { type BoundStatement, readScript } from "./script.ts";
import { changesRows, runStatement } from "./statement.ts";

export interface WriteRequest extends Source {
  id: string;
  sql: string;
  params?: Params;
  dryRun?: boolean;
  maxChanges?: number;
  foreignKeys: boolean;
}

/** Until a write outgrows this many KB, it leaves the file untouched and readers undisturbed. */
const CACHE_KB = 65_536;
/** Loading a file inserts rows that are not the caller's, and only another insert sets last_insert_rowid() back. */
const FORGET_ROWID = `CREATE TEMP TABLE "holdall:zero"(id INTEGER PRIMARY KEY); INSERT INTO "holdall:zero" VALUES (0);
  DROP TABLE "holdall:zero"`;

export async function execute(request: WriteRequest, ctx: Context): Promise<unknown> {
  const { db, path } = openForWriting(request, ctx);
  let tables: string[] = [], notes: string[] = [];
  try {
    const script = readScript(request.sql, request.params);
    limitTempFiles(path === MEMORY ? 0 : Deno.statSync(path).size);
    if (request.files?.length) {
      const { DataSource } = await import("../../../data/data_source.ts");
      const { Workspace } = await import("../../../data/workspace.ts");
      const data = await DataSource.open(request, path, ctx);
      notes = await data.withSql(request.sql, (_, notes) => notes, new Workspace(db));
      tables = data.names();
      db.exec(FORGET_ROWID);
    }
    ctx.emit(STEP, { id: request.id, step: "running" });
    // SQLite ignores this PRAGMA inside a transaction.
    db.exec(`PRAGMA foreign_keys = ${request.foreignKeys ? "ON" : "OFF"}; PRAGMA cache_size = -${CACHE_KB}`);
    db.exec("BEGIN IMMEDIATE");
    // Each statement sets its own rule inside this one.
    const result = authorizing(db, () => true, () => runScript(db, script, request, tables, notes));
    if (request.dryRun) return { ...result, dryRun: true };
    allowOnDisk(Infinity);
    await leaveToCommit(request.id, ctx);
    db.exec("COMMIT");
    return result;
  } catch (error) {
    if (codeOf(error) === CODE.READONLY) {
      throw new ToolError("permission_denied", `Cannot write ${quote(request.dbPath)}: it or its folder is read-only`);
    }
    throw explain(error, { db, shown: request.dbPath, policy: ctx.policy, tables });
  } finally {
    if (db.isTransaction) db.exec("ROLLBACK");
    db.close();
  }
}

function runScript(
  db: DatabaseSync,
  script: BoundStatement[],
  request: WriteRequest,
  tables: string[],
  notes: string[],
) {
  const { foreignKeys, dryRun, sql } = request;
  const rules = { foreignKeys, fileTables: new Set(tables.map(foldCase)) };
  // SQLite checks deferred keys at the commit, which a dry run never reaches. Ending the deferral forgets them.
  const isDeferred = /defer_foreign_keys/i.test(sql) || (dryRun && (/deferred/i.test(sql) || hasDeferredKeys(db)));
  const checkKeys = !foreignKeys || isDeferred ? watchKeys(db) : undefined;
  const before = counters(db);
  let changes = 0, dropsRows = false, page: RowPage | undefined;
  const lastChanges = db.prepare("SELECT changes() AS n");
  for (const statement of script) {
    const own = runStatement(db, statement, rules);
    // After any other statement, changes() still tells of an earlier one.
    if (changesRows(statement)) changes += Number(lastChanges.all()[0].n);
    refuseExcess(changes, request.maxChanges);
    dropsRows ||= Boolean(own && page?.rowCount);
    page = own ?? page;
  }
  checkKeys?.();

  const after = counters(db);
  const cut = page?.truncated ? ["The rows are cut, but every change was made. Read the rest with sqlite_query"] : [];
  const earlier = dropsRows ? ["Several statements gave rows, and these are only the last one's"] : [];
  const allNotes = [...notes, ...page?.notes ?? [], ...cut, ...earlier];
  return {
    changes,
    totalChanges: Number(after.total - before.total),
    lastInsertRowid: exactScalar(after.rowid),
    ...page && { columns: page.columns, rows: page.rows, truncated: page.truncated },
    ...allNotes.length > 0 && { notes: allNotes },
  };
}

function counters(db: DatabaseSync): { total: bigint; rowid: bigint } {
  const statement = db.prepare("SELECT total_changes() AS total, last_insert_rowid() AS rowid");
  statement.setReadBigInts(true);
  return statement.all()[0] as { total: bigint; rowid: bigint };
}

function refuseExcess(changes: number, maxChanges = Infinity): void {
  if (changes <= maxChanges) return;
  throw new ToolError("too_large", `The write would change at least ${changes} rows, and maxChanges is ${maxChanges}`, {
    hint: "Narrow its WHERE, or raise maxChanges. dryRun without it gives the whole count",
  });
}
