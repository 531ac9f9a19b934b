import type { Database, Needs, Policy } from "../core/policy.ts";
import { readablePlaces } from "./paths.ts";

/** What one cell may touch: its needs, cut down to the policy. */
export interface Grant {
  read: string[];
  write: string[];
  /** Everything, or these hosts and ports. */
  net: true | string[];
  env: string[];
  memoryMb: number;
  /** Whether it runs SQL on the user's data, whose sorts could fill the disk. */
  sorts: boolean;
}

/** With the host, that stays under 800 MB. */
const DEFAULT_MEMORY_MB = 650;
/** SQLite keeps a database's journal beside it. */
const SIDE_FILES = ["-journal", "-wal", "-shm"];

export function grantFor(needs: Needs, policy: Policy): Grant {
  const write = [
    ...needs.write ? policy.writable.map(({ real }) => real) : [],
    ...needs.state ? [policy.storeDir] : [],
    ...needs.cache === "write" ? [policy.cacheDir] : [],
  ];
  const read = [
    ...needs.read ? readablePlaces(policy).map(({ real }) => real) : [],
    ...needs.read && policy.db ? SIDE_FILES.map((suffix) => policy.db!.real + suffix) : [],
    ...needs.cache ? [policy.cacheDir] : [],
    ...write,
  ];
  return {
    read: [...new Set(read)],
    write,
    net: needs.net || (needs.databases ? policy.databases.map(addressOf) : []),
    env: needs.env ?? [],
    memoryMb: needs.memoryMb ?? DEFAULT_MEMORY_MB,
    sorts: needs.cache === "read",
  };
}

function addressOf({ host, port }: Database): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
