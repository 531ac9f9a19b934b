import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../../../core/context.ts";
import { ToolError } from "../../../../../core/errors.ts";
import { exactScalar } from "../../../../../core/exact.ts";
import { quote } from "../../../../../core/json.ts";
import { allowOnDisk, limitTempFiles } from "../../../../../core/temp_limit.ts";
import { authorizing } from "../authorizer.ts";
import { explain } from "../explain.ts";
import { CODE, codeOf } from "../faults.ts";
import { refuseExcess } from "../../../answers.ts";
import type { Stage } from "../../../data/stage.ts";
import type { OpenSink, RowSink, Write } from "../../../engine.ts";
import { MEMORY, type Source } from "../../../source.ts";
import { foldCase } from "../sql_text.ts";
import { hasDeferredKeys, watchKeys } from "./foreign_keys.ts";
import { openForWriting } from "./open.ts";
import { type BoundStatement, readScript } from "./script.ts";
import { changesRows, runStatement } from "./statement.ts";

/** "running" once its files are loaded, and "ready" when only the commit is left. */
export type Step = "running" | "ready";

export interface SqliteWrite extends Write {
  foreignKeys: boolean;
  /** The write goes on once this resolves. */
  reach(step: Step): Promise<void>;
}

/** Until a write outgrows this many KB, it leaves the file untouched and readers undisturbed. */
const CACHE_KB = 65_536;
/** Loading a file inserts rows that are not the caller's, and only another insert sets last_insert_rowid() back. */
const FORGET_ROWID = `CREATE TEMP TABLE "holdall:zero"(id INTEGER PRIMARY KEY); INSERT INTO "holdall:zero" VALUES (0);
  DROP TABLE "holdall:zero"`;

export async function execute<Sink extends RowSink>(
  source: Source,
  request: SqliteWrite,
  open: OpenSink<Sink>,
  ctx: Context,
) {
  const { db, path } = openForWriting(source.dbPath, ctx);
  let tables: string[] = [], notes: string[] = [], stage: Stage | undefined;
  try {
    const script = readScript(request.sql, request.params);
    limitTempFiles(path === MEMORY ? 0 : Deno.statSync(path).size);
    if (source.files?.length || source.served?.length) {
      const { DataSource } = await import("../../../data/data_source.ts");
      const data = await DataSource.open(source, path, ctx);
      ({ stage, notes } = await data.stageIn(db, request.sql));
      tables = data.names();
      db.exec(FORGET_ROWID);
    }
    await request.reach("running");
    // SQLite ignores this PRAGMA inside a transaction.
    db.exec(`PRAGMA foreign_keys = ${request.foreignKeys ? "ON" : "OFF"}; PRAGMA cache_size = -${CACHE_KB}`);
    db.exec("BEGIN IMMEDIATE");
    // Each statement sets its own rule inside this one.
    const { notes: own, ...counts } = authorizing(
      db,
      () => true,
      () => runScript(db, script, request, tables, open, stage),
    );
    const result = { ...counts, notes: [...notes, ...own] };
    if (request.dryRun) return result;
    allowOnDisk(Infinity);
    await request.reach("ready");
    db.exec("COMMIT");
    return result;
  } catch (error) {
    if (codeOf(error) === CODE.READONLY) {
      throw new ToolError("permission_denied", `Cannot write ${quote(source.dbPath)}: it or its folder is read-only`);
    }
    throw explain(error, { db, shown: source.dbPath, policy: ctx.policy, tables });
  } finally {
    if (db.isTransaction) db.exec("ROLLBACK");
    db.close();
  }
}

function runScript<Sink extends RowSink>(
  db: DatabaseSync,
  script: BoundStatement[],
  request: SqliteWrite,
  tables: string[],
  open: OpenSink<Sink>,
  stage?: Stage,
) {
  const { foreignKeys, dryRun, sql } = request;
  const rules = { foreignKeys, fileTables: new Set(tables.map(foldCase)) };
  // SQLite checks deferred keys at the commit, which a dry run never reaches. Ending the deferral forgets them.
  const isDeferred = /defer_foreign_keys/i.test(sql) || (dryRun && (/deferred/i.test(sql) || hasDeferredKeys(db)));
  const checkKeys = !foreignKeys || isDeferred ? watchKeys(db) : undefined;
  const counters = db.prepare("SELECT changes() AS last, total_changes() AS total, last_insert_rowid() AS rowid");
  counters.setReadBigInts(true);
  const count = () => counters.all()[0] as Record<"last" | "total" | "rowid", bigint>, before = count();
  let changes = 0, hasRows = false, dropsRows = false, returned: Sink | undefined;
  const openNext = (columns: string[]): RowSink => {
    dropsRows ||= hasRows;
    const sink = returned = open(columns);
    return { add: (row) => (hasRows = true) && sink.add(row) };
  };
  const rehearse = (statement: BoundStatement): undefined => {
    const { total } = count();
    db.exec("SAVEPOINT rehearsal");
    runStatement(db, statement, rules, () => ({ add: () => true }));
    db.exec("ROLLBACK TO rehearsal; RELEASE rehearsal");
    // SQLite goes on counting the rows that were undone.
    before.total += count().total - total;
  };
  for (const statement of script) {
    const run = () => runStatement(db, statement, rules, openNext);
    const query = { sql: statement.text, params: request.params };
    if (stage) stage.running(query, run, (text) => rehearse({ ...statement, text }));
    else run();
    const now = count();
    // After any other statement, changes() still tells of an earlier one.
    if (changesRows(statement)) changes += Number(now.last);
    refuseExcess(changes, Number(now.total - before.total), request.maxChanges);
  }
  checkKeys?.();

  const after = count();
  return {
    changes,
    totalChanges: Number(after.total - before.total),
    lastInsertRowid: exactScalar(after.rowid),
    returned,
    notes: dropsRows ? ["Several statements gave rows, and these are only the last one's"] : [],
  };
}
