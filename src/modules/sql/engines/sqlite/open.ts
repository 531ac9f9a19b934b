import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../../core/context.ts";
import { ToolError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { limitTempFiles } from "../../../../core/temp_limit.ts";
import { connect, KeptConnection, statOrExplain } from "./connection.ts";
import type { DataSource } from "../../data/data_source.ts";
import { formatOf, refuseUnreadFormat } from "../../../../formats/tables/formats.ts";
import { explain } from "./explain.ts";
import { MEMORY, type Source } from "../../selection.ts";

export type Surroundings = Pick<Context, "paths" | "policy">;

/** `notes` tell of the judgements made in reading the data files that it uses. */
export type Work<T> = (db: DatabaseSync, notes: string[]) => T;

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

/** The source as it is now, read-only. Only one that is more than a lone database loads the code for data files. */
export async function openSource(source: Source, ctx: Context): Promise<Database | DataSource> {
  const { dbPath, files } = source;
  const path = locate(dbPath, ctx);
  const info = path === MEMORY ? undefined : statOrExplain(path, dbPath);
  if (info && !info.isFile && !info.isDirectory) {
    throw new ToolError("invalid_input", `Cannot open ${quote(dbPath)}: it is not a database file`);
  }
  refuseUnreadFormat(dbPath);
  if (!files?.length && !info?.isDirectory && !formatOf(path) && !formatOf(dbPath)) {
    return new Database(path, info, dbPath, ctx);
  }
  return await (await import("../../data/data_source.ts")).DataSource.open(source, path, ctx);
}

/** A lone database. Like a `DataSource`, it turns SQLite's errors into ones that a caller can act on. */
export class Database {
  constructor(
    readonly path: string,
    private info: Deno.FileInfo | undefined,
    private shown: string,
    private ctx: Surroundings,
  ) {}

  with<T>(work: Work<T>): T {
    let db;
    limitTempFiles(this.info?.size ?? 0);
    try {
      db = this.info ? kept.open(this.path, this.info) : connect(MEMORY);
      return work(db, []);
    } catch (error) {
      throw explain(error, { db, shown: this.shown, policy: this.ctx.policy });
    } finally {
      if (!this.info) db?.close();
    }
  }

  filesRead(_sql: string): string[] {
    return this.info ? [this.path] : [];
  }

  withSql<T>(_sql: string, work: Work<T>): T {
    return this.with(work);
  }

  withTable<T>(_name: string, work: Work<T>): T {
    return this.with(work);
  }
}
