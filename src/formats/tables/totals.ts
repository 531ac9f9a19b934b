// A spreadsheet often ends with a row of totals, which would double every sum, and with remarks below that.
import { quote } from "../../core/json.ts";
import { type Field, isEmpty, textOf } from "./table.ts";
import { convert } from "./typing/convert.ts";
import { MISSING } from "./typing/evidence.ts";
import type { ColumnPlan } from "./typing/plan.ts";

const WORD = "(?:grand |sub-?)?totals?|sum|summe|gesamt(?:summe)?|totale|totaal|итого|合计|总计|小计|合計|小計|합계";
const LABEL = new RegExp(`^\\s*(?:${WORD})(?:$|[\\s:：])| (?:sub-?)?totals?$|^all$`, "i");
/** A label that says nothing else. "Total Recall" and "All" are as likely to be values. */
const PLAIN_LABEL = new RegExp(`^\\s*(?:${WORD})[\\s:：]*$`, "i");
const STATISTIC = /^\s*(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count)\s*:?\s*$/i;
const FOOTNOTE = /^\s*(?:\*+ ?\p{L}|(?:sources?|notes?):)/iu;

/** A footer is sought among this many last rows. */
export const TAIL_ROWS = 8;

const isFilled = (field: Field) => !isEmpty(field);

/** The label of a row that calls itself a total. */
export function totalLabel(fields: Field[]): string | undefined {
  const first = fields.find(isFilled);
  return typeof first === "string" && LABEL.test(first) ? first : undefined;
}

/** The rows from a likely total or a footnote to the end, if only remarks follow it. */
export function footerOf(tail: Field[][]): Field[][] {
  const start = tail.findIndex((fields, at) =>
    at >= 2 && (mayBeTotal(fields, tail[at - 1]) || isFootnote(fields, tail.slice(0, at))) &&
    tail.slice(at + 1).every(isRemark)
  );
  return start < 0 ? [] : tail.slice(start);
}

/** It says "total", or it is only numbers, and lacks the first field of the others. */
function mayBeTotal(fields: Field[], above: Field[]): boolean {
  const isIndented = fields.findIndex(isFilled) > above.findIndex(isFilled);
  return Boolean(totalLabel(fields)) || (isIndented && fields.every((field) => !/\p{L}/u.test(textOf(field))));
}

function isFootnote(fields: Field[], above: Field[][]): boolean {
  return isLoneText(fields) && FOOTNOTE.test(textOf(fields.find(isFilled))) && !above.some(isLoneText);
}

function isRemark(fields: Field[]): boolean {
  return isLoneText(fields) || STATISTIC.test(textOf(fields.find(isFilled)));
}

function isLoneText(fields: Field[]): boolean {
  const filled = fields.filter(isFilled);
  return filled.length === 1 && /\p{L}/u.test(textOf(filled[0]));
}

/** The figures of a column. `terms` counts the values that are not zero. */
export type Summarise = (column: string) => Record<string, number>;

/** Whether a footer is rightly left out, and what to tell the caller. */
export function judgeFooter(
  summarise: Summarise,
  plan: ColumnPlan[],
  footer: Field[][],
): { isData: boolean; note?: string } {
  const [first, ...rest] = footer, label = totalLabel(first);
  const shown = (rows: Field[][]) => rows.map((fields) => quote(textOf(fields.find(isFilled)), 60)).join(", ");
  if (isLoneText(first) && !label) {
    return { isData: false, note: `The remarks below the table were left out: ${shown(footer)}` };
  }
  const labelAt = label ? first.findIndex(isFilled) : -1;
  const fits = plan.filter(({ at }) => at !== labelAt).map((column) => fitOf(summarise, column, first[column.at]));
  if (isTotal(fits, PLAIN_LABEL.test(label ?? ""))) {
    const note = rest.length
      ? `A row that holds the sum of the others was left out, with those below it: ${shown(rest)}`
      : "The last row holds the sum of the others, and was left out";
    return { isData: false, note };
  }
  // A row with a label gets its note as it is loaded.
  if (label || !fits.some((fit) => fit?.endsWith("sum"))) return { isData: true };
  return { isData: true, note: "The last row has a column's sum in it, but was kept. If it is a total, filter it out" };
}

/**
 * How a field stands to the column above it. Small whole numbers add up by chance, and a lone value always does. A rate
 * or a weighted mean is "possible", as is text.
 */
type Fit = "sum" | "small sum" | "lone sum" | "mean" | "possible" | "contrary";

function isTotal(fits: (Fit | undefined)[], isPlainlyLabelled: boolean): boolean {
  const count = (...kinds: Fit[]) => fits.filter((fit) => fit && kinds.includes(fit)).length;
  const sums = count("sum", "small sum"), allAgree = !count("possible", "contrary");
  if (isPlainlyLabelled) return sums > count("contrary") || (allAgree && count("lone sum") > 0);
  return allAgree ? count("sum") > 0 || sums > 1 : count("sum") > 1 && !count("contrary");
}

function fitOf(summarise: Summarise, column: ColumnPlan, field: Field): Fit | undefined {
  if (MISSING.test(textOf(field))) return undefined;
  const claimed = column.type === "TEXT" ? NaN : Number(convert(field, column));
  if (Number.isNaN(claimed)) return "possible";
  const { sum, mean, least, most, terms } = summarise(column.name);
  // A figure may be rounded to the places that it shows.
  const places = /[.,](\d+)$/.exec(textOf(field))?.[1].length ?? 2;
  const slack = Math.max(10 ** -places, Math.abs(sum) * 1e-12);
  if (Math.abs(sum - claimed) <= (column.type === "REAL" ? slack : 0)) {
    if (!claimed) return undefined;
    return terms < 2 ? "lone sum" : Number.isInteger(claimed) && Math.abs(claimed) < 10 ? "small sum" : "sum";
  }
  if (Math.abs(mean - claimed) <= slack / 2) return "mean";
  return claimed >= least && claimed <= most ? "possible" : "contrary";
}
