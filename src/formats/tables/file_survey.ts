// What one file adds to a table: its rows go into the evidence, and those that may be totals wait for a verdict.
import type { Block } from "./block.ts";
import type { Row } from "./fields.ts";
import { guessOf, leftOutNotes, rowsDoubt, sideBySideDoubt, stackedDoubt, subtotalsDoubt } from "./layout/outcome.ts";
import type { Stop } from "./layout/runs.ts";
import type { Mark, Sorted } from "./layout/sorter.ts";
import { type Examined, sumsSoFar } from "./layout/sums.ts";
import { judgeTotals } from "./layout/totals.ts";
import type { OpenFile } from "./scan.ts";
import type { Fix, Note, RowDoubt } from "./table.ts";

/** Past this many pages, a repeated header no longer starts a run for a total. */
const MAX_STOPS = 20_000;

export interface FileOutcome {
  rowCount: number;
  /** The lines of the marked rows that a verdict has taken out of the data, or put back. */
  overturned: Set<number>;
  notes: Note[];
  rowDoubts: RowDoubt[];
  /** Where one table stands above another, the ways to read each. The last reads them as one. */
  ranges?: Fix[];
}

/** Whether a marked row stays among the data without a verdict. */
export function stays({ is }: Mark): boolean {
  return is === "table" || is === "edge";
}

export class FileSurvey {
  #stops: Stop[] = [];
  #tables: { mark: Mark & { is: "table" }; rowsAbove: number }[] = [];
  #remarks: Row[] = [];
  #rows = 0;
  hasSuspects = false;

  /** `evidence` is by the table's columns, and `places` gives each one's place in this file. Both may grow. */
  constructor(
    readonly file: OpenFile,
    private evidence: Examined,
    readonly places: (number | undefined)[],
  ) {
    this.#stop();
  }

  add({ block, marks }: Sorted): void {
    let from = 0;
    for (const [row, mark] of marks) {
      this.#addRows(block.slice(from, row));
      from = stays(mark) ? row : row + 1;
      if (mark.is === "table") this.#tables.push({ mark, rowsAbove: this.#rows });
      if (mark.is === "remark" && this.#remarks.length < 20) this.#remarks.push(mark.row);
      if (mark.is === "suspect" || mark.is === "edge") {
        const { fields, at: label } = mark.row;
        const figures = Array.from(this.places, (at) => at === undefined || at === label ? null : fields[at]);
        this.#stop({ suspect: mark.row, figures, isCounted: mark.is === "edge" });
        this.hasSuspects ||= mark.is === "suspect";
      } else if (mark.is !== "remark" && this.#stops.length < MAX_STOPS) this.#stop();
    }
    this.#addRows(block.slice(from));
  }

  end(): void {
    this.#stop();
  }

  #stop(more?: Partial<Stop>): void {
    this.#stops.push({ sums: sumsSoFar(this.evidence), rowsAbove: this.#rows, ...more });
  }

  #addRows(block: Block): void {
    if (!block.length) return;
    this.#rows += block.length;
    this.places.forEach((at, column) => this.evidence[column]?.addColumn(block, at!, this.#isTyped));
  }

  get #isTyped(): boolean {
    const { grid, isExport = false } = this.file.reading;
    return !grid || isExport;
  }

  /** `rowsBefore` is how many rows the earlier files gave. The rows that prove to be data join the evidence. */
  judge(rowsBefore: number): FileOutcome {
    const { input: { options }, reading: { grid, names, notes, doubts }, sorter } = this.file;
    const sideBySide = grid && sorter!.lastRow && sideBySideDoubt(grid, [sorter!.lastRow], options);
    judgeTotals(this.#stops, this.evidence);
    const overturned = new Set<number>(), totals: Stop[] = [], unsure = new Map<Stop, number>();
    const mayLeaveOut = !sideBySide && !sorter?.overflowed;
    let added = 0;
    for (const stop of this.#stops) {
      const { suspect, verdict, fit, isCounted = false } = stop;
      if (!suspect) continue;
      const isLeftOut = options.keepFooter === false ? verdict !== "data" : verdict === "total" && mayLeaveOut;
      const position = rowsBefore + stop.rowsAbove + added + 1;
      if (isLeftOut) {
        totals.push(stop);
        // 1.200 and 2.700 read two ways, but not beside their sum 3.900,00.
        for (const [{ numbers }, mark] of fit!.marks) numbers.totalsMark = mark;
      } else if (verdict !== "data") unsure.set(stop, position);
      if (isLeftOut !== isCounted) continue;
      overturned.add(suspect.line);
      added += isCounted ? -1 : 1;
      if (!isCounted) {
        this.places.forEach((at, column) => this.evidence[column]?.add(suspect.fields[at!], 1, this.#isTyped));
      }
    }

    const rowCount = this.#rows + added, all: RowDoubt["rows"] = [[rowsBefore + 1, rowsBefore + rowCount]];
    const rowDoubts = [...doubts, ...sideBySide ? [sideBySide] : []].map((doubt) => ({ ...doubt, rows: all }));
    let ranges;
    if (this.#tables.length) {
      const [{ mark, rowsAbove }] = this.#tables, held = [...overturned].filter((line) => line < mark.row.line).length;
      const doubt = stackedDoubt(grid!, names.length, this.#tables.map(({ mark }) => mark), sorter!.lastRow!.line);
      ranges = doubt.fixes;
      rowDoubts.push({ ...doubt, rows: [[rowsBefore + rowsAbove + held + 1, rowsBefore + rowCount]] });
    }
    if (sorter?.untold) rowDoubts.push({ ...subtotalsDoubt(sorter.untold), rows: all });
    for (const stops of Map.groupBy(unsure.keys(), guessOf).values()) {
      const rows = stops.map((stop): [number, number] => [unsure.get(stop)!, unsure.get(stop)!]);
      const doubt = rowsDoubt(stops, sorter!.grid);
      rowDoubts.push({ ...doubt, rows: sorter!.overflowed ? all : rows });
    }
    const leftOut = sorter ? leftOutNotes(totals, this.#remarks, sorter.grid) : [];
    return { rowCount, overturned, rowDoubts, ranges, notes: [...notes, ...leftOut] };
  }
}
