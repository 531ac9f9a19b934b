// Sorts the rows of a grid into data and the rest: repeated headers, remarks, likely totals, and other tables.
import type { Block } from "../block.ts";
import { isEmpty, type Row, textOf } from "../fields.ts";
import type { Grid } from "../reading.ts";
import type { ReadOptions } from "../table.ts";
import { chargesIn, footerOf, isFootnote, isResult, statisticsIn, summaryIn } from "./footer.ts";
import { mayBeEntry } from "./lookalikes.ts";
import { headerAfterGap } from "./other_table.ts";
import { isLine, isLoneText, isSame, isValue, rowKey, YEAR } from "./rows.ts";
import { sectionsIn } from "./sections.ts";
import { Stretch } from "./stretch.ts";
import { HEAD_ROWS, type Suspect, Suspects } from "./suspects.ts";

/** A block waits until this many rows follow it, since a later row may show what its last rows are. */
const LOOK_BACK = 16;
/** The most rows that are held as likely totals, and the most fields in them. */
const [MAX_SUSPECTS, MAX_FIELDS] = [20_000, 500_000];
/** The first rows wait until sections have been sought in them. Where they have some, more rows wait. */
const HEAD = { rows: HEAD_ROWS, blocks: 8 }, LONG_HEAD = { rows: 200_000, blocks: 64 };

export type Mark =
  | { is: "header" | "title" | "remark"; row: Row }
  | { is: "suspect"; row: Suspect }
  /** These stay among the data. A "table" is the first row of another one. */
  | { is: "table"; row: Row; headerLine: number; lineAbove: number }
  | { is: "edge"; row: Suspect };

export interface Sorted {
  block: Block;
  /** By row of the block, in order. */
  marks: [number, Mark][];
}

export class RowSorter {
  /** Whether there were more likely totals than can be held. The later ones pass as data. */
  overflowed = false;
  /** The first of some subtotals that could not all be marked. */
  untold?: Row;
  lastRow?: Row;
  #head?: typeof HEAD;
  #suspects: Suspects;
  #room: number;
  #waiting: { block: Block; marks: Map<number, Mark> }[] = [];
  #topKeys: Set<string>;

  constructor(readonly grid: Grid, private names: string[], private options: ReadOptions) {
    this.#suspects = new Suspects(grid);
    this.#room = Math.min(MAX_SUSPECTS, MAX_FIELDS / names.length);
    if (!options.keepFooter) this.#head = HEAD;
    this.#topKeys = new Set(grid.top.map(rowKey));
  }

  *add(block: Block): Generator<Sorted> {
    const head = this.#head;
    if (head && (this.#rowsWaiting(0) >= head.rows || this.#waiting.length >= head.blocks)) this.#findSections(false);
    const lineBefore = this.lastRow?.line ?? Infinity;
    this.#waiting.push({ block, marks: new Map() });
    const odd = new Set(this.#suspects.rowsIn(block, this.names.length));
    for (let row = 0, line = lineBefore; row < block.length; line = block.line(row++)) {
      if (odd.size && odd.has(row)) this.#sort(block, row);
      const header = block.line(row) > line + 1 && headerAfterGap(block, row, this.#suspects.valueColumns);
      if (header && !this.grid.top.some((top) => isSame(header, top))) this.#startTable(block.row(row), header);
    }
    if (!this.lastRow) this.#markEdge(block.row(0));
    this.lastRow = block.row(block.length - 1);
    while (!this.#head && this.#rowsWaiting(1) >= LOOK_BACK) yield this.#next();
  }

  *end(): Generator<Sorted> {
    this.#closeSection(Infinity);
    if (this.#head) this.#findSections(true);
    while (this.#waiting.length) yield this.#next();
  }

  #rowsWaiting(from: number): number {
    return this.#waiting.slice(from).reduce((rows, { block }) => rows + block.length, 0);
  }

  #findSections(isWhole: boolean): void {
    const marks = this.#waiting.flatMap(({ marks }) => [...marks.values()]).filter(({ is }) => is !== "edge");
    const stretch = new Stretch(
      this.#waiting.map(({ block }) => block),
      new Set(marks.map(({ row }) => row.line)),
      this.grid.delimiter === ";" ? "," : ".",
    );
    const { headings, subtotals, areAll } = sectionsIn(stretch, this.grid, this.#suspects);
    const count = headings.length + subtotals.length;
    this.#head = !isWhole && count && this.#head === HEAD ? LONG_HEAD : undefined;
    if (this.#head) return;
    if (!isWhole || !areAll || count > this.#room) return void (this.untold = subtotals[0]);
    for (const row of headings) this.#mark({ is: "suspect", row: this.#labelled(row, "heading") });
    for (const row of subtotals) this.#mark({ is: "suspect", row: this.#labelled(row, "sum") });
  }

  #next(): Sorted {
    const { block, marks } = this.#waiting.shift()!, found: Sorted["marks"] = [];
    for (let row = 0; found.length < marks.size && row < block.length; row++) {
      const mark = marks.get(block.line(row));
      if (mark) found.push([row, mark]);
    }
    return { block, marks: found };
  }

  #marksAt(line: number): Map<number, Mark> {
    return this.#waiting.findLast(({ block }) => block.line(0) <= line)!.marks;
  }

  #mark(mark: Mark): void {
    this.#marksAt(mark.row.line).set(mark.row.line, mark);
  }

  #isFree = ({ line }: Row) => (this.#marksAt(line).get(line)?.is ?? "edge") === "edge";

  /** The last rows above this line, back to the header. */
  #above(line: number): Row[] {
    const rows: Row[] = [];
    for (const { block, marks } of this.#waiting.toReversed()) {
      let row = Math.min(block.length, line - block.line(0));
      while (row > 0 && block.line(row - 1) >= line) row--;
      for (; row > 0 && rows.length < LOOK_BACK; row--) {
        if (marks.get(block.line(row - 1))?.is === "header") return rows;
        rows.unshift(block.row(row - 1));
      }
    }
    return rows;
  }

  #sort(block: Block, at: number): void {
    const row = block.row(at), { header, top } = this.grid;
    if (!this.#isFree(row)) return;
    const topAt = top.findIndex(({ line }) => line === header?.line);
    if (this.grid.isRecords) this.#suspect(row, false);
    else if (topAt >= 0 && isSame(row, top[topAt])) {
      this.#repeatHeader(row);
      // A second row of names, or of units, comes again too.
      for (let below = 1; topAt + below < top.length && at + below < block.length; below++) {
        if (isSame(block.row(at + below), top[topAt + below])) this.#mark({ is: "header", row: block.row(at + below) });
      }
    } else if (this.names.length > 1 && isLine(row)) this.#mark({ is: "title", row });
    else if (header && this.#suspects.isHeader(row)) this.#startTable(row, row);
    else this.#suspect(row, false);
  }

  #suspect(row: Row, isLast: boolean): void {
    const suspect = this.options.keepFooter !== true && this.#isFree(row) && this.#suspects.suspect(row, isLast);
    if (!suspect || (this.grid.isRecords && suspect.kind === "bare")) return;
    if (isLast || this.#room-- > 0) return this.#mark({ is: "suspect", row: suspect });
    this.overflowed = true;
    if (this.options.keepFooter === false && !["loose", "bare"].includes(suspect.kind) && !mayBeEntry(suspect)) {
      this.#mark({ is: "remark", row });
    }
  }

  /** Exports that were joined, or printed in pages, repeat their titles. A new title starts another table. */
  #repeatHeader(header: Row): void {
    const above = this.#above(header.line), isRepeated = (row: Row) => this.#topKeys.has(rowKey(row));
    const isTitle = (row: Row) => isRepeated(row) || (this.names.length > 1 && isLoneText(row) && this.#isFree(row));
    const titles = above.slice(above.findLastIndex((row) => !isTitle(row)) + 1);
    const fresh = titles.find((row) => !isRepeated(row) && !isFootnote(row));
    for (const row of titles) this.#mark({ is: "title", row });
    this.#closeSection(titles[0]?.line ?? header.line);
    this.#mark({ is: "header", row: header });
    if (fresh) this.#startTable(fresh, header);
  }

  #startTable(row: Row, header: Row): void {
    if (this.options.range) return;
    this.#mark({
      is: "table",
      row,
      headerLine: header.line,
      lineAbove: this.#above(row.line).at(-1)?.line ?? row.line - 1,
    });
  }

  /** Looks at the last rows above this line, where totals and remarks stand. */
  #closeSection(line: number): void {
    if (this.options.keepFooter) return;
    const tail = this.#above(line), { first, valueColumns } = this.#suspects;
    const remarks = this.names.length > 1 && !this.grid.isRecords
      ? footerOf(tail, this.names.length, valueColumns.includes(first))
      : [];
    for (const row of remarks) this.#mark({ is: "remark", row });
    const rows = tail.slice(0, tail.length - remarks.length);
    if (rows.length < 2) return;
    for (const row of rows.slice(-4)) this.#suspect(row, row === rows.at(-1));
    for (const row of chargesIn(rows)) this.#mark({ is: "suspect", row: this.#labelled(row, "charge") });
    for (const row of statisticsIn(rows)) this.#mark({ is: "suspect", row: this.#labelled(row, "statistic") });
    if (line < Infinity) return;
    for (const row of summaryIn(rows, this.grid)) {
      const mark = this.#marksAt(row.line).get(row.line) ?? { is: "suspect", row: this.#labelled(row, "summary") };
      if (mark.is === "suspect") this.#mark({ is: "suspect", row: { ...mark.row, isApart: true } });
    }
    for (const row of rows.slice(-4)) this.#markEdge(row);
  }

  /** A total in a language that has no label here shows only by its figures. */
  #markEdge(row: Row): void {
    if (this.options.keepFooter || this.grid.isRecords || !this.#isFree(row)) return;
    const edge = this.#labelled(row, "edge"), label = row.fields[edge.at];
    const isShared = this.grid.sample.some(({ fields, line }) => line !== row.line && fields[edge.at] === label);
    const isLabel = !isValue(label) && !YEAR.test(textOf(label)) && !isShared;
    if (edge.isSparse || isLabel || isResult(row)) this.#mark({ is: "edge", row: edge });
  }

  #labelled(row: Row, kind: Suspect["kind"]): Suspect {
    return {
      ...row,
      kind,
      at: row.fields.findIndex((field) => !isEmpty(field)),
      isSparse: this.#suspects.isSparse(row),
    };
  }
}
