// The arguments that several tools share.
import * as z from "zod";
import { isRecord } from "../../../core/json.ts";
import { DIRECTIONS } from "../graph/types.ts";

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

export const directionInput = z.enum(DIRECTIONS);

export const relationshipInput = z.string().optional().describe("Only edges of this kind, such as calls");

const nearInput = z.strictObject({
  node: z.string().describe("id, name or file:line"),
  maxDepth: z.int().min(0).default(3),
  direction: directionInput.default("both"),
});

export const selectionInput = {
  type: z.string().optional().describe("Such as function, class or file"),
  near: nearInput.optional().describe("Within maxDepth edges of a node"),
  relationship: z.string().optional().describe("Such as calls or imports: what near follows, or else an edge to have"),
};
