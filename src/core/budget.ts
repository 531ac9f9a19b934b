// Clients cut a long reply without telling the model, so a reply is paged before they can.
import { ToolError } from "./errors.ts";
import { isRecord } from "./json.ts";
import type { Tool } from "./module.ts";
import { cut } from "./paging.ts";
import { jsonBytes } from "./reply_size.ts";
import { isContent } from "./result.ts";

export const BUDGET_BYTES = 16_000;
const OWN_LIMIT = /^(limit|max(?!Depth|Changes)[A-Z]\w*)$/;
const COUNTS = ["count", "rowCount"];

/** `args` are as the caller sent them, with no defaults filled in. */
export function budgetFor(args: unknown): number {
  const hasOwnLimit = isRecord(args) && Object.keys(args).some((name) => OWN_LIMIT.test(name) && args[name] !== null);
  return hasOwnLimit ? Infinity : BUDGET_BYTES;
}

/** A tool's result, cut to the budget as the tool says. `input` is its arguments, with their defaults. */
export function withinBudget({ paged, whole, effect }: Tool, input: unknown, value: unknown, budget: number): unknown {
  // A change has been made by now, and an error would say that it has not.
  const mayRefuse = !whole && effect === "read";
  if (budget === Infinity || !isRecord(value) || isContent(value) || !(paged || mayRefuse)) return value;
  if (jsonBytes(value) <= budget) return value;
  if (paged) return fitPage(value, paged, (input as { offset?: number }).offset ?? 0, budget);
  throw new ToolError("too_large", `The reply would be over ${budget} bytes, which clients cut`, {
    hint: "Ask for less, or set the tool's limit or max… argument to get a longer reply",
  });
}

/** Cuts the lists of a page that starts at `offset`, until it fits. It keeps one item, so that paging goes on. */
function fitPage(page: Record<string, unknown>, lists: string[], offset: number, budget: number): object {
  const present = lists.filter((name) => Array.isArray(page[name]));
  const listOf = (name: string) => page[name] as unknown[];
  if (!present.length) return page;
  const length = listOf(present[0]).length;
  const first = (kept: number) => ({
    ...page,
    ...Object.fromEntries(present.map((name) => [name, listOf(name).slice(0, kept)])),
    ...Object.fromEntries(COUNTS.filter((name) => name in page).map((name) => [name, kept])),
    ...cut(offset, kept, true),
  });
  // The rest covers the digits that the counts gain.
  let kept = 0, room = budget - jsonBytes(first(0)) - 20;
  for (; kept < length; kept++) {
    for (const name of present) room -= jsonBytes(listOf(name)[kept] ?? null) + 1;
    if (room < 0) break;
  }
  return length > 1 ? first(Math.max(kept, 1)) : page;
}
