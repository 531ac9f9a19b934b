// Turns the rows of a text file or a sheet into a table: names from the header, and the rows below it.
import { quote } from "../../../core/json.ts";
import { type Field, isEmpty, type Note, type Reading, setting, type TableSpec, textOf, unreadable } from "../table.ts";
import { findHeader, isUnitsRow, joinedHeader, type Row, surveyRows, wordyRows } from "./header.ts";

const SAMPLE_ROWS = 60;
const SAMPLE_CHARACTERS = 1 << 20;

type Batches = Iterable<Row[]> | AsyncIterable<Row[]>;

export function readGrid(spec: TableSpec, batches: Batches, notes: Note[]): Reading {
  const names: string[] = [];
  return { names, notes, batches: body(spec, batches, names, notes) };
}

async function* body(spec: TableSpec, batches: Batches, names: string[], notes: Note[]): AsyncGenerator<Field[][]> {
  const isSheet = spec.format === "xlsx", { headerRow = 0, dataRow = 0 } = spec.options;
  let sample: Row[] | undefined = [], sampled = 0, hasHeader = false, shortRows = 0, firstShort = 0, named = 0;

  function start(sample: Row[]): Field[][] {
    const { header, below } = takeHeader(spec, sample, notes);
    for (const field of header?.fields ?? []) names.push(textOf(field));
    hasHeader = Boolean(header);
    named = names.findLastIndex(Boolean) + 1;
    return below.filter(({ line }) => line >= dataRow).map(fit);
  }

  function fit({ fields, line }: Row): Field[] {
    if (fields.length < named && !isSheet && !shortRows++) firstShort = line;
    if (fields.length <= names.length) return fields;
    const width = fields.findLastIndex((field) => !isEmpty(field)) + 1;
    // In a text file a surplus field means that the others may have shifted. A sheet's fields have fixed places.
    if (width > names.length && hasHeader && !isSheet) {
      throw unreadable(spec, `line ${line} has ${width} cells, but the header has ${names.length}`, {
        hint: `Quote any cell that holds the separator, or set ${setting(spec, '"delimiter": …, "headerRow": …')}`,
      });
    }
    while (names.length < width) names.push("");
    return fields;
  }

  for await (const batch of batches) {
    const from: number = sample ? headerRow : dataRow;
    const rows = batch.filter(({ fields, line }) => line >= from && !fields.every(isEmpty));
    if (!sample) {
      yield rows.map(fit);
      continue;
    }
    sample = sample.concat(rows);
    for (const { fields } of rows) sampled += fields.join("").length;
    if (sample.length < SAMPLE_ROWS && sampled < SAMPLE_CHARACTERS) continue;
    yield start(sample);
    sample = undefined;
  }
  if (sample) yield start(sample);
  if (shortRows) {
    const others = shortRows > 1 ? ` and ${shortRows - 1} more have` : " has";
    notes.push({ text: `Line ${firstShort}${others} fewer cells than the header. The missing ones are NULL` });
  }
}

function takeHeader(spec: TableSpec, sample: Row[], notes: Note[]): { header?: Row; below: Row[] } {
  const { headerRow, dataRow } = spec.options;
  const unit = spec.format === "xlsx" ? "row" : "line";
  if (headerRow && sample[0]?.line !== headerRow) {
    throw unreadable(spec, `headerRow is ${headerRow}, but that ${unit} holds nothing`, { hint: "Count from 1" });
  }
  if (!sample.length) throw unreadable(spec, "it is empty");
  if (headerRow === 0) return { below: sample };
  if (headerRow) return { header: sample[0], below: sample.slice(1) };

  const { at, holds } = findHeader(sample.slice(0, SAMPLE_ROWS));
  const { line } = sample[at];
  const note = (text: string, row: number) => notes.push({ text: `${text} ${setting(spec, `"headerRow": ${row}`)}` });
  const joinedAt = (top: number) => top >= 0 && joinedHeader(sample.slice(top, top + SAMPLE_ROWS));
  const top = [at - 1, at].find(joinedAt);
  const skipped = top ?? at;
  if (skipped > 0) {
    const title = quote(textOf(sample[0].fields.find((field) => !isEmpty(field))), 40);
    const start = `${unit} ${sample[skipped].line}`;
    note(`The table starts on ${start}, and ${title} above it was skipped. If that is the header:`, sample[0].line);
  }
  if (top !== undefined) {
    const [upper, lower] = sample.slice(top);
    note(`The header joins ${unit}s ${upper.line} and ${lower.line}. For the first alone:`, upper.line);
    return { header: { ...lower, fields: joinedAt(top) as string[] }, below: sample.slice(top + 2) };
  }
  if (holds === "either") note(`The header on ${unit} ${line} looks like data. If the file has no header:`, 0);
  if (holds !== "values") {
    const below = sample.slice(at + 1);
    return { header: sample[at], below: dataRow ? below : below.slice(subheaderRows(spec, below, notes)) };
  }
  note(`There seems to be no header, so the columns are numbered. If ${unit} ${line} is one:`, line);
  return { below: sample.slice(at) };
}

/** How many of the rows under the header are certainly no data. */
function subheaderRows(spec: TableSpec, below: Row[], notes: Note[]): number {
  const sample = below.slice(0, SAMPLE_ROWS);
  const note = (text: string, { line }: Row) => notes.push({ text: `${text}: ${setting(spec, `"dataRow": ${line}`)}` });
  const shown = () => quote(sample[0].fields.map(textOf).filter(Boolean).join(" "), 60);
  const survey = surveyRows(sample);
  if (survey) {
    note("The survey's questions and ids below the header were skipped. To keep them as rows", sample[0]);
    return survey;
  }
  if (isUnitsRow(sample)) {
    note(`The units below the header, ${shown()}, were skipped. To keep them as a row`, sample[0]);
    return 1;
  }
  const wordy = wordyRows(sample);
  if (wordy) note(`The header may go on with ${shown()}, which makes columns text. To start below that`, sample[wordy]);
  return 0;
}
