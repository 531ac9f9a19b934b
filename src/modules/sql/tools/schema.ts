import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { reader } from "../cells.ts";
import { pageInput, schemaInput, sourceInput } from "../inputs.ts";
import { onSource } from "../selection.ts";

export const listTables = defineTool({
  name: "sqlite_list_tables",
  description: "Get the whole schema in one call: tables, views, columns, keys and row counts.",
  effect: "read",
  input: z.strictObject({ ...schemaInput, ...sourceInput }),
  run: (args, call) => onSource(args, call, (source) => call.in(reader).list(source, args)),
});

export const describeTable = defineTool({
  name: "sqlite_describe_table",
  description: "Get one table's or view's defaults, foreign keys, indexes, triggers and SQL.",
  effect: "read",
  input: z.strictObject({ table_name: z.string(), ...sourceInput, ...pageInput }),
  run: (args, call) => onSource(args, call, (source) => call.in(reader).describe(source, args)),
});

export const profile = defineTool({
  name: "sqlite_profile",
  description: "Summarise a table's columns: types, nulls, distinct, min, max, mean and commonest values.",
  effect: "read",
  input: z.strictObject({
    table_name: z.string(),
    columns: z.array(z.string()).optional(),
    ...sourceInput,
    ...pageInput,
  }),
  run: (args, call) => onSource(args, call, (source) => call.in(reader).profile(source, args)),
});
