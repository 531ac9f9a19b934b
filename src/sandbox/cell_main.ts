import { OUT_OF_DISK, OUT_OF_MEMORY, residentMb, writeMessage } from "./messages.ts";
import { keepOnly } from "./permissions.ts";
import { crashMessage, startWorker, type WorkerSpec } from "./start_worker.ts";

const CHECK_MS = 50;
const LARGE_MB = 250;
const WATCH_DISK_AFTER_MS = 300;

/** A cell's main thread. It stays free while the Worker spins, to end a cell that is orphaned or too large. */
export function runCellProcess(spec: WorkerSpec & { parent: number }): void {
  const worker = startWorker(spec, "child");
  worker.onmessage = ({ data }) => {
    if (!(data instanceof Float64Array)) Deno.exit(data === "closed" ? 0 : 1);
    if (!spec.grant.sorts || spec.plugins.length) return keepOnly();
    keepOnly("read", "sys", "env");
    // Late, since it is slow to load and no sort fills a gigabyte by then.
    setTimeout(async () => {
      const { tempFolder, watchTempFiles } = await import("./temp_files.ts");
      watchTempFiles(tempFolder(), data, () => Deno.exit(OUT_OF_DISK));
      keepOnly("read", "sys");
    }, WATCH_DISK_AFTER_MS);
  };
  worker.onerror = (event) => {
    writeMessage(crashMessage(event));
    Deno.exit(1);
  };
  let lastMb = 0;
  setInterval(() => {
    // An orphan gets a new parent. On Windows it does not, and asking is slow, but there Deno's job object ends it.
    if (Deno.build.os !== "windows" && Deno.ppid !== spec.parent) setTimeout(() => Deno.exit(1), spec.graceMs);
    const now = residentMb();
    if (now > spec.grant.memoryMb) Deno.exit(OUT_OF_MEMORY);
    // Not on stdout, where it could land inside one of the Worker's messages.
    if (lastMb <= LARGE_MB && now > LARGE_MB) writeMessage(JSON.stringify({ type: "growing" }), Deno.stderr);
    lastMb = now;
  }, CHECK_MS);
  // A terminal or a service manager signals the whole group, and the host may still be finishing calls.
  for (const signal of Deno.build.os === "windows" ? ["SIGINT"] as const : ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    Deno.addSignalListener(signal, () => {});
  }
}
