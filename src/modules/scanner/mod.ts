import { defineModule, lazy } from "../../core/module.ts";
import type { ScanOptions } from "./api.ts";
import type { ScannerContext } from "./index/run.ts";
import { scan } from "./tools/scan.ts";
import { unwatch, watch } from "./tools/watch.ts";
import { IN_CODE_CELL, inTurn, scanner, takingTurns } from "./turns.ts";

const watcher = lazy(() => import("./watcher.ts"));

/** These read no edge, so they need not wait for the type checker. */
const READS_NO_EDGES = /^(beacon_|patterns_add_)/;

export default defineModule({
  name: "scanner",
  depends: ["patterns"],
  ...IN_CODE_CELL,
  tools: [scan, watch, unwatch],
  jobs: {
    async refresh(options, ctx: ScannerContext) {
      // Every search comes through here, so nothing more is loaded until some process has scanned.
      const scanned = ctx.patterns.store.read((db) => db.get("SELECT 1 FROM code_folders LIMIT 1"));
      return scanned && (await scanner()).refresh(ctx, options);
    },
    prepareWatch: async ({ dir }, ctx) => (await watcher()).prepareWatch(ctx, dir),
    watch: async ({ dir, debounce }, ctx) => (await watcher()).watchFolder(ctx, dir, debounce),
    showFolder: ({ dir }, { paths }) => paths.show(paths.read(dir)),
  },
  beforeCall({ tool, uses }, host) {
    const refreshesItself = tool.host === takingTurns || tool.name === watch.name || tool.name === unwatch.name;
    if (!uses.includes("patterns") || refreshesItself || !host.policy.roots.length) return;
    const types = !READS_NO_EDGES.test(tool.name);
    return inTurn(host, () => host.job("scanner", "refresh", { types }), { impatient: true });
  },
  init(ctx) {
    const own = ctx as unknown as ScannerContext;
    return { scan: async (options?: ScanOptions) => (await scanner()).scan(own, options) };
  },
});
