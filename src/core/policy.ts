import type { Address } from "./database_url.ts";

export const LOG_LEVELS = ["debug", "info", "warn", "error"] as const;
export type LogLevel = typeof LOG_LEVELS[number];

/** A path that an option names: absolute as it was typed, and with its links resolved. */
export interface Place {
  typed: string;
  real: string;
}

/** A database server, without its secrets. */
export interface Database extends Pick<Address, "engine" | "host" | "port"> {
  name: string;
  writable: boolean;
}

/** By the database's name: its URL, and the text of its root certificate. Only a cell with `needs.databases` has them. */
export type Logins = Record<string, { url: string; ca?: string }>;

/** What the operator granted. It is parsed once, and no tool argument widens it. */
export interface Policy {
  roots: Place[];
  /** The one database of fixed mode. */
  db?: Place;
  writable: Place[];
  databases: Database[];
  /** Where relative paths in arguments start. */
  base: string;
  home?: string;
  onlyHosts: string[];
  allowPrivate: string[];
  trustHosts: string[];
  web: "guarded" | "open";
  /** Holds the two folders below, and is refused to every path argument. */
  dataDir: string;
  /** What `needs.state` grants. It may not exist yet. */
  storeDir: string;
  /** What `needs.cache` grants. It may not exist yet. */
  cacheDir: string;
  /** How the user starts this Holdall from a shell, for hints. */
  command: string[];
  timeoutMs: number;
  logLevel: LogLevel;
}

/** What a cell asks for. It gets no more than the operator granted. */
export interface Needs {
  /** The roots, the fixed database and the writable paths. */
  read?: boolean;
  /** The writable paths. */
  write?: boolean;
  net?: boolean;
  /** The database servers alone, and their logins. */
  databases?: boolean;
  /** This root's store folder. */
  state?: boolean;
  /** The folder that holds loaded data files. */
  cache?: "read" | "write";
  env?: string[];
  /** How large its process may grow before the call is stopped as `too_large`. The default is 650. */
  memoryMb?: number;
}

export function sumNeeds(all: Needs[]): Needs {
  const sum: Needs = {};
  for (const needs of all) {
    for (const key of ["read", "write", "net", "databases", "state"] as const) if (needs[key]) sum[key] = true;
    if (needs.cache && sum.cache !== "write") sum.cache = needs.cache;
    if (needs.memoryMb) sum.memoryMb = Math.max(sum.memoryMb ?? 0, needs.memoryMb);
    if (needs.env?.length) sum.env = [...new Set([...sum.env ?? [], ...needs.env])];
  }
  return sum;
}

/** The path rules. Every path from an argument goes through here, and only what comes back is opened. */
export interface Paths {
  /** The real path, if it may be read. The file need not exist. Throws `permission_denied` otherwise. */
  read(path: string): string;
  /** The same for a path that will be created or changed. */
  write(path: string): string;
  /** Whether a real path, met while listing a folder, may be read. */
  mayRead(realPath: string): boolean;
  mayWrite(realPath: string): boolean;
  /** The shortest spelling of a real path that works as an argument. */
  show(realPath: string): string;
}
