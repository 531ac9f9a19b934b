// A query's rows as the columns of a chart.
import { invalid, ToolError } from "../../../core/errors.ts";
import { distinctNames } from "../../../formats/tables/names.ts";
import type { Engine, Query, Value } from "../engine.ts";
import type { ChartRequest, Column } from "./columns.ts";
import { MAX_LABEL } from "./labels.ts";
import { FEWER_ROWS, MAX_POINTS, type Plot } from "./points.ts";

/** A histogram draws only its bins, so just memory bounds its rows. */
const MAX_VALUES = 1_000_000;

export async function gather(engine: Engine, { sql, params, kind }: Query & ChartRequest, note: Plot["note"]) {
  const { columns } = await engine.query({ sql, params }, (names, notes = []) => {
    notes.forEach(note);
    const columns = distinctNames(names).map((name, at): Column => ({ name, at, values: [] }));
    const most = Math.min(kind === "histogram" ? Infinity : MAX_POINTS, Math.floor(MAX_VALUES / names.length));
    return {
      columns,
      add(row) {
        if (columns[0].values.length === most) {
          throw new ToolError("too_large", `This chart holds at most ${most} rows, and the query has more`, {
            hint: FEWER_ROWS,
          });
        }
        row.forEach((value, at) => columns[at].values.push(shortened(value)));
        return true;
      },
    };
  });
  if (!columns[0].values.length) {
    throw invalid("The query gives no rows, so there is nothing to draw", "Check its WHERE");
  }
  return columns.map((column) =>
    holdsLongDecimals(column)
      ? { ...column, values: column.values.map((value) => value === null ? null : Number(value)) }
      : column
  );
}

/** A server's decimals, such as its averages, are text where a REAL would lose digits. A picture loses nothing. */
function holdsLongDecimals({ values }: Column): boolean {
  return values.every((value) => value === null || (typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value))) &&
    values.some((value) => typeof value === "string" && value.includes(".") && value.length > 16);
}

/** No more of a long value is kept than could be shown. */
function shortened(value: Value): Value {
  // 2 and 2.0 are one category.
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (value instanceof Uint8Array) return new Uint8Array();
  return typeof value === "string" && value.length > MAX_LABEL ? [...value.slice(0, MAX_LABEL)].join("") : value;
}
