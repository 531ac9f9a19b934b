// What a call's SQL runs on: a database or data file, and the files beside it.
import type { Context } from "../../core/context.ts";
import { type Failure, toFailure, ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { type Missing, orMissing } from "./data/missing.ts";
import type { Prepared } from "./data/spec.ts";

export const MEMORY = ":memory:";

export interface Source extends Prepared {
  dbPath: string;
  /** Paths, or entries that `data/entries.ts` checks. */
  files?: unknown[];
  encoding?: string;
}

export type Surroundings = Pick<Context, "paths" | "policy">;

/** A killed write can leave a journal which only a writer may roll back. Until then, every read fails. */
export class HotJournal extends ToolError {}

/** A cell's answer, or what the host must see to before it asks again. */
export type Outcome<T> = { value: T } | { hotJournal: Failure } | Missing;

export function outcomeOf<T>(work: () => Promise<T>): Promise<Outcome<T>> {
  return orMissing(async () => ({ value: await work() })).catch((error) => {
    if (error instanceof HotJournal) return { hotJournal: toFailure(error) };
    throw error;
  });
}

/** The real path of the database that a call may use. */
export function locate(dbPath: string, { paths, policy }: Surroundings): string {
  const path = dbPath === MEMORY ? MEMORY : paths.read(dbPath);
  if (!policy.db || path === policy.db.real) return path;
  throw new ToolError("permission_denied", `Cannot open ${quote(dbPath)}: the server is fixed to one database`, {
    hint: "Leave dbPath out",
  });
}
