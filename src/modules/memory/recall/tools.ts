import { Buffer } from "node:buffer";
import * as z from "zod";
import type { Context } from "../../../core/context.ts";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { jsonInput } from "../../../store/declare.ts";
import type { Memory, Recall } from "./api.ts";

type RecallContext = Context & { recall: Recall };

/** Whoever lists keys has not asked for megabytes. */
const LONGEST_LISTED = 1_000_000;
const LONGEST_PREVIOUS = 15_000;

const key = z.string();
const namespace = z.string().optional();

export const save = defineTool({
  name: "recall_save",
  description: "Remember any JSON value under a key, for later conversations too. A key keeps its last ten values.",
  effect: "write",
  input: z.strictObject({ key, value: jsonInput, namespace }),
  run({ namespace, key, value }, { recall }: RecallContext) {
    const previous = recall.set(namespace, key, value), json = JSON.stringify(previous ?? null);
    if (Buffer.byteLength(json) <= LONGEST_PREVIOUS) return { ok: true, previous };
    const clipped = { $clipped: json.slice(0, 500).toWellFormed(), length: json.length };
    return { ok: true, previous: clipped, notes: ["recall_get with history gives the previous value whole"] };
  },
});

export const get = defineTool({
  name: "recall_get",
  description: "Get the value saved under an exact key.",
  effect: "read",
  input: z.strictObject({
    key,
    namespace,
    history: z.boolean().optional().describe("Also its earlier values, newest first"),
    offset: pagingInput(1).offset,
  }),
  run({ namespace, key, history, offset }, { recall }: RecallContext) {
    if (history) {
      const { results, count, ...cut } = recall.history(namespace, key, { limit: 11, offset });
      if (offset) return { history: results, ...cut };
      return { found: count > 0, value: results[0]?.value ?? null, history: results.slice(1), ...cut };
    }
    const value = recall.get(namespace, key);
    return { found: value !== undefined, value: value ?? null };
  },
});

export const remove = defineTool({
  name: "recall_delete",
  description: "Forget a key.",
  effect: "destroy",
  input: z.strictObject({ key, namespace }),
  run: ({ namespace, key }, { recall }: RecallContext) => ({ ok: true, deleted: recall.delete(namespace, key) }),
});

export const query = defineTool({
  name: "recall_query",
  description: "List one namespace's memories by key, newest first. To search their content, use beacon_search.",
  effect: "read",
  input: z.strictObject({
    pattern: z.string().describe("SQL LIKE: % is any text, _ one character"),
    namespace,
    keysOnly: z.boolean().optional(),
    ...pagingInput(100),
  }),
  run({ namespace, pattern, ...options }, { recall }: RecallContext) {
    const page = recall.query(namespace, pattern, options);
    if (page.count || pattern.includes("%")) return { ...page, results: page.results.map(listed) };
    return { ...page, notes: ["The pattern must match a whole key. Use % for any text, as in %word%"] };
  },
});

function listed(memory: Memory): Memory & { omitted?: string } {
  const { value, ...rest } = memory;
  if (JSON.stringify(value ?? null).length <= LONGEST_LISTED) return memory;
  return { ...rest, omitted: "The value is too long to list. Use recall_get" };
}
