// Reads one data file into one table.
import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { quote } from "../../../core/json.ts";
import { quoteName } from "../sql_text.ts";
import type { SqlValue } from "../values.ts";
import { isLarge } from "./cache.ts";
import { type Format, MAX_COLUMNS } from "./formats.ts";
import { Inserter } from "./inserter.ts";
import { type Cell, type Note, type Progress, type Reader, type TableSpec, unreadable } from "./table.ts";
import { addsUp, mayBeTotal, totalLabel } from "./totals.ts";
import { convert } from "./typing/convert.ts";
import { Evidence } from "./typing/evidence.ts";
import { type ColumnPlan, planColumns } from "./typing/plan.ts";
import { changedWhileRead, settle, versionOf } from "./version.ts";

const READERS: Record<Format, () => Promise<{ open(spec: TableSpec, progress: Progress): Reader }>> = {
  csv: () => import("./read/csv.ts"),
  tsv: () => import("./read/csv.ts"),
  json: () => import("./read/json.ts"),
  jsonl: () => import("./read/json.ts"),
  xlsx: () => import("./xlsx/sheet.ts"),
};
const GUESS_ROWS = 2000;
const PROGRESS_MS = 200;

interface Target {
  db: DatabaseSync;
  /** Quoted, with its schema. */
  table: string;
  plan: ColumnPlan[];
}

interface Pass {
  /** What every row that was read calls for. */
  plan: ColumnPlan[];
  notes: Note[];
  /** Whether the table was filled, and by that very plan. */
  filled: boolean;
  /** A last row that may be a total, which was left out. */
  total?: Cell[];
}

/**
 * Types come from every row. To read the file only once in the usual case, the table is filled by a guess from the
 * first rows, and filled again if the rest prove the guess wrong. The caller provides the transaction.
 */
export async function loadTable(
  db: DatabaseSync,
  schema: string,
  spec: TableSpec,
  ctx: Pick<Context, "progress">,
): Promise<Note[]> {
  const { open } = await READERS[spec.format as Format]();
  // A small file that is this fresh is read again by the next call. A large one is kept, so it is worth the wait.
  if (isLarge(spec)) await settle(spec.path);
  const read = open(spec, reporter(spec, ctx));
  const table = `${schema}.${quoteName(spec.name)}`;
  const fill = (guess: ColumnPlan[], keepTotal: boolean): Pass => {
    const first = pass(spec, read, keepTotal, { db, table, plan: guess });
    if (!first.plan.length) throw unreadable(spec, "it is empty, so it has no columns");
    return first.filled ? first : pass(spec, read, keepTotal, { db, table, plan: first.plan });
  };

  let result = fill(pass(spec, read, false).plan, false);
  if (result.total && addsUp(db, table, result.plan, result.total)) {
    result.notes.push({ text: "The last row holds the sum of the others, and was left out" });
  } else if (result.total) result = fill(result.plan, true);
  if (!result.filled || versionOf(spec.path) !== spec.version) throw changedWhileRead(spec);
  return result.notes;
}

/** Reads the file and fills `target`. Without one, it only looks at the first rows. */
function pass(spec: TableSpec, read: Reader, keepTotal: boolean, target?: Target): Pass {
  const reading = read();
  const { names, typed } = reading;
  const seen: Evidence[] = [], plain: number[] = [];
  const plan = target?.plan ?? [];
  const values: SqlValue[] = plan.map(() => null);
  let inserter = target && plan.length ? createTable(target) : undefined;
  const fitWidth = () => {
    if (names.length > MAX_COLUMNS) throw unreadable(spec, `it has over ${MAX_COLUMNS} columns`, { code: "too_large" });
    while (seen.length < names.length) seen.push(new Evidence());
  };

  let above: Cell[] = [], label: string | undefined;
  const take = (cells: Cell[]) => {
    above = cells;
    if (!typed) label ??= totalLabel(cells);
    for (let at = 0; at < seen.length; at++) plain[at] = seen[at].see(cells[at]);
    for (let index = 0; inserter && index < plan.length; index++) {
      const column = plan[index], number = plain[column.at] ?? NaN;
      const value = column.decimal && !Number.isNaN(number) ? number : convert(cells[column.at], column, typed);
      if (value === undefined) inserter = undefined;
      else values[index] = value;
    }
    inserter?.add(values);
  };
  let last: Cell[] | undefined, count = 0;
  for (const batch of reading.batches) {
    fitWidth();
    for (const cells of batch) {
      if (last) take(last);
      last = cells;
    }
    if ((count += batch.length) > GUESS_ROWS && !target) break;
  }
  const total = last && !keepTotal && !typed && count > 2 && mayBeTotal(last, above) ? last : undefined;
  if (last && !total) take(last);
  inserter?.flush();
  fitWidth();

  const judged = planColumns(spec, reading, seen);
  if (label && judged.plan.some(({ decimal }) => decimal)) {
    judged.notes.push({
      text: `A row labelled ${quote(label)} was kept. If it is a total, filter it out before you sum`,
    });
  }
  const filled = Boolean(inserter) && JSON.stringify(judged.plan) === JSON.stringify(plan);
  return { plan: judged.plan, notes: [...reading.notes, ...judged.notes], filled, total };
}

function createTable({ db, table, plan }: Target): Inserter {
  db.prepare(`DROP TABLE IF EXISTS ${table}`).run();
  db.prepare(`CREATE TABLE ${table} (${plan.map(({ name, type }) => `${quoteName(name)} ${type}`).join(", ")})`).run();
  return new Inserter(db, table, plan.length);
}

/** A quick load reports nothing. Progress must only rise, so a second pass shows once it overtakes the first. */
function reporter({ shown }: TableSpec, ctx: Pick<Context, "progress">): Progress {
  let reportedAt = performance.now(), most = 0;
  return (done, total) => {
    if (done <= most || performance.now() - reportedAt < PROGRESS_MS) return;
    [reportedAt, most] = [performance.now(), done];
    ctx.progress(done, total, `Loading ${shown}`);
  };
}
