import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { reader } from "../lazy_reader.ts";
import { onSelectedDatabase, sourceInput } from "../selection.ts";

export const paramsInput = z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]).optional()
  .describe("An array for ?, or an object for :name");

export const query = defineTool({
  name: "sqlite_query",
  description:
    "Run one read-only SQLite statement on a database, or on csv, json and xlsx files: each is a table named after " +
    "its stem. Has median, percentile, stddev, math functions and REGEXP. " +
    "If `truncated`, aggregate or go on from `nextOffset`.",
  effect: "read",
  input: z.strictObject({
    sql: z.string(),
    params: paramsInput,
    ...sourceInput,
    ...pagingInput(200),
    maxBytes: z.int().min(1).max(1_048_576).default(24_000),
    rowFormat: z.enum(["arrays", "objects"]).default("arrays"),
  }),
  host: onSelectedDatabase,
  run: async (args, ctx) => (await reader()).query({ ...args, dbPath: args.dbPath! }, ctx),
});
