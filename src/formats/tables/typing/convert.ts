import { type Field, textOf, type Value } from "../table.ts";
import { readDate } from "./dates.ts";
import { MISSING } from "./evidence.ts";
import { canonicalNumber, valueOf } from "./numbers.ts";
import type { Typing } from "./plan.ts";

/** A field as its column holds it, or undefined if the column cannot. In JSON, `typed`, empty text is not NULL. */
export function convert(field: Field, { type, decimal, dateOrder }: Typing, typed = false): Value | undefined {
  if (field === null || field === undefined) return null;
  if (type === "TEXT") {
    if (typeof field !== "string") return textOf(field);
    if (field === "") return typed ? field : null;
    return (dateOrder && readDate(field)?.[dateOrder]) || field;
  }
  if (typeof field === "number") return field;
  if (typeof field === "string" && MISSING.test(field)) return null;
  const canonical = typeof field === "string" ? canonicalNumber(field, decimal!) : canonicalNumber(field.rawJSON, ".");
  return canonical === undefined ? undefined : valueOf(canonical);
}
