// The Engine of every database server.
import { ToolError } from "../../../../core/errors.ts";
import { nearMatches } from "../../../../core/near.ts";
import type { Engine, Filter, OpenSink, Query, Relation, RowSink, Value, Write, Written } from "../../engine.ts";
import { type Ask, type Catalog, readOutlines, readRelations } from "./catalog.ts";
import { NeedsNoTransaction, readOnly, UnknownName, WriteRefused } from "./faults.ts";
import { stoppable } from "./link.ts";
import { isQuery, readingStatement, writingScript } from "./rules.ts";
import type { Bound, Server, Session } from "./session.ts";
import { namesOf, placeOf, splitStatements } from "./statements.ts";
import { runScript } from "./write.ts";

/** Reading the rest of a short result costs less than a cancel and a new connection. */
const DRAIN_MS = 25;
/** The server's own limit comes this much after the deadline, so that the deadline speaks first. */
const MARGIN_MS = 2_000;
const UNORDERED = "Without ORDER BY the server may order the rows anew for each page. Add one on a unique key to page";

export class ServerEngine implements Engine {
  #timeoutMs: number;
  #catalog: Catalog;

  constructor(private session: Session, private server: Server, private signal: AbortSignal, timeoutMs: number) {
    this.#timeoutMs = Math.min(Math.ceil(timeoutMs) + MARGIN_MS, 2 ** 31 - 1);
    this.#catalog = session.catalog(this.#ask);
  }

  spell(name: string): string {
    return this.session.dialect.spell(name);
  }

  relations(filter: Filter): Promise<Relation[]> {
    return readRelations(this.#catalog, filter);
  }

  outlines(relations: Relation[]): ReturnType<Engine["outlines"]> {
    return readOutlines(this.#catalog, relations);
  }

  async mayWrite(): Promise<boolean | undefined> {
    return await this.#catalog.mayWrite?.();
  }

  async query<Sink extends RowSink>(
    { sql, params, offset = 0, limit, fullOffsets }: Query & { fullOffsets?: boolean },
    open: OpenSink<Sink>,
  ): Promise<Sink> {
    const { session, signal, server } = this;
    const statement = readingStatement(sql, params, session.dialect, server);
    let sink: Sink | undefined, skipped = 0, drain: ReturnType<typeof setTimeout> | undefined, gaveUp = false;
    const read = (stop: () => void) =>
      session.read(
        statement,
        {
          fullOffsets,
          columns: (names) => sink = open(names),
          row: (values) => {
            if (skipped++ < offset || sink!.add(values)) return true;
            drain = setTimeout(() => {
              gaveUp = true;
              stop();
            }, DRAIN_MS);
            return false;
          },
          end: () => clearTimeout(drain),
          note: (text) => sink?.note?.(text),
        },
        this.#timeoutMs,
        limit && offset + limit,
      ).finally(() => clearTimeout(drain));
    try {
      await stoppable(session, signal, read);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof NeedsNoTransaction) throw readOnly(server);
      if (error instanceof WriteRefused) throw readOnly(server, `the server answered: ${error.reason}`);
      if (!gaveUp) throw await this.#withNearNames(error, [statement]);
    }
    // An interrupted SLEEP() reports success.
    signal.throwIfAborted();
    if (drain !== undefined && isQuery(statement) && placeOf("ORDER", statement) < 0) sink!.note?.(UNORDERED);
    return sink ?? open([]);
  }

  async execute<Sink extends RowSink>(write: Write, open: OpenSink<Sink>): Promise<Written<Sink>> {
    const { session, signal } = this, script = writingScript(write.sql, write.params, session.dialect);
    try {
      return await runScript({ session, signal, timeoutMs: this.#timeoutMs }, script, write, open);
    } catch (error) {
      throw await this.#withNearNames(error, script);
    }
  }

  #ask: Ask = async (sql, ...params) => {
    const { session, signal } = this, rows: Value[][] = [];
    const statement = { ...splitStatements(sql, session.dialect)[0], params };
    const sink = { columns() {}, row: (values: Value[]) => rows.push(values) > 0 };
    await stoppable(session, signal, () => session.read(statement, sink, this.#timeoutMs)).finally(() =>
      signal.throwIfAborted()
    );
    return rows;
  };

  async #withNearNames(error: unknown, statements: Bound[]): Promise<unknown> {
    if (!(error instanceof UnknownName)) return error;
    const names = await this.#namesFor(error.kind, namesOf(statements.flatMap(({ tokens }) => tokens))).catch(() => []);
    const near = nearMatches(error.wanted.split(".").at(-1)!, names.map((parts) => parts.at(-1)!));
    const spelt = near.flatMap((name) => names.filter((parts) => parts.at(-1) === name))
      .map((parts) => parts.map((part) => this.spell(part)).join("."));
    const hint = spelt.length
      ? `Did you mean ${[...new Set(spelt)].slice(0, 5).join(" or ")}?`
      : "Call database_schema";
    return new ToolError(error.code, error.message, { hint });
  }

  /** Every table, or the columns of those mentioned, each as the parts of its name. */
  async #namesFor(kind: UnknownName["kind"], mentioned: Set<string>): Promise<string[][]> {
    const relations = await this.relations({});
    if (kind === "table") return relations.map(({ schema, name }) => [...schema?.split(".") ?? [], name]);
    const outlines = await this.outlines(
      relations.filter(({ name }) => mentioned.has(name.toUpperCase())).slice(0, 20),
    );
    return outlines.flatMap((outline) => "columns" in outline ? outline.columns.map(({ name }) => [name]) : []);
  }
}
