// SQLite as an engine: over a database, data files, or both.
import type { Context } from "../../../../core/context.ts";
import { invalid, isToolError } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import { formatOf, refuseUnreadFormat } from "../../../../formats/tables/formats.ts";
import type { DataSource } from "../../data/data_source.ts";
import { isPattern } from "../../data/patterns.ts";
import type { Engine, Filter, OpenSink, Query, Relation, RowSink } from "../../engine.ts";
import { locate, MEMORY, type Source } from "../../source.ts";
import { statOrExplain } from "./connection.ts";
import { Database } from "./database.ts";
import { likeMatcher, outlineOf } from "./schema.ts";
import { QUERIES, select } from "./select.ts";
import { isPlainName, quoteName, splitStatements } from "./sql_text.ts";
import type { SqliteWrite } from "./write/execute.ts";

interface ColumnUses {
  added: number[];
  ordered: number[];
  /** Whether a figure is made of several rows, so that a row in doubt counts too. */
  joinsRows: boolean;
}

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

  async relations({ pattern, column }: Filter): Promise<Relation[]> {
    const source = await this.open();
    using names = likeMatcher(pattern), columns = likeMatcher(column);
    const found = [];
    for (const relation of await source.relations()) {
      if (!names.fits(relation.name)) continue;
      // A file that cannot be read may have the column, so its line is shown, with the reason.
      if (column === undefined || ((await this.#columnsOf(relation))?.some(columns.fits) ?? true)) found.push(relation);
    }
    return found.sort((a, b) => a.name < b.name ? -1 : 1);
  }

  async #columnsOf({ name }: Relation): Promise<string[] | undefined> {
    try {
      return await (await this.open()).columnNames(name);
    } catch (error) {
      if (!isToolError(error)) throw error;
    }
  }

  async outlines(relations: Relation[]): ReturnType<Engine["outlines"]> {
    const source = await this.open();
    if (source instanceof Database) return source.with((db) => relations.map((one) => outlineOf(db, one)));
    return await source.outlines(relations);
  }

  async query<Sink extends RowSink>(query: Query, open: OpenSink<Sink>): Promise<Sink> {
    return (await this.open()).withSql(
      query,
      (db, notes, shortcut) => select(db, { ...query, shortcut }, (columns) => open(columns, notes)),
    );
  }

  /** Throws if a data file leaves in doubt what these columns of the query's result add up to, or their order. */
  async refuseDoubt({ sql, params }: Query, width: number, { added, ordered, joinsRows }: ColumnUses): Promise<void> {
    const [{ text, verb }] = splitStatements(sql);
    const uses = [...added.map((at) => `sum(c${at})`), ...ordered.map((at) => `max(c${at})`)];
    const source = await this.open();
    if (source instanceof Database || !QUERIES.includes(verb) || !uses.length) return;
    const names = Array.from({ length: width }, (_, at) => `c${at}`);
    const use = `WITH [holdall:use](${names}) AS (\n${text}\n) SELECT ${uses}, count(*) FROM [holdall:use]`;
    // The statement is only judged, and is tried only where something in doubt calls for that.
    await source.withSql({ sql: joinsRows ? use : `${use} LIMIT 0`, params }, () => {});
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
