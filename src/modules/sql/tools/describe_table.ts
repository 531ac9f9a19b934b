import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { reader } from "../lazy_reader.ts";
import { onSelectedDatabase, sourceInput } from "../selection.ts";

export const describeTable = defineTool({
  name: "sqlite_describe_table",
  description: "Get one table's or view's defaults, foreign keys, indexes, triggers and SQL.",
  effect: "read",
  input: z.strictObject({ table_name: z.string(), ...sourceInput }),
  host: onSelectedDatabase,
  run: async (args, ctx) => (await reader()).describeTable({ ...args, dbPath: args.dbPath! }, ctx),
});
