import { defineModule } from "../../core/module.ts";
import { loader, painter, reader } from "./cells.ts";
import { sweepCache } from "./loader/sweep.ts";
import { schemaResources } from "./resources.ts";
import { chart } from "./tools/chart.ts";
import { manual } from "./tools/manual.ts";
import { close, open, status } from "./tools/open.ts";
import { query } from "./tools/query.ts";
import { describeTable, listTables, profile } from "./tools/schema.ts";

export default defineModule({
  name: "sqlite",
  cells: [reader, loader, painter],
  tools: [manual, ...open, close, status, listTables, describeTable, query, profile, chart],
  resources: schemaResources,
  atStart: sweepCache,
});
