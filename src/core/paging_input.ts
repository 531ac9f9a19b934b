// Apart from paging.ts, so that a cell loads no schema library.
import * as z from "zod";
import type { Paging } from "./paging.ts";

/** The `limit` and `offset` arguments of a list that can be long. */
export function pagingInput(limit: number, most = 10_000): Record<keyof Paging, z.ZodDefault<z.ZodInt>> {
  return { limit: z.int().min(1).max(most).default(limit), offset: z.int().min(0).default(0) };
}
