import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { fromFailure } from "../../../core/errors.ts";
import { limitTempFiles } from "../../../core/temp_limit.ts";
import { explain } from "../engines/sqlite/explain.ts";
import type { Relation } from "../engine.ts";
import { listRelations, noSuchRelation } from "../engines/sqlite/schema.ts";
import { MEMORY, type Source } from "../source.ts";
import { Database, type Work } from "../engines/sqlite/database.ts";
import { foldCase } from "../engines/sqlite/sql_text.ts";
import { type Cached, findCached, isLarge } from "./cache.ts";
import { type Catalog, clash, readCatalog } from "./catalog.ts";
import type { Table } from "./file_tables.ts";
import { type Mentions, mentionsOf } from "./mentions.ts";
import { Missing } from "./missing.ts";
import type { Note, TableSpec } from "../../../formats/tables/table.ts";
import type { Workspace } from "./workspace.ts";
import { withWorkspace } from "./workspaces.ts";

const MAX_NOTES = 12;
const TEMPORARY_NOTE = "sqlite_master leaves out some tables of files. sqlite_list_tables has them all";

/** A source with data files or other databases in it, as it is during one call. */
export class DataSource {
  private constructor(readonly catalog: Catalog, private source: Source, private ctx: Context) {}

  static async open(source: Source, path: string, ctx: Context): Promise<DataSource> {
    return new DataSource(await readCatalog(source, path, ctx), source, ctx);
  }

  /** Every table and view. Nothing is loaded. */
  async relations(): Promise<Relation[]> {
    const own = await this.#run([], this.catalog.database, (db) => this.catalog.database ? listRelations(db) : []);
    return [...own, ...this.catalog.tables.values().map(({ name }): Relation => ({ name, isView: false }))];
  }

  /** Runs `work` where the tables that `sql` names are. A writer brings its own workspace. */
  withSql<T>(sql: string, work: Work<T>, workspace?: Workspace): Promise<T> {
    const mentions = mentionsOf(sql);
    const named = [...this.catalog.tables].filter(([name]) => mentions.listsTables || mentions.tables.has(name));
    return this.#run(named.map(([, table]) => table), this.catalog.database, work, mentions, workspace);
  }

  /** Runs `work` where this one table is, which needs no copy. */
  async withTable<T>(name: string, work: Work<T>): Promise<T> {
    const table = this.catalog.tables.get(foldCase(name));
    if (!table) {
      const relations = await this.relations();
      if (!relations.some((one) => foldCase(one.name) === foldCase(name))) throw noSuchRelation(name, relations);
      return await this.#run([], this.catalog.database, work);
    }
    if ("failure" in table) throw table.failure;
    const isInPlace = table.format === "database" && table.options.sheet === table.name;
    if (!isInPlace) return await this.#run([table], undefined, work);
    return new Database(table.path, Deno.statSync(table.path), table.shown, this.ctx).with(work);
  }

  async #run<T>(tables: Table[], database: string | undefined, work: Work<T>, mentions?: Mentions, own?: Workspace) {
    const failures = new Map<string, unknown>();
    const wanted = tables.flatMap((table) => {
      const found = this.#find(table);
      if (!(found instanceof Error)) return [found];
      failures.set(foldCase(table.name), found);
      return [];
    });
    // With no database, the largest table on disk is queried where it lies.
    const [home] = database || own
      ? []
      : wanted.filter(({ cached }) => cached).sort((a, b) => b.spec.bytes - a.spec.bytes);
    let db: DatabaseSync | undefined;
    const paths = [...database ? [database] : [], ...wanted.map(({ spec, cached }) => (cached ?? spec).path)];
    limitTempFiles(paths.reduce((sum, path) => sum + Deno.statSync(path).size, 0));

    const inside = async (workspace: Workspace): Promise<T> => {
      db = workspace.db;
      workspace.keepOnly(this.catalog);
      if (database) this.#refuseClashes(db);
      const notes = [];
      for (const one of wanted) {
        const { spec, cached } = one;
        try {
          if (one !== home && !workspace.notesOn(spec)) {
            await this.ctx.slow(() => workspace.add(spec, cached, this.ctx));
          }
          notes.push(...shownNotes(spec, cached?.notes ?? workspace.notesOn(spec)!, mentions));
        } catch (error) {
          failures.set(foldCase(spec.name), explain(error, { shown: spec.shown, policy: this.ctx.policy }));
        }
      }
      // A word taken for a table may be something else, so a query fails only on a table that SQLite misses.
      if (failures.size && (own || !mentions)) throw failures.values().next().value;
      workspace.indexFor(mentions?.sql, home?.spec);
      if (mentions?.listsTables && (failures.size || db.prepare("SELECT 1 FROM sqlite_temp_master").all().length)) {
        notes.unshift(TEMPORARY_NOTE);
      }
      return work(db, notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), "More notes were left out"] : notes);
    };
    try {
      return await (own ? inside(own) : withWorkspace(database ?? home?.cached?.path ?? MEMORY, inside));
    } catch (error) {
      const missing = error instanceof Error && /^no such table: (?:(?:main|temp)\.)?(.*)$/s.exec(error.message)?.[1];
      const circumstances = { db, shown: this.source.dbPath, policy: this.ctx.policy, tables: this.names() };
      throw (missing && failures.get(foldCase(missing))) || explain(error, circumstances);
    }
  }

  /** The real paths of the files that `sql` may read. */
  filesRead(sql: string): string[] {
    const { database, tables } = this.catalog;
    const named = [...mentionsOf(sql).tables].flatMap((name) => tables.get(name)?.path ?? []);
    return database ? [database, ...named] : named;
  }

  names(): string[] {
    return [...this.catalog.tables.values()].map(({ name }) => name);
  }

  /** A large file that is not on disk yet ends this attempt: the host has it loaded, and calls again. */
  #find(table: Table): { spec: TableSpec; cached?: Cached } | Error {
    if ("failure" in table) return table.failure;
    if (!isLarge(table)) return { spec: table };
    const cached = findCached(this.ctx.policy.cacheDir, table);
    const [, failure] = this.source.failedLoads?.find(([name]) => name === table.name) ?? [];
    if (cached || failure === null) return { spec: table, cached };
    if (failure) return fromFailure(failure);
    throw new Missing([table]);
  }

  #refuseClashes(db: DatabaseSync): void {
    for (const { name } of db.prepare("SELECT name FROM main.sqlite_master WHERE type IN ('table', 'view')").all()) {
      const table = this.catalog.tables.get(foldCase(String(name)));
      if (table) throw clash(table, this.source.dbPath);
    }
  }
}

function shownNotes({ name }: TableSpec, notes: Note[], mentions?: Mentions): string[] {
  if (mentions && !mentions.tables.has(foldCase(name))) return [];
  const applies = ({ column }: Note) =>
    !column || !mentions || mentions.star || mentions.words.has("natural") || mentions.words.has(foldCase(column));
  return notes.filter(applies).map(({ text }) => `${name}: ${text}`);
}
