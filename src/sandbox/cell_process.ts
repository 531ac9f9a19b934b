import { writeMessage } from "./messages.ts";
import { keepOnly } from "./permissions.ts";
import { crashMessage, startWorker, type WorkerSpec } from "./start_worker.ts";

const PARENT_CHECK_MS = 200;

/** A cell's main thread. It stays free while the Worker spins, so the cell can always follow its host out. */
export function runCellProcess(spec: WorkerSpec & { parent: number }): void {
  const worker = startWorker(spec, "child");
  worker.onmessage = ({ data }) => data === "ready" ? keepOnly() : Deno.exit(data === "closed" ? 0 : 1);
  worker.onerror = (event) => {
    writeMessage(crashMessage(event));
    Deno.exit(1);
  };
  // An orphan gets a new parent. On Windows it does not, but there Deno's job object ends it.
  setInterval(() => Deno.ppid === spec.parent || Deno.exit(1), PARENT_CHECK_MS);
  // A terminal or a service manager signals the whole group, and the host may still be finishing calls.
  for (const signal of Deno.build.os === "windows" ? ["SIGINT"] as const : ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(signal, () => {});
  }
}
