// Finds the header among the first rows of a text file or a sheet.
import { quote } from "../../../core/json.ts";
import { type Field, isEmpty, type Row, textOf } from "../fields.ts";
import { isWorkbook } from "../formats.ts";
import type { Input, Remarks } from "../reading.ts";
import { unreadable } from "../table.ts";
import { numberIn } from "../typing/numbers.ts";
import { isMissing } from "../typing/words.ts";
import { tableAbove } from "./other_table.ts";
import { skipPreamble } from "./preamble.ts";
import { filled, firstText, isValue, kindOf } from "./rows.ts";
import { isNumbering, isUnitsRow, joinedHeader, surveyRows, wordyRows } from "./subheader.ts";

export interface Start {
  header?: Row;
  /** The first row of data, as an index into the sample. */
  at: number;
}

/** `sample` is the first rows that hold anything, from `headerRow` on. */
export function findHeader(input: Input, sample: Row[], remarks: Remarks): Start {
  const { headerRow, dataRow } = input.options;
  const unit = isWorkbook(input.format) ? "row" : "line";
  if (headerRow && sample[0]?.line !== headerRow) {
    throw unreadable(input, `headerRow is ${headerRow}, but that ${unit} holds nothing`, { hint: "Count from 1" });
  }
  if (!sample.length) throw unreadable(input, input.options.range ? "its range holds nothing" : "it is empty");
  if (headerRow !== undefined) return headerRow ? { header: sample[0], at: 1 } : { at: 0 };

  const at = skipPreamble(sample), { line } = sample[at];
  const note = (text: string, headerRow: number) => remarks.notes.push({ text, options: { headerRow } });
  const joinedAt = (top: number) => top >= 0 && joinedHeader(sample.slice(top));
  const top = [at - 1, at].find(joinedAt);
  const upper = tableAbove(sample.slice(0, top ?? at), sample[at]);
  if (upper) {
    const fixes = [
      { when: "For the lower table", options: { range: `A${sample[top ?? at].line}` } },
      { when: "For the upper table", options: { range: `${upper[0].line}:${upper.at(-1)!.line}` } },
    ];
    remarks.doubts.push({ reason: `another table stands above it, on ${unit} ${upper[0].line}`, fixes });
  } else if ((top ?? at) > 0) {
    const title = quote(firstText(sample[0]), 40), start = `${unit} ${sample[top ?? at].line}`;
    note(`The table starts on ${start}, and ${title} above it was skipped. If that is the header`, sample[0].line);
  }
  if (top !== undefined) {
    const [upper, lower] = sample.slice(top);
    note(`The header joins ${unit}s ${upper.line} and ${lower.line}. For the first alone`, upper.line);
    return { header: { ...upper, fields: joinedAt(top) as string[] }, at: top + 2 };
  }
  const holds = firstRowHolds(sample.slice(at));
  if (holds === "values") {
    note(`There seems to be no header, so the columns are numbered. If ${unit} ${line} is one`, line);
    return { at };
  }
  if (holds === "either") {
    const fixes = [
      { when: "If the file has no header", options: { headerRow: 0 } },
      { when: "If that is its header", options: { headerRow: line } },
    ];
    remarks.doubts.push({ reason: `${unit} ${line} was taken for the header, but looks like data`, fixes });
  }
  return { header: sample[at], at: at + 1 + (dataRow ? 0 : subheaderRows(input, sample.slice(at + 1), remarks)) };
}

function isUnlike(one: Field, other: Field): boolean {
  return kindOf(one) !== kindOf(other) || numberIn(one)?.unit !== numberIn(other)?.unit;
}

function firstRowHolds([first, ...below]: Row[]): "names" | "values" | "either" {
  const { fields } = first;
  if (!below.length) {
    const isData = filled(first).every((field) => numberIn(field)) ||
      filled(first).filter(isValue).length * 2 >= filled(first).length;
    return isData ? "values" : "names";
  }
  const under = (at: number) => below.map((row) => row.fields[at]).filter((field) => !isMissing(field));
  const columns = [...fields.keys()].filter((at) => under(at).length && under(at).every(isValue));
  const known = columns.filter((at) => !isMissing(fields[at]));
  // Dates may name columns of numbers, and so may 1, 2, 3.
  if (!known.length || known.some((at) => isUnlike(fields[at], under(at)[0]))) return "names";
  const texts = known.map((at) => textOf(fields[at]));
  const counts = (texts: string[]) => texts.every((text, at) => Number(text) === Number(texts[0]) + at);
  if (texts.length > 2 && counts(texts) && !counts(known.map((at) => textOf(under(at)[0])))) {
    return known[0] > 0 || texts[0] === "0" ? "names" : "either";
  }
  // No name is a price, a day among days, or a word that its own column repeats.
  const isData = known[0] === 0 || texts.some((text) => !/^\d+$/.test(text)) ||
    fields.some((field, at) => !isEmpty(field) && !known.includes(at) && under(at).includes(field));
  return isData && (known[0] === 0 || known.length < 3) ? "values" : "either";
}

/** How many of the rows under the header are certainly no data. */
function subheaderRows({ options }: Input, below: Row[], { notes, doubts }: Remarks): number {
  const note = (text: string) => notes.push({ text, options: { dataRow: below[0].line } });
  const shown = () => quote(filled(below[0]).map(textOf).join(" "), 60);
  const survey = surveyRows(below);
  if (survey) {
    note("The survey's questions and ids below the header were skipped. To keep them as rows");
    return survey;
  }
  if (isUnitsRow(below)) {
    note(`The units below the header, ${shown()}, were skipped. To keep them as a row`);
    return 1;
  }
  const wordy = isNumbering(below) ? 1 : options.types ? 0 : wordyRows(below);
  if (wordy) {
    const fixes = [
      { when: "If so", options: { dataRow: below[wordy].line } },
      { when: "If that is data", options: { dataRow: below[0].line } },
    ];
    doubts.push({ reason: `the header may go on with ${shown()}`, fixes });
  }
  return 0;
}
