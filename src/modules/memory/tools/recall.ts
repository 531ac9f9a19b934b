import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging_input.ts";
import { memory } from "../cells.ts";
import { jsonInput } from "./inputs.ts";

/** Whoever lists keys has not asked for megabytes. */
const LONGEST_LISTED = 1_000_000;

const key = z.string();
const namespace = z.string().optional().describe("A group of keys");

export const save = defineTool({
  name: "recall_save",
  description: "Remember any JSON value under a key, for later conversations too. A key keeps its last ten values.",
  effect: "write",
  input: z.strictObject({ key, value: jsonInput, namespace }),
  run: async ({ namespace, key, value }, call) => ({
    ok: true,
    ...await call.in(memory).saveAndTell(namespace, key, value),
  }),
});

export const get = defineTool({
  name: "recall_get",
  description: "Get the value saved under an exact key.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    key,
    namespace,
    history: z.boolean().optional().describe("Also its earlier values, newest first"),
    offset: pagingInput(1).offset,
  }),
  async run({ namespace, key, history, offset }, call) {
    const missing = async () => {
      const similar = await call.in(memory).similarKeys(key);
      return { found: false, value: null, ...similar.length ? { similar } : {} };
    };
    if (!history) {
      const value = await call.in(memory).getMemory(namespace, key);
      return value === undefined ? missing() : { found: true, value };
    }
    const { results, count, ...cut } = await call.in(memory).memoryHistory(namespace, key, {
      limit: 11,
      offset,
      budget: call.budget,
    });
    if (offset) return { history: results, ...cut };
    return { ...count ? { found: true, value: results[0].value } : await missing(), history: results.slice(1), ...cut };
  },
});

export const remove = defineTool({
  name: "recall_delete",
  description: "Forget a key.",
  effect: "destroy",
  input: z.strictObject({ key, namespace }),
  run: async ({ namespace, key }, call) => ({ ok: true, deleted: await call.in(memory).deleteMemory(namespace, key) }),
});

export const list = defineTool({
  name: "recall_query",
  description: "List one namespace's memories by key, newest first. To search their content, use beacon_search.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    pattern: z.string().describe("SQL LIKE: % is any text, _ one character"),
    namespace,
    keysOnly: z.boolean().optional(),
    ...pagingInput(100),
  }),
  async run({ namespace, pattern, ...options }, call) {
    const page = await call.in(memory).listMemories(namespace, pattern, {
      ...options,
      budget: call.budget,
      longest: LONGEST_LISTED,
    });
    if (page.count || pattern.includes("%")) return page;
    return { ...page, notes: ["The pattern must match a whole key. Use % for any text, as in %word%"] };
  },
});
