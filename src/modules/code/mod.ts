import { defineModule } from "../../core/module.ts";
import type { ScanOptions } from "./api.ts";
import { code } from "./cells.ts";
import { scan } from "./tools/scan.ts";
import { unwatch, watch } from "./tools/watch.ts";

export default defineModule({
  name: "scanner",
  depends: ["patterns"],
  cells: [code],
  tools: [scan, watch, unwatch],
  api: (ctx) => ({ scan: async (options: ScanOptions = {}) => (await import("./api.ts")).scan(ctx, options) }),
});
