// What each kind of server provides. The rules, stopping and transactions are written once, above it.
import type { Address } from "../../../../core/database_url.ts";
import type { Value } from "../../engine.ts";
import type { Ask, Catalog } from "./catalog.ts";
import type { Grammar, Statement } from "./statements.ts";
import type { Param } from "./values.ts";

export interface Server extends Address {
  name: string;
  writable: boolean;
  /** The PEM text of `sslrootcert`. */
  ca?: string;
}

export interface Dialect extends Grammar {
  /** As a hint names it. */
  placeholder: "$1" | "?";
  /** A name as a statement must write it. */
  spell(name: string): string;
  /** Whether it is of a kind that only reads. */
  reads(statement: Statement): boolean;
  /** What in it could act although the transaction is read-only, if anything. */
  escape(statement: Statement): string | undefined;
}

export interface Bound extends Statement {
  /** For `?`, in order. For `$n`, those of the whole call. */
  params: Param[];
}

export interface Sink {
  /** Wants each time zone as +HH:MM, the one form that SQLite's date functions read. */
  fullOffsets?: boolean;
  columns(names: string[]): void;
  /** False once no more rows are wanted. */
  row(values: Value[]): boolean;
  /** The rows are over, though the session may still be cleaning up. */
  end?(): void;
  note?(text: string): void;
}

export interface Transaction {
  /** Gives the number of rows that it changed. */
  run(statement: Bound, sink: Sink): Promise<number>;
  /** Where the server has one, a running count of the rows changed, with those of cascades and triggers. */
  touched?(): Promise<number>;
  /** Where it has none, words for what else the statement may change, to follow "the rows that". */
  cascadeOf?(statement: Statement): Promise<string | undefined>;
  /** Raises what only the commit would raise otherwise. */
  check?(): Promise<void>;
  commit(): Promise<void>;
  /** False if some changes stayed. */
  rollBack(): Promise<boolean>;
}

/** One connection. Every call leaves it as it was found, or closed. */
export interface Session {
  engine: string;
  version: string;
  dialect: Dialect;
  /** For one call. */
  catalog(ask: Ask): Catalog;
  /** What the login could do outside a transaction, and the SQL that makes a login that cannot. */
  powers?: { held: string[]; remedy: string };
  isOpen(): boolean;
  /** `timeoutMs` is the server's own limit, for when this process is killed before it can cancel. */
  read(statement: Bound, sink: Sink, timeoutMs: number, mostRows?: number): Promise<void>;
  /** Why a rollback would not undo the statement, if it would not. */
  whyFinal(statement: Statement): Promise<string | undefined>;
  begin(timeoutMs: number): Promise<Transaction>;
  /** Runs a statement outside any transaction. */
  runAlone(statement: Bound, sink: Sink, timeoutMs: number): Promise<number>;
  /** Asks the server to stop whatever the session is running. */
  cancel(): Promise<void>;
  /** Whatever is waiting on the session then fails. */
  close(): void;
}

/** `signal` also aborts when connecting has taken too long. */
export type Connect = (server: Server, signal: AbortSignal) => Promise<Session>;
