import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { isToolError } from "../../../core/errors.ts";
import { limitTempFiles } from "../../../core/temp_limit.ts";
import type { Engine, Outline, Query, Relation } from "../engine.ts";
import { Database, type SqlWork, type Work } from "../engines/sqlite/database.ts";
import { explain } from "../engines/sqlite/explain.ts";
import { columnsOf, listRelations, noSuchRelation, outlineOf } from "../engines/sqlite/schema.ts";
import { foldCase } from "../engines/sqlite/sql_text.ts";
import { MEMORY, type Source } from "../source.ts";
import { type Catalog, readCatalog } from "./catalog.ts";
import type { Listed } from "./file_tables.ts";
import { headerOf } from "./inspect.ts";
import { type Mentions, mentionsOf } from "./mentions.ts";
import { type LocatedTable, locateTables, type Locations } from "./locations.ts";
import { outlineFrom } from "./remarks.ts";
import type { Need } from "./spec.ts";
import { Stage } from "./stage.ts";
import { Workspace } from "./workspace.ts";
import { withWorkspace } from "./workspaces.ts";

const PROGRESS_MS = 1000;

/** A source with data files or other databases in it, as it is during one call. */
export class DataSource {
  #progress: number;
  #reportedAt = performance.now();

  private constructor(readonly catalog: Catalog, private source: Source, private ctx: Context) {
    this.#progress = source.progress ?? 0;
  }

  static async open(source: Source, path: string, ctx: Context): Promise<DataSource> {
    return new DataSource(await readCatalog(source, path, ctx), source, ctx);
  }

  names(): string[] {
    return [...this.catalog.tables.values()].map(({ name }) => name);
  }

  /** Every table and view. Nothing is loaded. */
  async relations(): Promise<Relation[]> {
    const { database } = this.catalog;
    const own = database ? await this.#run([], {}, database, ({ db }) => listRelations(db)) : [];
    return [...own, ...this.names().map((name) => ({ name, isView: false }))];
  }

  /** Where it can, from the first rows alone. */
  async columnNames(name: string): Promise<string[]> {
    const table = this.catalog.tables.get(foldCase(name));
    const isJson = table && "source" in table && table.source.files.some(({ format }) => format.startsWith("json"));
    // Any row of JSON may add a column.
    if (table && "source" in table && !isJson) return await headerOf(table);
    return await this.withTable(name, (db) => columnsOf(db, name).map(({ name }) => name));
  }

  async outlines(relations: Relation[]): ReturnType<Engine["outlines"]> {
    const tables = relations.flatMap(({ name }) => this.catalog.tables.get(foldCase(name)) ?? []);
    // Asked for together, the large files are loaded side by side.
    const located = new Map((await this.#locate(tables, {})).located.map((table) => [table.spec.name, table]));
    const outline = async (relation: Relation): Promise<Outline | { unreadable: string }> => {
      const { spec, copy } = located.get(relation.name) ?? {};
      if (spec && copy) return outlineFrom({ spec, about: copy.about });
      return await this.withTable(
        relation.name,
        (db, _, about) => spec && about ? outlineFrom({ spec, about }) : outlineOf(db, relation),
      );
    };
    const outlines = [];
    for (const relation of relations) {
      try {
        outlines.push(await outline(relation));
      } catch (error) {
        // One unreadable file must not hide the rest.
        if (!isToolError(error) || (await this.relations()).length === 1) throw error;
        outlines.push({ unreadable: [error.message, error.hint].filter(Boolean).join(". ") });
      }
    }
    return outlines;
  }

  /** Runs `work` where the tables that the query names are, unless it would make a figure of what is in doubt. */
  withSql<T>(query: Query, work: SqlWork<T>): Promise<T> {
    const mentions = mentionsOf(query.sql);
    return this.#run(
      this.#named(mentions),
      mentions,
      this.catalog.database,
      (stage) => stage.running(query, () => work(stage.db, stage.notes(mentions), stage.shortcut(query.sql))),
    );
  }

  /** Puts the tables that a script names in a writer's own connection. */
  async stageIn(db: DatabaseSync, sql: string): Promise<{ stage: Stage; notes: string[] }> {
    const mentions = mentionsOf(sql), tables = this.#named(mentions), workspace = new Workspace(db);
    workspace.refuseClashes(this.catalog, this.source.dbPath);
    const stage = await this.#stage(workspace, await this.#locate(tables, mentions), mentions);
    stage.throwFailure();
    return { stage, notes: stage.notes(mentions) };
  }

  /** Runs `work` where this one table is, which needs no copy. */
  async withTable<T>(name: string, work: Work<T>): Promise<T> {
    const table = this.catalog.tables.get(foldCase(name));
    if (!table) {
      const relations = await this.relations();
      if (!relations.some((one) => foldCase(one.name) === foldCase(name))) throw noSuchRelation(name, relations);
      return await this.#run([], {}, this.catalog.database, ({ db }) => work(db, []));
    }
    if ("table" in table && table.table === table.name && !table.about) {
      return new Database(table.path, Deno.statSync(table.path), table.shown, this.ctx).with(work);
    }
    return await this.#run([table], {}, undefined, (stage) => {
      stage.throwFailure();
      return work(stage.db, stage.notes(), stage.tables[0].about);
    });
  }

  /** The real paths of the files that `sql` may read. */
  filesRead(sql: string): string[] {
    const { database } = this.catalog;
    return [
      ...database ? [database] : [],
      ...this.#named(mentionsOf(sql)).flatMap(({ versions }) => Object.keys(versions)),
    ];
  }

  #named({ listsTables, tables }: Mentions): Listed[] {
    return [...this.catalog.tables].filter(([name]) => listsTables || tables.has(name)).map(([, table]) => table);
  }

  #locate(tables: Listed[], need: Need): Promise<Locations> {
    return locateTables(tables, need, this.source, this.ctx.policy.cacheDir);
  }

  async #run<T>(tables: Listed[], need: Need, database: string | undefined, work: (stage: Stage) => T): Promise<T> {
    const locations = await this.#locate(tables, need);
    // With no database, the largest table on disk is queried where it lies.
    const [home] = locations.located.filter(({ copy }) => copy && !database)
      .sort((a, b) => b.spec.bytes - a.spec.bytes);
    const circumstances = { shown: this.source.dbPath, policy: this.ctx.policy, tables: this.names() };
    let stage: Stage | undefined;
    try {
      return await withWorkspace(database ?? home?.copy?.path ?? MEMORY, async (workspace) => {
        if (database) workspace.refuseClashes(this.catalog, this.source.dbPath);
        return work(stage = await this.#stage(workspace, locations, need, home));
      });
    } catch (error) {
      throw stage?.causeOf(error) ??
        explain(error, { ...circumstances, db: stage?.db, columns: stage?.unloadedColumns() });
    }
  }

  #stage(workspace: Workspace, locations: Locations, need: Need, home?: LocatedTable): Promise<Stage> {
    const { catalog, ctx } = this, sizeOf = (path?: string) => path ? Deno.statSync(path).size : 0;
    const sizes = locations.located.map(({ spec, copy }) => Math.max(spec.bytes, sizeOf(copy?.path)));
    limitTempFiles(sizes.reduce((sum, size) => sum + size, sizeOf(catalog.database)));
    workspace.keepOnly(catalog);
    const add = async (table: LocatedTable) => {
      const { shown } = table.spec;
      try {
        return workspace.find(table, need) ??
          await ctx.slow(() => workspace.add(table, need, () => this.#report(shown)));
      } catch (error) {
        throw explain(error, { shown, policy: ctx.policy });
      }
    };
    return Stage.set(workspace.db, locations, add, home);
  }

  /** Goes on from what the host has reported, since progress must rise. */
  #report(shown: string): void {
    if (performance.now() - this.#reportedAt < PROGRESS_MS) return;
    this.#reportedAt = performance.now();
    this.ctx.progress(++this.#progress, undefined, `Loading ${shown}`);
  }
}
