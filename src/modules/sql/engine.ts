// What the SQL tools need of a database. Paging, exact values, schema lines, exports and charts are written above it.

/** A number that only its digits hold exactly. */
export class Decimal {
  constructor(readonly digits: string) {}
}

/** A bigint is an integer, and a number is a float. */
export type Value = null | boolean | bigint | number | string | Uint8Array | Decimal;

/** As the caller sent them. Each engine binds its own. */
export type Params = unknown[] | Record<string, unknown>;

/** Takes rows as they come, and returns false when it wants no more. */
export interface RowSink {
  add(row: Value[]): boolean;
  /** Takes what the engine learns only after the rows. */
  note?(text: string): void;
}

/** Makes the sink for a result. `notes` tell of the judgements made in getting it. */
export type OpenSink<Sink extends RowSink> = (columns: string[], notes?: string[]) => Sink;

export interface Query {
  sql: string;
  params?: Params;
  /** The engine skips this many rows. */
  offset?: number;
  /** The most rows that the sink will take after those. */
  limit?: number;
}

export interface Write {
  sql: string;
  params?: Params;
  dryRun?: boolean;
  maxChanges?: number;
}

export interface Written<Sink> {
  changes: number;
  /** The sink of the last statement that gave rows. */
  returned?: Sink;
  notes?: string[];
}

/** Both are SQL LIKE, in any case. */
export interface Filter {
  pattern?: string;
  /** Keeps the relations that have such a column. */
  column?: string;
}

export interface Relation {
  /** Left out where the name alone finds it. */
  schema?: string;
  name: string;
  isView: boolean;
}

export interface Column {
  name: string;
  type: string;
  isKey?: boolean;
  /** A comment, a unit or a doubt. */
  remark?: string;
}

export interface ForeignKey {
  columns: string[];
  schema?: string;
  table: string;
  references: string[];
}

export interface Outline {
  columns: Column[];
  foreignKeys: ForeignKey[];
  rowCount?: number;
  isEstimate?: boolean;
  remark?: string;
  notes?: string[];
}

/** One database, for one call. An engine is made with the call's signal, and stops its statement when that aborts. */
export interface Engine {
  /** A name as this dialect's SQL must have it. */
  spell(name: string): string;
  /** Every table and view that fits, in a fixed order. */
  relations(filter: Filter): Promise<Relation[]>;
  /** One for each, in order. A relation that cannot be read says why, and hides no other. */
  outlines(relations: Relation[]): Promise<(Outline | { unreadable: string })[]>;
  /** Runs one reading statement. It may fail after its last row, so the sink counts only once this resolves. */
  query<Sink extends RowSink>(query: Query, open: OpenSink<Sink>): Promise<Sink>;
  /** Runs the statements, all or none. A sink that is full does not stop them. */
  execute<Sink extends RowSink>(write: Write, open: OpenSink<Sink>): Promise<Written<Sink>>;
}
