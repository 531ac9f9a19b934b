import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { pagingInput } from "../../../core/paging.ts";
import { reader } from "../lazy_reader.ts";
import { onSelectedDatabase, sourceInput } from "../selection.ts";

export const listTables = defineTool({
  name: "sqlite_list_tables",
  description: "Get the whole schema in one call: tables, views, columns, keys and row counts.",
  effect: "read",
  input: z.strictObject({
    pattern: z.string().optional().describe("SQL LIKE on names"),
    ...sourceInput,
    ...pagingInput(200),
  }),
  host: onSelectedDatabase,
  run: async (args, ctx) => (await reader()).listTables({ ...args, dbPath: args.dbPath! }, ctx),
});
