import { defineModule } from "../../core/module.ts";
import { loader, reader } from "./cells.ts";
import { sweepCache } from "./loader/host.ts";
import { schemaResources } from "./resources.ts";
import { manual } from "./tools/manual.ts";
import { close, open, status } from "./tools/open.ts";
import { query } from "./tools/query.ts";
import { describeTable, listTables, profile } from "./tools/schema.ts";

export default defineModule({
  name: "sqlite",
  cells: [reader, loader],
  instructions: ({ db }) =>
    db
      ? "SQL is in fixed mode: one database is already selected. Start with sqlite_list_tables."
      : "SQL is in manual mode: sqlite_status lists the data available. Pass dbPath, or call sqlite_open once.",
  tools: [manual, ...open, close, status, listTables, describeTable, query, profile],
  resources: schemaResources,
  atStart: (call) => Promise.all([call.policy.db && call.in(reader).ready(), sweepCache(call)]),
});
