import type { SqlValue } from "../../../modules/sql/values.ts";
import { type Cell, textOf } from "../table.ts";
import { readDate } from "./dates.ts";
import { MISSING } from "./evidence.ts";
import { canonicalNumber, valueOf } from "./numbers.ts";
import type { Typing } from "./plan.ts";

/** A cell as its column holds it, or undefined if the column cannot. In JSON, `typed`, empty text is not NULL. */
export function convert(cell: Cell, { type, decimal, dateOrder }: Typing, typed = false): SqlValue | undefined {
  if (cell === null || cell === undefined) return null;
  if (type === "TEXT") {
    if (typeof cell !== "string") return textOf(cell);
    if (cell === "") return typed ? cell : null;
    return (dateOrder && readDate(cell)?.[dateOrder]) || cell;
  }
  if (typeof cell === "number") return cell;
  if (typeof cell === "string" && MISSING.test(cell)) return null;
  const canonical = typeof cell === "string" ? canonicalNumber(cell, decimal!) : canonicalNumber(cell.rawJSON, ".");
  return canonical === undefined ? undefined : valueOf(canonical);
}
