import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { reader } from "../lazy_reader.ts";
import { onSelectedDatabase, sourceInput } from "../selection.ts";

export const profile = defineTool({
  name: "sqlite_profile",
  description: "Summarise a table's columns: types, nulls, distinct, min, max, mean and commonest values.",
  effect: "read",
  input: z.strictObject({
    table_name: z.string(),
    columns: z.array(z.string()).optional(),
    ...sourceInput,
    ...pagingInput(50, 2000),
  }),
  host: onSelectedDatabase,
  run: async (args, ctx) => (await reader()).profile({ ...args, dbPath: args.dbPath! }, ctx),
});
