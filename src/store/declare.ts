// What the memory modules' declarations share. The host loads this file, so it stays clear of SQLite.
import * as z from "zod";
import { isRecord } from "../core/json.ts";
import type { Module } from "../core/module.ts";

export const IN_MEMORY_CELL = {
  cell: "memory",
  needs: { state: true },
  close: async () => (await import("./store.ts")).closeStores(),
} satisfies Partial<Module>;

/** What search finds. The index holds each kind's place here, so the order is part of the schema. */
export const KINDS = ["recall", "node", "note"] as const;
export type Kind = typeof KINDS[number];

const ROUNDED = "holds a number past 2^53, whose last digits JSON may already have changed. Send it as a string";

/** Parsing has rounded a long integer before any handler runs, so all that is left to do is to refuse it. */
function mayBeRounded(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).some(mayBeRounded);
  if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return false;
  // A magnitude such as 6.022e23 comes back as it was written.
  return !/^-?\d(\.\d{1,11})?e/.test(String(value));
}

export const jsonInput = z.unknown().refine((value) => !mayBeRounded(value), ROUNDED);

/** Not `z.record`, which drops a key named `__proto__`. */
export const objectInput = jsonInput.refine(isRecord, "expected an object")
  .meta({ type: "object" }) as z.ZodType<Record<string, unknown>>;
