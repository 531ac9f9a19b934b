// Gathers what the rows of a table show, and plans its columns from that.
import { quote } from "../../core/json.ts";
import { didYouMean } from "../../core/near.ts";
import { Columns, FILE_COLUMN } from "./columns.ts";
import { FileSurvey } from "./file_survey.ts";
import { MAX_COLUMNS } from "./formats.ts";
import { nameKey } from "./names.ts";
import type { Piece } from "./scan.ts";
import type { Column, Fix, Note, RowDoubt, Table, TableSource } from "./table.ts";
import { tooWide, unreadable } from "./table.ts";
import { Evidence } from "./typing/evidence.ts";
import { isNumeric, planColumn } from "./typing/plan.ts";
import { planExported } from "./typing/plan_exported.ts";
import { ownMark } from "./typing/plan_numbers.ts";
import { type Case, TEXT, type Verdict } from "./typing/verdict.ts";

export interface Plan {
  names: string[];
  /** Those that are wanted. `at` is the place among the table's columns, and is left out for `_file`. */
  columns: (Verdict & { name: string; at?: number; isTold?: boolean })[];
}

export interface Outcome {
  plan: Plan;
  table: Table;
  /** For each file, the lines of the marked rows that a verdict has taken out of the data, or put back. */
  overturned: Map<number, Set<number>>;
}

export function columnsOf({ columns }: Plan): Column[] {
  return columns.map(({ at: _a, isTold: _i, rule: _r, note: _n, remedy: _m, ...column }) => column);
}

export class Survey {
  readonly columns: Columns;
  #evidence: (Evidence | undefined)[] = [];
  #files: FileSurvey[] = [];

  /** Without `examinesAll`, only the wanted columns are looked at. */
  constructor(private source: TableSource, private wants: (name: string) => boolean, private examinesAll: boolean) {
    this.columns = new Columns(source.pattern);
  }

  add({ file, block, marks }: Piece): void {
    const places = this.columns.placesIn(file), { names, isUnnamed } = this.columns;
    if (names.length > MAX_COLUMNS) throw tooWide(this.source);
    for (let at = this.#evidence.length; at < names.length; at++) {
      // A column with no name is dropped if it is empty, which only a look tells.
      const isExamined = this.examinesAll || isUnnamed[at] || this.wants(names[at]);
      this.#evidence.push(isExamined ? new Evidence(names[at], file.reading.isMarked?.(places[at]!)) : undefined);
    }
    if (this.#files.at(-1)?.file !== file) {
      this.#files.push(new FileSurvey(file, this.#evidence, places));
      for (const at of file.reading.reals ?? []) this.#evidence[places.indexOf(at)]?.numbers.makeReal();
    }
    if (block) this.#files.at(-1)!.add({ block, marks });
    else this.#files.at(-1)!.end();
  }

  /** Whether a total must be checked, or a decimal mark learnt, from the columns that were not examined. */
  get needsAll(): boolean {
    if (!this.#evidence.includes(undefined) || !this.#files.some(({ file }) => file.sorter)) return false;
    const lacksMark = (one?: Evidence) => one?.numbers.twoWays && !ownMark(one.numbers) && isNumeric(one);
    // Which rows are left out must not depend on the columns that are wanted.
    return this.source.options.keepFooter === false || this.#files.some(({ hasSuspects }) => hasSuspects) ||
      (!this.source.options.decimal && this.#files.some(({ file }) => file.reading.grid) &&
        this.#evidence.some(lacksMark));
  }

  plan(): Plan {
    const { options, pattern } = this.source, { names, isUnnamed } = this.columns;
    const grids = this.#files.flatMap(({ file }) => file.reading.grid ?? []);
    const delimiters = new Set(grids.flatMap(({ delimiter }) => delimiter ?? []));
    const marks = new Set(this.#evidence.flatMap((one) => one && isNumeric(one) ? Object.keys(one.numbers.only) : []));
    const fileDecimal = grids.length && marks.size === 1 ? marks.has(".") ? "." : "," : undefined;
    const types = new Map(Object.entries(options.types ?? {}).map(([name, type]) => [this.#placeOf(name), type]));
    const isExport = this.#files.every(({ file }) => file.reading.isExport);
    const isFromSheets = grids.length > 0 && !delimiters.size && !isExport;
    const kept = [...names.keys()].filter((at) =>
      !isUnnamed[at] || this.#evidence[at]!.count + this.#evidence[at]!.missing.count
    );
    const columns: Plan["columns"] = kept.filter((at) => this.wants(names[at])).map((at) => {
      const name = names[at], evidence = this.#evidence[at] ?? new Evidence(name), told = types.get(at);
      const column: Case = { name, evidence, options, told, delimiters, fileDecimal, isFromSheets };
      return {
        name,
        at,
        isTold: Boolean(told),
        ...(isExport || evidence.isMarked) ? planExported(column) : planColumn(column),
      };
    });
    if (pattern && this.wants(FILE_COLUMN)) columns.push({ name: FILE_COLUMN, ...TEXT });
    return { names: [...kept.map((at) => names[at]), ...pattern ? [FILE_COLUMN] : []], columns };
  }

  #placeOf(name: string): number {
    const { names } = this.columns;
    return names.includes(name) ? names.indexOf(name) : names.findIndex((one) => nameKey(one) === nameKey(name));
  }

  /** Once every piece has been added. */
  conclude(): Outcome {
    const { source } = this, { names } = this.columns;
    const unknown = Object.keys(source.options.types ?? {}).find((name) => this.#placeOf(name) < 0);
    if (unknown !== undefined) {
      const hint = didYouMean(unknown, names, "sqlite_list_tables gives its columns");
      throw unreadable(source, `types names ${quote(unknown)}, but it has no such column`, { hint });
    }
    const overturned = new Map<number, Set<number>>(), notes: Note[] = [], rowDoubts: RowDoubt[] = [];
    const noted = new Set<string>(), kindOf = (text: string) => text.replace(/\d+/g, "").slice(0, 20);
    let rowCount = 0, ranges: Fix[] | undefined;
    for (const survey of this.#files) {
      const outcome = survey.judge(rowCount), { index, input } = survey.file;
      const place = source.pattern ? `in ${quote(input.shown)}, ` : "";
      rowCount += outcome.rowCount;
      ranges ??= outcome.ranges;
      if (outcome.overturned.size) overturned.set(index, outcome.overturned);
      rowDoubts.push(...outcome.rowDoubts.map((doubt) => ({ ...doubt, reason: place + doubt.reason })));
      // Files of one kind call for the same notes, so the first of each kind stands for all.
      for (const note of outcome.notes.filter(({ text }) => !noted.has(kindOf(text)))) {
        noted.add(kindOf(note.text));
        notes.push(place ? { ...note, text: `${input.shown}: ${note.text}` } : note);
      }
    }
    const plan = this.plan();
    if (!plan.names.length) throw unreadable(source, "it is empty, so it has no columns");
    for (const { name, at, note, doubt } of plan.columns) {
      // The second table's header is the likely offender, and that table may have no such column.
      if (doubt && ranges) {
        const { when, options } = ranges.at(-1)!;
        doubt.fixes = [...ranges.slice(0, -1), { when, options: { ...options, ...doubt.fixes[0].options } }];
      }
      const lacking = this.#files.filter(({ places }) => at !== undefined && places[at] === undefined);
      const absent = lacking.length &&
        `is NULL for ${lacking.length} of the files, which lack it, such as ${quote(lacking[0].file.input.shown)}`;
      for (const text of [note, absent]) {
        if (text) notes.push({ column: name, text: `Column ${quote(name, 40)} ${text}` });
      }
    }
    return { plan, overturned, table: { names: plan.names, columns: columnsOf(plan), rowCount, notes, rowDoubts } };
  }
}
