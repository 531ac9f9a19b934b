// The entry of every cell's Worker.
import "./sandbox/worker_guards.ts";
import { CELLS } from "./modules/cells.ts";
import { runCellWorker } from "./sandbox/cell_worker.ts";

export { narrowProcessEnv } from "./sandbox/permissions.ts";

export function serveCell(place: "child" | "host", name: string, plugins: { default?: unknown }[]): void {
  runCellWorker(place, async (ctx) => {
    if (plugins.length) return (await import("./plugins/guest.ts")).loadGuest(plugins, name, ctx);
    return CELLS.find((cell) => cell.name === name)!.load(ctx);
  });
}
