// The entry of every cell's Worker.
import "./sandbox/worker_guards.ts";
import { findBuiltIn } from "./modules/mod.ts";
import { runCellWorker } from "./sandbox/cell_worker.ts";

export { narrowProcessEnv } from "./sandbox/permissions.ts";

export function serveCell(place: "child" | "host", plugins: { default?: unknown }[]): void {
  if (!plugins.length) return runCellWorker(place, findBuiltIn);
  const guest = import("./sandbox/plugin_guest.ts").then(({ loadGuest }) => loadGuest(plugins));
  // Each use reports a failure.
  guest.catch(() => {});
  // Messages that arrive before a handler is set would be lost, so the Worker starts at once and each use waits.
  runCellWorker(place, findBuiltIn, guest);
}
