import { defineModule } from "../../core/module.ts";
import { reader } from "./lazy_reader.ts";
import { schemaResources } from "./resources.ts";
import { close } from "./tools/close.ts";
import { describeTable } from "./tools/describe_table.ts";
import { listTables } from "./tools/list_tables.ts";
import { manual } from "./tools/manual.ts";
import { open } from "./tools/open.ts";
import { profile } from "./tools/profile.ts";
import { query } from "./tools/query.ts";
import { status } from "./tools/status.ts";

export default defineModule({
  name: "sqlite",
  needs: { read: true, cache: "read" },
  instructions: ({ db }) =>
    db
      ? "SQL is in fixed mode: one database is already selected. Start with sqlite_list_tables."
      : "SQL is in manual mode: sqlite_status lists the data available. Pass dbPath, or call sqlite_open once.",
  tools: [manual, ...open, close, status, listTables, describeTable, query, profile],
  resources: schemaResources,
  warmUp: ({ db }) => db && "loadCode",
  jobs: { loadCode: async () => void await reader() },
});
