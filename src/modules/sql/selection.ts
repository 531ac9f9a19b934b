// Which database a call means. The open one is the host's to remember, since a cell may be killed.
import * as z from "zod";
import type { HostContext } from "../../core/context.ts";
import { type Failure, ToolError } from "../../core/errors.ts";
import type { HostHandler } from "../../core/module.ts";
import { withLoading } from "./loader/host.ts";
import { withRecovery } from "./recovery.ts";

export const MEMORY = ":memory:";

export interface Source {
  dbPath: string;
  /** Paths, or entries that `data/entries.ts` checks. */
  files?: unknown[];
  encoding?: string;
  /** From the host: the large tables that the loader could not load for this call. */
  failedLoads?: { name: string; failure: Failure }[];
}

/** The arguments that every tool on a database takes. */
export const sourceInput = {
  dbPath: z.string().optional().describe("Database, data file or folder. Default: the open one"),
  files: z.array(
    z.union([z.string(), z.looseObject({}).meta({ properties: undefined, additionalProperties: undefined })]),
  )
    .max(200).meta({ maxItems: undefined }).optional().describe(
      "More files to join: paths, or {path, as, sheet, headerRow, delimiter, decimal, dateOrder}",
    ),
  encoding: z.string().optional(),
};

/** A promise, so that a call sent straight after `sqlite_open` waits for it. */
export function openDatabase(): { path: Promise<string | undefined> } {
  return { path: Promise.resolve(undefined) };
}

export async function currentPath({ policy, session }: HostContext): Promise<string | undefined> {
  return policy.db?.real ?? await session?.keep(openDatabase).path;
}

/** Fills in `dbPath`, and has large files loaded, before the call goes to its cell. */
export const onSelectedDatabase: HostHandler<Partial<Source>> = async (args, host, next) => {
  const dbPath = args.dbPath || await currentPath(host);
  if (dbPath) return withLoading({ ...args, dbPath }, host, (source) => withRecovery(dbPath, host, () => next(source)));
  throw new ToolError("invalid_input", "No database is open", {
    hint: `Pass dbPath${host.session ? ", or call sqlite_open first" : ""}. sqlite_status lists what is available`,
  });
};
