import * as z from "zod";
import { defineModule, defineTool } from "../../../core/module.ts";
import { queryInput, schemaInput, writeInput } from "../inputs.ts";
import { database } from "./cells.ts";
import { joinedPage } from "./pages.ts";

const which = { database: z.string().optional().describe("Its name, where there are several") };
const params = z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]).optional()
  .describe("An array for $1 (PostgreSQL) or ? (MySQL, Trino)");

const schema = defineTool({
  name: "database_schema",
  description: "Get a database server's whole schema: tables, views, columns, keys, comments and estimated row counts.",
  effect: "read",
  input: z.strictObject({ ...which, ...schemaInput }),
  run: ({ database: name, ...args }, call) => call.in(database).schema(name, args),
});

const query = defineTool({
  name: "database_query",
  description: "Run one read-only statement on a database server, in its own dialect. " +
    "If `truncated`, aggregate or go on from `nextOffset`.",
  effect: "read",
  input: z.strictObject({ ...which, ...queryInput, params }),
  run: ({ database: name, ...args }, call) =>
    joinedPage(call, name, args, (start) => call.in(database).query(name, args, start)),
});

const execute = defineTool({
  name: "database_execute",
  description: "Change a writable database server. Several statements run in one transaction, all or none.",
  effect: "destroy",
  input: z.strictObject({ ...which, ...writeInput, params }),
  when: ({ databases }) => databases.some(({ writable }) => writable),
  run: ({ database: name, ...args }, call) => call.in(database).execute(name, args),
});

export default defineModule({
  name: "database",
  cells: [database],
  tools: [schema, query, execute],
  atStart: (call) => call.in(database).loadDrivers(),
});
