// The headings and subtotals of a report in sections, which no label gives away.
import type { Row } from "../fields.ts";
import type { Grid } from "../reading.ts";
import { numberIn } from "../typing/numbers.ts";
import { headingsIn } from "./headings.ts";
import type { Stretch } from "./stretch.ts";
import { subtotalsIn } from "./subtotals.ts";
import type { Suspects } from "./suspects.ts";

export interface Sections {
  headings: Row[];
  subtotals: Row[];
  /** False where the subtotals go on in rows that could not be told apart. */
  areAll: boolean;
}

export function sectionsIn(stretch: Stretch, { sample, isRecords }: Grid, suspects: Suspects): Sections {
  const { first, valueColumns, alwaysFilled } = suspects;
  const figures = valueColumns.filter((at) => sample.slice(0, 8).some(({ fields }) => numberIn(fields[at])));
  const width = Math.max(0, ...sample.map(({ fields }) => fields.length));
  const keys = [...Array(width).keys()].filter((at) => !figures.includes(at));
  const { rows = [], areAll = true } = subtotalsIn(stretch, figures, keys) ?? {};
  const filled = isRecords ? undefined : alwaysFilled.findLast((at) => at !== first);
  const headings = filled === undefined ? [] : headingsIn(stretch, filled, new Set(rows));
  return { headings: headings.map(stretch.row), subtotals: rows.map(stretch.row), areAll };
}
