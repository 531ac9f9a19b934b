// Which database a call means. The open one is the host's to remember, since a cell may be killed.
import * as z from "zod";
import type { HostContext } from "../../core/context.ts";
import { ToolError } from "../../core/errors.ts";
import type { HostHandler } from "../../core/module.ts";

export const MEMORY = ":memory:";

export interface Source {
  dbPath: string;
}

/** The arguments that every tool on a database takes. */
export const sourceInput = {
  dbPath: z.string().optional().describe("Default: the open database"),
};

/** A promise, so that a call sent straight after `sqlite_open` waits for it. */
export function openDatabase(): { path: Promise<string | undefined> } {
  return { path: Promise.resolve(undefined) };
}

export async function currentPath({ policy, session }: HostContext): Promise<string | undefined> {
  return policy.db?.real ?? await session?.keep(openDatabase).path;
}

/** Fills in `dbPath` before the call goes to its cell. */
export const onSelectedDatabase: HostHandler<Partial<Source>> = async (args, host, next) => {
  const dbPath = args.dbPath || await currentPath(host);
  if (dbPath) return next({ ...args, dbPath });
  throw new ToolError("invalid_input", "No database is open", {
    hint: `Pass dbPath${host.session ? ", or call sqlite_open first" : ""}. sqlite_status lists what is available`,
  });
};
