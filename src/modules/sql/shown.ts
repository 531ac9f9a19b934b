// A value as a reply shows it: exact, or clipped and marked so.
import { type ExactScalar, exactScalar } from "../../core/exact.ts";
import { jsonBytes } from "../../core/reply_size.ts";
import { Decimal, type Value } from "./engine.ts";

export type Shown = ExactScalar | boolean | { $decimal: string } | { $clipped: string; length: number };

/** Enough for a `$clipped` cell to show a few characters. */
const MIN_CELL_BYTES = 48;

/** A decimal is a JSON number where that spells the same value. */
export function toJson(value: Value): Shown {
  if (!(value instanceof Decimal)) return typeof value === "boolean" ? value : exactScalar(value);
  const number = Number(value.digits),
    significant = (text: string) => text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
  const isExact = Math.abs(number) <= Number.MAX_SAFE_INTEGER &&
    significant(String(number)) === significant(value.digits);
  return isExact ? number : { $decimal: value.digits };
}

export function lengthOf(value: Value): number {
  return typeof value === "string" || value instanceof Uint8Array ? value.length : 0;
}

/** Short cells stay whole, and the long ones share what is left. */
export function clipRow(values: Value[], room: number): Shown[] {
  const cells: Shown[] = [];
  const order = [...values.keys()].sort((a, b) => lengthOf(values[a]) - lengthOf(values[b]));
  for (const [done, at] of order.entries()) {
    cells[at] = fit(values[at], Math.max(room / (order.length - done), MIN_CELL_BYTES));
    room -= jsonBytes(cells[at]);
  }
  return cells;
}

/** The value whole or, if it would take more than `room` bytes, clipped. */
export function fit(value: Value, room: number): Shown {
  if (typeof value !== "string" && !(value instanceof Uint8Array)) return toJson(value);
  if (value.length <= room && jsonBytes(toJson(value)) <= room) return toJson(value);
  for (let keep = Math.floor(room);;) {
    const start = typeof value === "string"
      ? value.slice(0, keep).replace(/[\ud800-\udbff]$/, "")
      : value.subarray(0, keep).toBase64();
    const cell = { $clipped: start, length: value.length };
    if (jsonBytes(cell) <= room || !keep) return cell;
    keep = Math.min(keep - 1, Math.floor(keep * room / jsonBytes(cell)));
  }
}
