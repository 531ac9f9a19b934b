// Opens, creates and repairs the databases that may be written.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { invalid, ToolError } from "../../../../../core/errors.ts";
import { quote } from "../../../../../core/json.ts";
import { connect, statOrExplain } from "../connection.ts";
import { formatOf, refuseUnreadFormat } from "../../../../../formats/tables/formats.ts";
import { explain } from "../explain.ts";
import { locate, MEMORY, type Surroundings } from "../../../source.ts";

/** The real path of a database that may be written. It need not exist. */
function writablePath(dbPath: string, ctx: Surroundings): string {
  if (locate(dbPath, ctx) === MEMORY) return MEMORY;
  const path = ctx.paths.write(dbPath);
  refuseUnreadFormat(dbPath);
  if (!formatOf(path) && !formatOf(dbPath) && (!existsSync(path) || Deno.statSync(path).isFile)) return path;
  throw invalid(
    `Cannot write ${quote(dbPath)}: it is a data file or a folder, not a database`,
    "Write a data file with sqlite_export, or load one into a database with CREATE TABLE t AS SELECT and files",
  );
}

export function openForWriting(dbPath: string, ctx: Surroundings): { db: DatabaseSync; path: string } {
  const path = writablePath(dbPath, ctx);
  if (path !== MEMORY) statOrExplain(path, dbPath);
  try {
    return { db: connect(path, { readOnly: false }), path };
  } catch (error) {
    throw explain(error, { shown: dbPath, policy: ctx.policy });
  }
}

/** SQLite rolls a dead writer's journal back as it first reads. */
export function rollBack(ctx: Surroundings, dbPath: string): void {
  using db = openForWriting(dbPath, ctx).db;
  // A journal whose write never reached the file is ignored, and goes only with the next write.
  if (existsSync(`${db.location()}-journal`)) db.exec("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK");
}

/** Leaves a file that exists as it is. */
export function create(ctx: Surroundings, dbPath: string): void {
  const path = writablePath(dbPath, ctx);
  if (existsSync(path)) return;
  try {
    Deno.openSync(path, { write: true, create: true }).close();
  } catch (error) {
    throw explainMissingFolder(error, dbPath);
  }
  using db = openForWriting(dbPath, ctx).db;
  // Any write gives the file its header, by which programs know it for a database.
  db.exec("PRAGMA user_version = 0");
}

export function explainMissingFolder(error: unknown, shown: string): unknown {
  if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory)) return error;
  return new ToolError("not_found", `Cannot create ${quote(shown)}: there is no folder ${quote(dirname(shown))}`, {
    hint: "Use a folder that exists",
  });
}
