import { defineModule, lazy } from "../../core/module.ts";
import type { ScanOptions } from "./api.ts";
import type { ScannerContext } from "./index/run.ts";
import { refreshFirst } from "./refresh_first.ts";
import { scan } from "./tools/scan.ts";
import { unwatch, watch } from "./tools/watch.ts";
import { IN_CODE_CELL, scanner } from "./turns.ts";

const watcher = lazy(() => import("./watcher.ts"));

export default defineModule({
  name: "scanner",
  depends: ["patterns"],
  ...IN_CODE_CELL,
  tools: [scan, watch, unwatch],
  jobs: {
    refresh: async (options, ctx) => (await scanner()).refresh(ctx, options),
    prepareWatch: async ({ dir }, ctx) => (await watcher()).prepareWatch(ctx, dir),
    watch: async ({ dir, debounce }, ctx) => (await watcher()).watchFolder(ctx, dir, debounce),
    showFolder: ({ dir }, { paths }) => paths.show(paths.read(dir)),
  },
  beforeCall: refreshFirst,
  init(ctx) {
    const own = ctx as unknown as ScannerContext;
    return { scan: async (options?: ScanOptions) => (await scanner()).scan(own, options) };
  },
});
