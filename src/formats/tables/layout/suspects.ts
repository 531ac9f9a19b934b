// Picks out the rows of a grid that may not be data. It looks at few fields, and at the same ones whichever columns the
// caller wants, so that a table always has the same rows.
import type { Block } from "../block.ts";
import { type Field, isEmpty, type Row, textOf } from "../fields.ts";
import type { Grid } from "../reading.ts";
import { numberIn } from "../typing/numbers.ts";
import { type LabelKind, labelKind } from "./labels.ts";
import { filled, isRule, isValue, kindOf } from "./rows.ts";

/** Labels are sought in every column of so many first rows, and after that in the columns that had one. */
export const HEAD_ROWS = 3000;
const FULL_NAME = /^\p{Lu}\S+ \p{Lu}/u;

export interface Suspect extends Row {
  /**
   * A "bare" row has numbers and no label. An "edge" is the first row or one of the last, and looks like any other. A
   * "charge", such as a tax, follows an invoice's subtotal. A "sum" is one of several that add up the rows beside them,
   * and a "heading" names those below it. A "statistic" or a "summary" stands below the table.
   */
  kind: LabelKind | "bare" | "edge" | "charge" | "sum" | "heading" | "statistic" | "summary";
  /** The label's column. */
  at: number;
  /** Whether it leaves a field empty that the rows of data always fill. */
  isSparse: boolean;
  /** Whether it is in a summary below the table, and so is no data even if it does not add up. */
  isApart?: boolean;
}

/** Whether no sum could prove the row to be data, or to be unwanted. */
export function isUnprovable({ kind }: Suspect): boolean {
  return ["sum", "heading", "balance", "part", "statistic", "summary"].includes(kind);
}

export class Suspects {
  /** The table's first column, which a sheet may have a margin before. */
  readonly first: number;
  /** Where the first rows have numbers or dates. */
  readonly valueColumns: number[];
  readonly alwaysFilled: number[];
  /** The columns that hold people's names. */
  #people: number[];
  #watched: Set<number>;
  #names: Set<string>;
  #longestName: number;
  #nameHasDigit: boolean;
  #rowsSeen = 0;

  constructor({ header, sample, isRecords }: Grid) {
    const top = header ?? sample[0], columns = [...top?.fields.keys() ?? []];
    // The last row may be a total with no label.
    const data = sample.slice(0, sample.length > 2 ? -1 : 2).filter((row) =>
      filled(row).length > 1 && !row.fields.some(labelKind) && !filled(row).every(isRule)
    );
    // Another table may follow among the first rows.
    const gap = data.findIndex(({ line }, at) => at > 1 && line > data[at - 1].line + 1);
    const first = data.slice(0, gap < 0 ? 4 : Math.min(gap, 4));
    this.first = Math.max(0, columns.findIndex((at) => [top, ...data].some(({ fields }) => !isEmpty(fields[at]))));
    this.valueColumns = columns.filter((at) =>
      first.filter(({ fields }) => isValue(fields[at])).length * 2 > first.length
    );
    this.alwaysFilled = columns.filter((at) => data.every(({ fields }) => !isEmpty(fields[at])));
    this.#people = columns.filter((at) =>
      data.filter(({ fields }) => FULL_NAME.test(textOf(fields[at]))).length > data.length * 0.9
    );
    this.#watched = new Set(isRecords ? [] : [this.first]);
    this.#nameHasDigit = /\d/.test(textOf(header?.fields[this.first]));
    this.#names = new Set(header?.fields.map((name) => textOf(name).toLowerCase().trim()));
    this.#longestName = Math.max(0, ...this.#names.values().map(({ length }) => length));
  }

  /** The rows that deserve a look: those with a label, a column's name, or an empty first field. */
  rowsIn(block: Block, width: number): number[] {
    const rows = new Set<number>();
    for (const at of this.#rowsSeen < HEAD_ROWS ? Array(width).keys() : [...this.#watched]) {
      const isFirst = at === this.first;
      if (!(isFirst && this.#nameHasDigit) && block.lacksWords(at)) continue;
      const plain = block.numbers(at)?.values;
      if (plain) {
        for (let row = 0; isFirst && row < plain.length; row++) if (Number.isNaN(plain[row])) rows.add(row);
        continue;
      }
      const { values, codes } = block.coded(at);
      const isOdd = values.map((field) =>
        labelKind(field) || (at <= this.first && isRule(field)) || (isFirst && (isEmpty(field) || this.#isName(field)))
      );
      for (let row = 0; row < codes.length; row++) if (isOdd[codes[row]]) rows.add(row);
      if (values.some((field, code) => isOdd[code] && !isEmpty(field))) this.#watched.add(at);
    }
    this.#rowsSeen += block.length;
    return [...rows].filter((row) => this.#deservesLook(block, row));
  }

  /** A row with an empty first field and then plain words is data, and a table may have a million of them. */
  #deservesLook(block: Block, row: number): boolean {
    if (isRule(block.field(row, 0))) return true;
    for (let at = this.first, width = block.width(row); at < width; at++) {
      const field = block.field(row, at);
      if (isEmpty(field)) continue;
      if (at === this.first || labelKind(field) || this.#isName(field) || this.valueColumns.includes(at)) return true;
      break;
    }
    return this.#watched.values().some((at) => labelKind(block.field(row, at)));
  }

  #isName(field: Field): boolean {
    // Lowering the case of text that is not ASCII is slow.
    const text = typeof field === "string" ? field.trim() : undefined;
    return text !== undefined && text.length <= this.#longestName && this.#names.has(text.toLowerCase());
  }

  /** Whether the row holds only the header's names, in any order. */
  isHeader(row: Row): boolean {
    const names = filled(row);
    return names.length >= this.#names.size - (this.#names.has("") ? 1 : 0) &&
      names.every((name) => this.#isName(textOf(name)));
  }

  isSparse({ fields }: Row): boolean {
    return this.alwaysFilled.some((at) => isEmpty(fields[at]));
  }

  suspect(row: Row, isLast: boolean): Suspect | undefined {
    const { fields } = row, lead = fields.findIndex((field) => !isEmpty(field));
    const isSparse = this.isSparse(row);
    const at = fields.findIndex((field, at) => {
      const kind = labelKind(field);
      // "Davon" is German for "of which", and a given name too.
      if (kind === "part" && this.#people.includes(at) && FULL_NAME.test(textOf(field))) return false;
      if (kind === "balance" || kind === "part") return fields.some((field) => numberIn(field));
      if (kind === "mean" || kind === "count") return (isLast || isSparse) && at === lead;
      // In a full row, "Paid in total" is a remark about that row.
      return kind && (at === lead || isSparse || /total$/.test(kind));
    });
    if (at >= 0) return { ...row, kind: labelKind(fields[at])!, at, isSparse };
    const [label, ...others] = filled(row),
      isFigure = (field: Field) => kindOf(field) === "number" || /^(?:=.*|[\d-]+)$/.test(textOf(field));
    if (!others.every(isFigure)) return undefined;
    if (lead > this.first && isFigure(label)) return { ...row, kind: "bare", at: -1, isSparse: true };
    // A word that ends a column of days or numbers is a label, in whatever language.
    const isWord = isLast && others.length && this.valueColumns.includes(lead) && !/\d/.test(textOf(label));
    return isWord ? { ...row, kind: "loose", at: lead, isSparse } : undefined;
  }
}
