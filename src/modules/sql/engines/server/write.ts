// Runs a caller's changes all or none, once only, and says what became of them when they are cut short.
import { invalid, toFailure, ToolError } from "../../../../core/errors.ts";
import { refuseExcess } from "../../answers.ts";
import type { OpenSink, RowSink, Write, Written } from "../../engine.ts";
import { ConnectionLost, NeedsNoTransaction, UnknownName } from "./faults.ts";
import { STOP_MS, stoppable } from "./link.ts";
import type { Bound, Session, Sink, Transaction } from "./session.ts";

interface Run {
  session: Session;
  signal: AbortSignal;
  timeoutMs: number;
}

const UNKNOWN = "Its outcome is unknown: query the database before you repeat it";
const NO_TRANSACTION = "It ran outside a transaction, so any part that it had done stays";
const KEPT = "Changes to a table that has no transactions were kept, and the others were rolled back";

export async function runScript<S extends RowSink>(
  run: Run,
  script: Bound[],
  write: Write,
  open: OpenSink<S>,
): Promise<Written<S>> {
  const written: Written<S> = { changes: 0 }, notes = new Set<string>();
  const sink: Sink = {
    columns: (names) => written.returned = open(names),
    row: (values) => written.returned!.add(values),
    note: (text) => notes.size < 5 && notes.add(text),
  };
  const alone = (reason: string) => {
    refuseUnlessAlone(reason, script, write);
    return runAlone(run, script[0], sink);
  };
  const reason = await stoppable(run.session, run.signal, () => firstFinal(run.session, script))
    .catch((error) => Promise.reject(uncommitted(error, run.signal)));
  written.changes = reason ? await alone(reason) : await inTransaction(run, script, write, sink).catch((error) => {
    // The server refused to start it, so this is no second attempt.
    if (error instanceof NeedsNoTransaction) return alone(error.message);
    throw error;
  });
  return { ...written, ...notes.size && { notes: [...notes] } };
}

async function firstFinal(session: Session, script: Bound[]): Promise<string | undefined> {
  for (const statement of script) {
    const reason = await session.whyFinal(statement);
    if (reason) return reason;
  }
}

function refuseUnlessAlone(reason: string, script: Bound[], { dryRun, maxChanges }: Write): void {
  const refuse = (what: string, hint: string) => invalid(`${reason}, so it ${what}. Nothing was changed`, hint);
  if (dryRun) throw refuse("has no dry run", "Look at what it would touch with database_query");
  if (script.length > 1) throw refuse("must run alone", "Send that statement in a call of its own");
  if (maxChanges !== undefined) throw refuse("cannot be held to maxChanges", "Count first with database_query");
}

async function runAlone({ session, signal, timeoutMs }: Run, statement: Bound, sink: Sink): Promise<number> {
  try {
    return await stoppable(session, signal, () => session.runAlone(statement, sink, timeoutMs));
  } catch (error) {
    if (signal.aborted) throw withOutcome(signal.reason, UNKNOWN);
    if (error instanceof UnknownName) throw error;
    throw withOutcome(error, error instanceof ConnectionLost ? UNKNOWN : NO_TRANSACTION);
  }
}

async function inTransaction(run: Run, script: Bound[], { dryRun, maxChanges }: Write, sink: Sink): Promise<number> {
  const { session, signal } = run;
  let transaction: Transaction | undefined, changes = 0, isUndone = true;
  try {
    await stoppable(session, signal, async () => {
      transaction = await session.begin(run.timeoutMs);
      try {
        const guard = maxChanges === undefined ? undefined : await guarding(transaction, script, maxChanges);
        for (const statement of script) {
          signal.throwIfAborted();
          changes += await transaction.run(statement, sink);
          await guard?.(changes);
        }
        await transaction.check?.();
        // Deferred triggers have only now run.
        await guard?.(changes);
        signal.throwIfAborted();
      } catch (error) {
        isUndone = await transaction.rollBack();
        throw error;
      }
      if (dryRun && !(isUndone = await transaction.rollBack())) throw invalid("The dry run could not be undone");
    });
  } catch (error) {
    throw isUndone ? uncommitted(error, signal) : withOutcome(error, KEPT);
  }
  if (!dryRun) await commit(run, transaction!);
  return changes;
}

/** Refuses a script whose rows cannot be counted. The function that it gives throws once too many have changed. */
async function guarding(transaction: Transaction, script: Bound[], maxChanges: number) {
  for (const statement of script) {
    if (statement.verb === "TRUNCATE") {
      throw invalid("TRUNCATE counts no rows, so it cannot be held to maxChanges", "Use DELETE");
    }
    const cascade = await transaction.cascadeOf?.(statement);
    if (!cascade) continue;
    throw invalid(
      `This server does not count the rows that ${cascade}, so it cannot be held to maxChanges`,
      "Count them with database_query, and leave maxChanges out",
    );
  }
  const touched = async () => await transaction.touched?.() ?? 0, before = await touched();
  return async (changes: number) => refuseExcess(changes, Math.max(changes, await touched() - before), maxChanges);
}

/** A commit is never cancelled: a stopped call waits a little, to learn how it ended. */
async function commit({ session, signal }: Run, transaction: Transaction): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = () => timer = setTimeout(() => session.close(), STOP_MS);
  signal.addEventListener("abort", wait);
  try {
    await transaction.commit();
  } catch (error) {
    if (!(error instanceof ConnectionLost)) throw error;
    throw withOutcome(signal.aborted ? signal.reason : error, `The commit was cut off. ${UNKNOWN}`);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", wait);
  }
}

function uncommitted(error: unknown, signal: AbortSignal): unknown {
  if (!signal.aborted && !(error instanceof ConnectionLost)) return error;
  return withOutcome(signal.aborted ? signal.reason : error, "Nothing was committed");
}

function withOutcome(error: unknown, outcome: string): ToolError {
  const { code, message, hint } = toFailure(error);
  return new ToolError(code, `${message.replace(/\.$/, "")}. ${outcome}`, { hint });
}
