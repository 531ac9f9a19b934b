import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../core/context.ts";
import { ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { connect, KeptConnection, statOrExplain } from "./connection.ts";
import { explain } from "./explain.ts";
import { MEMORY, type Source } from "./selection.ts";

type Surroundings = Pick<Context, "paths" | "policy">;

const kept = new KeptConnection();

/** The real path of the database that a call may use. */
export function locate(dbPath: string, { paths, policy }: Surroundings): string {
  const path = dbPath === MEMORY ? MEMORY : paths.read(dbPath);
  if (policy.db && path !== policy.db.real) {
    throw new ToolError("permission_denied", `Cannot open ${quote(dbPath)}: the server is fixed to one database`, {
      hint: "Leave dbPath out",
    });
  }
  return path;
}

/** Runs `work` on the source as it is now, read-only, and turns SQLite's errors into ones that a caller can act on. */
export function withSource<T>({ dbPath }: Source, ctx: Surroundings, work: (db: DatabaseSync, path: string) => T): T {
  const path = locate(dbPath, ctx);
  let db;
  try {
    db = path === MEMORY ? connect(MEMORY) : openFile(path, dbPath);
    return work(db, path);
  } catch (error) {
    throw explain(error, { db, shown: dbPath, policy: ctx.policy });
  } finally {
    if (path === MEMORY) db?.close();
  }
}

function openFile(path: string, shown: string): DatabaseSync {
  const info = statOrExplain(path, shown);
  if (!info.isFile) throw new ToolError("invalid_input", `Cannot open ${quote(shown)}: it is not a database file`);
  return kept.open(path, info);
}
