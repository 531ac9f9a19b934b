// What the graph's tools share, here and in the modules that build on it.
import * as z from "zod";
import type { Context } from "../../../core/context.ts";
import type { Patterns } from "./api.ts";
import { DIRECTIONS } from "./types.ts";

export type PatternsContext = Context & { patterns: Patterns };

export const directionInput = z.enum(DIRECTIONS);

const nearInput = z.strictObject({
  node: z.string().describe("Its id"),
  maxDepth: z.int().min(0).default(3),
  direction: directionInput.default("both"),
});

export const selectionInput = {
  type: z.string().optional(),
  near: nearInput.optional(),
  relationship: z.string().optional(),
};
