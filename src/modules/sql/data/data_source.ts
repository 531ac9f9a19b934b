import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { isToolError } from "../../../core/errors.ts";
import { limitTempFiles } from "../../../core/temp_limit.ts";
import type { Engine, Query, Relation } from "../engine.ts";
import { Database, type Work } from "../engines/sqlite/database.ts";
import { explain } from "../engines/sqlite/explain.ts";
import { columnsOf, listRelations, noSuchRelation, outlineOf } from "../engines/sqlite/schema.ts";
import { foldCase } from "../engines/sqlite/sql_text.ts";
import { MEMORY, type Source } from "../source.ts";
import { type Catalog, readCatalog } from "./catalog.ts";
import type { Listed } from "./file_tables.ts";
import { headerOf } from "./inspect.ts";
import { type Mentions, mentionsOf } from "./mentions.ts";
import { place, type Placed } from "./placing.ts";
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

  /** Loads no data file. */
  async columnNames(name: string): Promise<string[]> {
    const table = this.catalog.tables.get(foldCase(name));
    const isJson = table && "source" in table && table.source.files.some(({ format }) => format.startsWith("json"));
    // Any row of JSON may add a column.
    if (table && "source" in table && !("failure" in table) && !isJson) return await headerOf(table);
    return await this.withTable(name, (db) => columnsOf(db, name).map(({ name }) => name));
  }

  async outlines(relations: Relation[]): ReturnType<Engine["outlines"]> {
    const tables = relations.flatMap(({ name }) => this.catalog.tables.get(foldCase(name)) ?? []);
    // Placed together, the large files are loaded side by side.
    const copies = new Map(this.#place(tables, {}).flatMap((one) => "spec" in one ? [[one.spec.name, one.copy]] : []));
    const outlines = [];
    for (const relation of relations) {
      const spec = this.catalog.tables.get(foldCase(relation.name)) as Placed["spec"];
      const cached = copies.get(relation.name)?.about;
      const outline = (db: DatabaseSync, _notes: string[], about = cached) =>
        about ? outlineFrom({ spec, about }) : outlineOf(db, relation);
      try {
        outlines.push(cached ? outlineFrom({ spec, about: cached }) : await this.withTable(relation.name, outline));
      } catch (error) {
        // One unreadable file must not hide the rest.
        if (!isToolError(error) || (await this.relations()).length === 1) throw error;
        outlines.push({ unreadable: [error.message, error.hint].filter(Boolean).join(". ") });
      }
    }
    return outlines;
  }

  /** Runs `work` where the tables that the query names are, unless it would make a figure of what is in doubt. */
  withSql<T>(query: Query, work: Work<T>): Promise<T> {
    const mentions = mentionsOf(query.sql);
    return this.#run(
      this.#named(mentions),
      mentions,
      this.catalog.database,
      (stage) => stage.running(query, true, () => work(stage.db, stage.notes(mentions))),
    );
  }

  /** Puts the tables that a script names in a writer's own connection. */
  async stageIn(db: DatabaseSync, sql: string): Promise<{ stage: Stage; notes: string[] }> {
    const mentions = mentionsOf(sql), tables = this.#named(mentions), workspace = new Workspace(db);
    workspace.refuseClashes(this.catalog, this.source.dbPath);
    const stage = await this.#stage(workspace, this.#place(tables, mentions), tables, mentions);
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
    if ("table" in table && table.table === table.name && !table.about && !("failure" in table)) {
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

  #place(tables: Listed[], need: Need): (Placed | Error)[] {
    return place(tables, need, this.source, this.ctx.policy.cacheDir);
  }

  async #run<T>(tables: Listed[], need: Need, database: string | undefined, work: (stage: Stage) => T): Promise<T> {
    const placed = this.#place(tables, need);
    // With no database, the largest table on disk is queried where it lies.
    const [home] = placed.flatMap((one) => !database && "spec" in one && one.copy ? [one] : [])
      .sort((a, b) => b.spec.bytes - a.spec.bytes);
    const circumstances = { shown: this.source.dbPath, policy: this.ctx.policy, tables: this.names() };
    let stage: Stage | undefined;
    try {
      return await withWorkspace(database ?? home?.copy?.path ?? MEMORY, async (workspace) => {
        if (database) workspace.refuseClashes(this.catalog, this.source.dbPath);
        return work(stage = await this.#stage(workspace, placed, tables, need, home));
      });
    } catch (error) {
      throw stage?.causeOf(error) ??
        explain(error, { ...circumstances, db: stage?.db, columns: stage?.unloadedColumns() });
    }
  }

  async #stage(workspace: Workspace, placed: (Placed | Error)[], tables: Listed[], need: Need, home?: Placed) {
    const { database } = this.catalog, stage = new Stage(workspace.db);
    const sizes = placed.map((one) =>
      "spec" in one ? Math.max(one.spec.bytes, one.copy ? Deno.statSync(one.copy.path).size : 0) : 0
    );
    limitTempFiles(sizes.reduce((sum, size) => sum + size, database ? Deno.statSync(database).size : 0));
    workspace.keepOnly(this.catalog);
    for (const [at, one] of placed.entries()) {
      const { name, shown } = tables[at];
      try {
        if (one instanceof Error) throw one;
        const held = one === home
          ? { spec: one.spec, schema: "main" as const, about: one.copy!.about, lying: one.copy }
          : workspace.find(one, need) ?? await this.ctx.slow(() => workspace.add(one, need, () => this.#report(shown)));
        stage.tables.push(held);
      } catch (error) {
        stage.failures.set(foldCase(name), explain(error, { shown, policy: this.ctx.policy }));
      }
    }
    return stage;
  }

  /** Goes on from what the host has reported, since progress must rise. */
  #report(shown: string): void {
    if (performance.now() - this.#reportedAt < PROGRESS_MS) return;
    this.#reportedAt = performance.now();
    this.ctx.progress(++this.#progress, undefined, `Loading ${shown}`);
  }
}
