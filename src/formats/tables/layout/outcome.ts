// What came of the rows of one file that were not plain data: which are left out, and what the caller must know.
import { quote } from "../../../core/json.ts";
import { isEmpty, type Row, textOf } from "../fields.ts";
import { lettersOf } from "../names.ts";
import type { Grid } from "../reading.ts";
import type { Fix, Note, ReadOptions, RowDoubt } from "../table.ts";
import { numberIn } from "../typing/numbers.ts";
import { firstText } from "./rows.ts";
import type { Mark } from "./sorter.ts";
import type { Stop } from "./runs.ts";
import type { Suspect } from "./suspects.ts";

const MAX_SHOWN = 3;
const TOTAL = { noun: "total", claim: "hold a total of the others" };
const GUESSES: Partial<Record<Suspect["kind"], typeof TOTAL>> = {
  heading: { noun: "heading", claim: "only head a section" },
  charge: { noun: "charge", claim: "be a charge on the others" },
  balance: { noun: "balance", claim: "be a balance, and no entry" },
  part: { noun: "part", claim: "be counted in another row too" },
  statistic: { noun: "statistic", claim: "only describe the others" },
  summary: { noun: "summary row", claim: "stand apart from the table" },
};

type Doubt = Omit<RowDoubt, "rows">;

function listed(texts: string[]): string {
  const different = [...new Set(texts)], more = different.length > MAX_SHOWN ? " and more" : "";
  return different.slice(0, MAX_SHOWN).map((text) => quote(text, 60)).join(", ") + more;
}

function labels(stops: Stop[], { isRecords }: Grid): string {
  const named = stops.map(({ suspect }) => textOf(suspect!.fields[suspect!.at])).filter((text) =>
    text && !numberIn(text)
  );
  const [one, first] = isRecords ? ["item", "item"] : ["the row on line", "line"];
  const lines = stops.length > 1 ? `${stops.length} rows from ${first}` : one;
  return `${lines} ${stops[0].suspect!.line}${named.length ? ` (${listed(named)})` : ""}`;
}

export function leftOutNotes(totals: Stop[], remarks: Row[], grid: Grid): Note[] {
  const options = { keepFooter: true };
  return [
    ...Array.from(Map.groupBy(totals, guessOf), ([{ noun }, stops]) => (
      { text: `Left out as a ${noun}: ${labels(stops, grid)}. If that is data`, options }
    )),
    ...remarks.length
      ? [{ text: `Left out as a remark: ${listed(remarks.map(firstText))}. If that is data`, options }]
      : [],
  ];
}

/** What the row would be, if it is no data. */
export const guessOf = ({ suspect }: Stop) => GUESSES[suspect!.kind] ?? TOTAL;

/** For subtotals of which only some could be found. */
export function subtotalsDoubt(first: Row): Doubt {
  return {
    reason: `rows such as ${quote(firstText(first), 40)} add up those beside them`,
    fixes: [{ when: "To filter them out in the query, or if every row is data", options: { keepFooter: true } }],
  };
}

/** The `stops` have one guess. */
export function rowsDoubt(stops: Stop[], grid: Grid): Doubt {
  const { noun, claim } = guessOf(stops[0]), reason = `${labels(stops, grid)} may ${claim}`;
  const fixes: Fix[] = [
    { when: `To leave out the ${noun}s`, options: { keepFooter: false } },
    { when: "If every row is data", options: { keepFooter: true } },
  ];
  const { kind, line } = stops[0].suspect!, addsUp = stops[0].fit?.count("sum") && stops[0].covers === 0;
  if (stops.length > 1 || kind !== "total" || !addsUp || grid.isRecords) return { reason, fixes };
  const cut = { when: "If the table ends there", options: { range: `${grid.header?.line ?? 1}:${line}` } };
  return { reason, fixes: [cut, ...fixes] };
}

/** `starts` are the tables after the first. */
export function stackedDoubt(grid: Grid, width: number, starts: (Mark & { is: "table" })[], lastLine: number): Doubt {
  const right = lettersOf(width - 1), top = (grid.header ?? grid.sample[0]).line;
  const fixes = [top, ...starts.map(({ headerLine }) => headerLine)].slice(0, 4).map((line, at) => ({
    when: `For table ${at + 1}`,
    options: { range: `A${line}:${right}${starts[at]?.lineAbove ?? lastLine}` },
  }));
  const [{ row }] = starts;
  const whole = { when: "If it is all one table", options: { range: `A${top}:${right}` } };
  return {
    reason: `another table starts on line ${row.line}, at ${quote(firstText(row), 40)}`,
    fixes: [...fixes, whole],
  };
}

/** Two tables with an empty column between them, of which one ends sooner or has a total of its own. */
export function sideBySideDoubt({ header, sample }: Grid, odd: Row[], { range }: ReadOptions): Doubt | undefined {
  if (!header || range) return undefined;
  const count = (row: Row, from: number, to?: number) =>
    row.fields.slice(from, to).filter((field) => !isEmpty(field)).length;
  const gap = header.fields.findIndex((_, at) =>
    [header, ...sample].every(({ fields }) => isEmpty(fields[at])) && count(header, 0, at) > 1 && count(header, at) > 1
  );
  if (gap < 0 || !sample.length || !count(sample[0], 0, gap) || !count(sample[0], gap)) return undefined;
  if (odd.every((row) => count(row, 0, gap) && count(row, gap))) return undefined;
  const [left, right] = [
    `A${header.line}:${lettersOf(gap - 1)}`,
    `${lettersOf(gap + 1)}${header.line}:${lettersOf(header.fields.length - 1)}`,
  ];
  return {
    reason: `another table stands to the right of column ${lettersOf(gap)}`,
    fixes: [
      { when: "For the left table", options: { range: left } },
      { when: "For the right table", options: { range: right } },
      { when: "If it is all one table", options: { range: `A${header.line}` } },
    ],
  };
}
