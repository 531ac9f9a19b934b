// SQLite as an engine: over a database, data files, or both.
import type { Context } from "../../../../core/context.ts";
import { invalid } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { formatOf, refuseUnreadFormat } from "../../../../formats/tables/formats.ts";
import type { DataSource } from "../../data/data_source.ts";
import { isPattern } from "../../data/patterns.ts";
import type { Engine, Filter, OpenSink, Query, Relation, RowSink } from "../../engine.ts";
import { locate, MEMORY, type Source } from "../../source.ts";
import { statOrExplain } from "./connection.ts";
import { Database } from "./database.ts";
import { likeMatcher, outlineOf } from "./schema.ts";
import { select } from "./select.ts";
import { isPlainName, quoteName } from "./sql_text.ts";
import type { SqliteWrite } from "./write/execute.ts";

export class SqliteEngine implements Engine {
  #opened?: Promise<Database | DataSource>;

  constructor(private source: Source, private ctx: Context) {}

  /** The source as it is now, read-only. */
  open(): Promise<Database | DataSource> {
    return this.#opened ??= openSource(this.source, this.ctx);
  }

  spell(name: string): string {
    return isPlainName(name) ? name : quoteName(name);
  }

  async relations({ pattern }: Filter): Promise<Relation[]> {
    const all = await (await this.open()).relations();
    using matcher = likeMatcher(pattern);
    return all.filter(({ name }) => matcher.fits(name)).sort((a, b) => a.name < b.name ? -1 : 1);
  }

  async outlines(relations: Relation[]): ReturnType<Engine["outlines"]> {
    const source = await this.open();
    if (source instanceof Database) return source.with((db) => relations.map((one) => outlineOf(db, one)));
    return await source.outlines(relations);
  }

  async query<Sink extends RowSink>(query: Query, open: OpenSink<Sink>): Promise<Sink> {
    return (await this.open()).withSql(query, (db, notes) => select(db, query, (columns) => open(columns, notes)));
  }

  async execute<Sink extends RowSink>(write: SqliteWrite, open: OpenSink<Sink>) {
    return await (await import("./write/execute.ts")).execute(this.source, write, open, this.ctx);
  }
}

/** Only a source that is more than a lone database loads the code for data files. */
async function openSource(source: Source, ctx: Context): Promise<Database | DataSource> {
  const { dbPath, files, served } = source;
  const path = locate(dbPath, ctx);
  const isMany = isPattern(path), info = path === MEMORY || isMany ? undefined : statOrExplain(path, dbPath);
  if (info && !info.isFile && !info.isDirectory) {
    throw invalid(`Cannot open ${quote(dbPath)}: it is not a database file`);
  }
  refuseUnreadFormat(dbPath);
  const isLone = !files?.length && !served?.length && !isMany && !info?.isDirectory && !formatOf(path) &&
    !formatOf(dbPath);
  if (isLone) return new Database(path, info, dbPath, ctx);
  return await (await import("../../data/data_source.ts")).DataSource.open(source, path, ctx);
}
