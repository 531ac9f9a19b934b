import * as z from "zod";
import type { Call } from "../../../core/call.ts";

export const symbolInput = z.string().min(1).max(4096).describe("name, Class.method, file:name or file:line");

export const maxTokensInput = (usual: number) => z.int().min(1).max(200_000).default(usual);

/** Adds the reply's budget, for a tool that sizes its own reply. */
export function sized<Args>(args: Args, { budget }: Call): Args & { maxBytes?: number } {
  return { ...args, maxBytes: budget < Infinity ? budget : undefined };
}
