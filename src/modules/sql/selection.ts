// Which database a call means. The open one is the host's to remember, since a cell may be killed.
import type { Call } from "../../core/call.ts";
import { fromFailure, invalid } from "../../core/errors.ts";
import { writer } from "./cells.ts";
import { withLoading } from "./loader/host.ts";
import { MEMORY, type Outcome, type Source } from "./source.ts";

const ROLL_BACK_MS = 60_000;

const selections = () => new Map<string, { path?: Promise<string | undefined> }>();

/**
 * The session's open database, which is a promise so that a call sent straight after `sqlite_open` waits for it. Each
 * set of roots has its own, since a client may move to another project.
 */
export function openDatabase({ policy, session }: Call): { path?: Promise<string | undefined> } | undefined {
  return session?.keep(selections).getOrInsert(policy.roots.map(({ real }) => real).join("\0"), {});
}

export async function currentPath(call: Call): Promise<string | undefined> {
  return call.policy.db?.real ?? await openDatabase(call)?.path;
}

/** Asks a cell about the call's source, and again once large files are loaded or a killed write is rolled back. */
export async function onSource<T>(
  { dbPath: given, files, encoding }: Partial<Source>,
  call: Call,
  ask: (source: Source) => Promise<Outcome<T>>,
): Promise<T> {
  const dbPath = given || await currentPath(call) || (files?.length && MEMORY);
  if (!dbPath) {
    throw invalid(
      "No database is open",
      `Pass dbPath${call.session ? ", or call sqlite_open first" : ""}. sqlite_status lists what is available`,
    );
  }
  const attempt = () => withLoading({ dbPath, files, encoding }, call, ask);
  let outcome = await attempt();
  if ("hotJournal" in outcome && await rollBack(dbPath, call)) outcome = await attempt();
  if ("hotJournal" in outcome) throw fromFailure(outcome.hotJournal);
  return outcome.value;
}

export function mayWrite({ server }: Call): boolean {
  return server.modules.includes("sqlite-write");
}

/** Has a write cell roll the database back, whatever has become of this call. Says whether that worked. */
export async function rollBack(dbPath: string, call: Call): Promise<boolean> {
  const options = { alone: true, signal: AbortSignal.timeout(ROLL_BACK_MS) };
  return mayWrite(call) && await call.in(writer, options).rollBack(dbPath).then(() => true, () => false);
}
