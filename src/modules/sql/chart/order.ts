// The order in which a query gives a column's values.
import type { Value } from "../engine.ts";
import { type Column, isNumber } from "./columns.ts";

/** More categories than this have no label each, and so no order but their own. */
const MAX_MERGED = 500;

/** The distinct values. One that the first group of `other` lacks still gets its proper place. */
export function inQueryOrder(column: Column, other?: Column): Value[] {
  const distinct = [...new Set(column.values)];
  if (!other || new Set(other.values).size === other.values.length) return distinct;
  if (ascends(column, other)) return distinct.sort((a, b) => a! < b! ? -1 : 1);
  return (distinct.length <= MAX_MERGED && mergedOrder(column, other)) || distinct;
}

/** Whether the query sorts by this column, if only among the rows that share a value of `other`. */
export function ascends({ values }: Column, other?: Column): boolean {
  const last = new Map<Value | undefined, Value>();
  return values.every((value, row) => {
    const before = last.get(other?.values[row]) ?? value;
    last.set(other?.values[row], value);
    return value !== null && isNumber(value) === isNumber(values[0]) && before! <= value;
  });
}

/** Jan, Mar in one group and Jan, Feb, Mar in the next give Jan, Feb, Mar. Nothing where the groups disagree. */
function mergedOrder({ values }: Column, groups: Column): Value[] | undefined {
  const waitsFor = new Map(values.map((value) => [value, new Set<Value>()])), last = new Map<Value, Value>();
  values.forEach((value, row) => {
    const before = last.get(groups.values[row]);
    if (before !== undefined && before !== value) waitsFor.get(value)!.add(before);
    last.set(groups.values[row], value);
  });
  const order: Value[] = [];
  while (waitsFor.size) {
    const next = waitsFor.keys().find((value) => waitsFor.get(value)!.isDisjointFrom(waitsFor));
    if (next === undefined) return undefined;
    order.push(next);
    waitsFor.delete(next);
  }
  return order;
}
