// Reads one data file into one table.
import type { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { quote } from "../../../core/json.ts";
import { quoteName } from "../engines/sqlite/sql_text.ts";
import type { SqlValue } from "../values.ts";
import { isLarge } from "./cache.ts";
import { type Format, MAX_COLUMNS } from "../../../formats/tables/formats.ts";
import { Inserter } from "./inserter.ts";
import {
  type Field,
  type Note,
  type Progress,
  type Reader,
  setting,
  type TableSpec,
  unreadable,
} from "../../../formats/tables/table.ts";
import { footerOf, judgeFooter, TAIL_ROWS, totalLabel } from "../../../formats/tables/totals.ts";
import { convert } from "../../../formats/tables/typing/convert.ts";
import { Evidence } from "../../../formats/tables/typing/evidence.ts";
import { type ColumnPlan, planColumns } from "../../../formats/tables/typing/plan.ts";
import { changedWhileRead, settle, versionOf } from "./version.ts";

const READERS: Record<Format, () => Promise<{ open(spec: TableSpec, progress: Progress): Reader | Promise<Reader> }>> =
  {
    csv: () => import("../../../formats/tables/read/csv.ts"),
    tsv: () => import("../../../formats/tables/read/csv.ts"),
    json: () => import("../../../formats/tables/read/json.ts"),
    jsonl: () => import("../../../formats/tables/read/json.ts"),
    xlsx: () => import("../../../formats/tables/xlsx/sheet.ts"),
  };
const GUESS_ROWS = 2000;
const MAX_LABELS = 5;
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
  /** Last rows that may be a total and remarks, which were left out. */
  footer: Field[][];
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
  const read = await open(spec, reporter(spec, ctx));
  const table = `${schema}.${quoteName(spec.name)}`;
  const fill = async (guess: ColumnPlan[], keepFooter: boolean): Promise<Pass> => {
    const first = await pass(spec, read, keepFooter, { db, table, plan: guess });
    if (!first.plan.length) throw unreadable(spec, "it is empty, so it has no columns");
    return first.filled ? first : pass(spec, read, keepFooter, { db, table, plan: first.plan });
  };

  const summarise = (column: string) =>
    db.prepare(
      `SELECT total(x) AS sum, avg(x) AS mean, min(x) AS least, max(x) AS most, total(x <> 0) AS terms
       FROM (SELECT CAST(${quoteName(column)} AS REAL) AS x FROM ${table})`,
    ).all()[0] as Record<string, number>;

  const { keepFooter = false } = spec.options;
  let result = await fill((await pass(spec, read, keepFooter)).plan, keepFooter);
  if (result.filled && result.footer.length) {
    const { isData, note } = judgeFooter(summarise, result.plan, result.footer);
    if (isData) result = await fill(result.plan, true);
    if (note) {
      result.notes.push({ text: isData ? note : `${note}. If that is data: ${setting(spec, '"keepFooter": true')}` });
    }
  }
  if (!result.filled || versionOf(spec.path) !== spec.version) throw changedWhileRead(spec);
  return result.notes;
}

/** Reads the file and fills `target`. Without one, it only looks at the first rows. */
async function pass(spec: TableSpec, read: Reader, keepFooter: boolean, target?: Target): Promise<Pass> {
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

  const labels = new Set<string>();
  const take = (fields: Field[]) => {
    const label = !typed && labels.size <= MAX_LABELS && totalLabel(fields);
    if (label) labels.add(label);
    for (let at = 0; at < seen.length; at++) plain[at] = seen[at].see(fields[at]);
    for (let index = 0; inserter && index < plan.length; index++) {
      const column = plan[index], number = plain[column.at] ?? NaN;
      const value = column.decimal && !Number.isNaN(number) ? number : convert(fields[column.at], column, typed);
      if (value === undefined) inserter = undefined;
      else values[index] = value;
    }
    inserter?.add(values);
  };
  let tail: Field[][] = [], count = 0;
  for await (const batch of reading.batches) {
    fitWidth();
    const rows = tail.concat(batch);
    tail = rows.splice(-TAIL_ROWS);
    for (const fields of rows) take(fields);
    if ((count += batch.length) > GUESS_ROWS && !target) break;
  }
  const footer = keepFooter || typed ? [] : footerOf(tail);
  tail.slice(0, tail.length - footer.length).forEach(take);
  inserter?.flush();
  fitWidth();

  const judged = planColumns(spec, reading, seen);
  if (labels.size && judged.plan.some(({ decimal }) => decimal)) {
    const shown = [...labels].map((label, at) => at < MAX_LABELS ? quote(label, 40) : "and more").join(", ");
    judged.notes.push({ text: `Each row labelled ${shown} was kept. If it is a total, filter it out before you sum` });
  }
  const filled = Boolean(inserter) && JSON.stringify(judged.plan) === JSON.stringify(plan);
  return { plan: judged.plan, notes: [...reading.notes, ...judged.notes], filled, footer };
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
