// The remarks below a table, which are no rows of it.
import { isEmpty, type Row, textOf } from "../fields.ts";
import type { Grid } from "../reading.ts";
import { isSureTotal, labelKind } from "./labels.ts";
import { filled, firstText, isLoneText, isRule, kindOf } from "./rows.ts";

const STATISTIC =
  /^\s*(?:average|avg|mean|median|min(?:imum)?|max(?:imum)?|count|variance|sd|st(?:d|andard)?\.? ?dev(?:iation)?|std|mittelwert|durchschnitt|moyenne|promedio)\.?\s*:?\s*$/i;
const CHARGE = /\b(?:tax|vat|gst|hst|tva|mwst|ust|iva|btw|moms|shipping|delivery|freight|postage|discount|tip)\b|税/i;
const RESULT = /^(?:net|gross|netto|brutto|(?:new )?balance|saldo|solde)\b/i;
const FOOTNOTE = new RegExp(
  String.raw`^\s*(?:[*†]+ ?\p{L}|[#©] |(?:sources?|notes?|quelle|fuente|fonte|备注|注) ?[:：]|page \d|seite \d|` +
    String
      .raw`\(?\d+ (?:rows?|records?)\b|(?:report )?(?:generated|exported|printed|created|run) (?:on|by|at|from)\b|` +
    String.raw`\W*end of (?:report|file|data))`,
  "iu",
);

export function isFootnote(row: Row): boolean {
  return isLoneText(row) && FOOTNOTE.test(firstText(row));
}

/** A row such as "Net" or "Balance" is wanted in its own right, but may be the sum of those above. */
export function isResult(row: Row): boolean {
  return row.fields.some((field) => typeof field === "string" && RESULT.test(field));
}

/** The rows such as "VAT 20%" below an invoice's subtotal. */
export function chargesIn(tail: Row[]): Row[] {
  const labelOf = (row: Row) => labelKind(firstText(row));
  const summary = tail.slice(tail.findLastIndex((row) => !labelOf(row) && !CHARGE.test(firstText(row))) + 1);
  const start = summary.findIndex((row) => isSureTotal(labelOf(row)));
  return start < 0 ? [] : summary.slice(start).filter((row) => !labelOf(row));
}

/** The last rows, where several are such as "Average" and "Max". One alone may be a grade or a name. */
export function statisticsIn(tail: Row[]): Row[] {
  const start = tail.findLastIndex((row) => !STATISTIC.test(firstText(row))) + 1;
  return start > 1 && new Set(tail.slice(start).map(firstText)).size > 1 ? tail.slice(start) : [];
}

/** The last rows, where a gap or a total sets them off and they leave empty a column that the rows of data fill. */
export function summaryIn(tail: Row[], { sample, delimiter }: Grid): Row[] {
  // In text, a quoted cell may take several lines.
  const linesOf = ({ fields }: Row) => delimiter ? fields.join().split("\n").length : 1;
  const followsGap = (at: number) => tail[at].line > tail[at - 1].line + linesOf(tail[at - 1]);
  const start = tail.findIndex((row, at) => {
    const followsTotal = at > 2 && isSureTotal(labelKind(firstText(tail[at - 1])));
    if (!followsTotal && (at < 2 || !followsGap(at) || followsGap(at - 1))) return false;
    const data = [...sample.filter(({ line }) => line < row.line), ...tail.slice(0, at)]
      .filter((row) => !isLoneText(row) && !row.fields.some(labelKind));
    // A day or an id, as the rows above have, makes it one of them.
    const key = kindOf(row.fields[0]);
    if (data.length < 2 || (key && key === kindOf(data[0].fields[0]))) return false;
    return data[0].fields.some((_, column) =>
      data.every(({ fields }) => !isEmpty(fields[column])) &&
      tail.slice(followsGap(at) ? at : at - 1).every(({ fields }) => isEmpty(fields[column]))
    );
  });
  return start < 0 ? [] : tail.slice(start);
}

/** Those of a table's last rows that are remarks. `startsWithValues` is true where its first column has no words. */
export function footerOf(tail: Row[], width: number, startsWithValues: boolean): Row[] {
  const isTotal = (row: Row) => ["total", "named"].includes(labelKind(filled(row)[0])!);
  // In a wide table, "Closing balance:" and its figure.
  const isDetail = (row: Row) =>
    width > 2 && filled(row).length === 2 && firstText(row).endsWith(":") &&
    (labelKind(firstText(row)) ?? "balance") === "balance";
  const isBalance = (row: Row) =>
    startsWithValues &&
    (labelKind(row.fields[0]) === "balance" || /^(?:solde|new balance)\b/i.test(textOf(row.fields[0])));
  const isText = (row: Row) => isLoneText(row) || isDetail(row) || isBalance(row) || filled(row).every(isRule);
  const isRemark = (row: Row) => isText(row) || STATISTIC.test(firstText(row));
  const end = tail.findLastIndex((row) => !isRemark(row)) + 1;
  if (end && isTotal(tail[end - 1])) return tail.slice(end);

  // Where rows of data may have one field too, only the words tell a remark.
  const isUsual = tail.slice(0, end).some(isText);
  const start = tail.findIndex((row, at) => {
    if (at < end || at === 0 || !tail.slice(at).every(isText)) return false;
    const isSetOff = row.line > tail[at - 1].line + 1 && (width > 2 || firstText(row).includes(" "));
    const isOutOfPlace = startsWithValues && Boolean(row.fields[0]);
    return isFootnote(row) || isTotal(row) || (!isUsual && (isSetOff || isOutOfPlace));
  });
  return start < 0 ? [] : tail.slice(start);
}
