import type { Grant } from "./grant.ts";

export interface WorkerSpec {
  /** The cell's. */
  name: string;
  /** The URL of worker.ts, or of its bundle. */
  entry: string;
  /** Where a bundle keeps the code that loads on first use: its folder, and the URL of the file that lists it. */
  chunks?: { folder: string; list: string };
  grant: Grant;
  graceMs: number;
  /** URLs of plug-in files, dependencies first. */
  plugins: string[];
}

/**
 * Starts the Worker that runs a cell's service. In a child process it holds the grant and owns the pipes. Inside the
 * host it inherits each permission that it needs, since Deno refuses a list where the parent's is scoped.
 */
export function startWorker({ name, entry, chunks, grant, plugins }: WorkerSpec, place: "child" | "host"): Worker {
  const allow = (scope: string[] | boolean) => {
    const needed = Array.isArray(scope) ? scope.length > 0 : scope;
    return needed && (place === "host" ? "inherit" as const : scope);
  };
  const permissions = {
    read: allow(chunks && place === "child" ? [...grant.read, chunks.folder] : grant.read),
    write: allow(grant.write),
    net: allow(grant.net),
    env: allow(grant.env),
    run: false,
    sys: false,
    ffi: false,
    import: false,
  };
  const narrowing = `import { narrowProcessEnv } from ${JSON.stringify(entry)};
    narrowProcessEnv(${JSON.stringify(grant.env)});`;
  // Static imports load with the parent's permissions, so a plug-in needs no right to read its own files.
  // Likewise the list of chunks: inside the host, a right to read the bundle would be one to read all that it can.
  const source = [
    `import { serveCell } from ${JSON.stringify(entry)};`,
    ...chunks && place === "host" ? [`import ${JSON.stringify(chunks.list)};`] : [],
    ...plugins.length ? [`import ${JSON.stringify(moduleUrl(narrowing))};`] : [],
    ...plugins.map((url, index) => `import * as plugin${index} from ${JSON.stringify(url)};`),
    `serveCell("${place}", ${JSON.stringify(name)}, [${plugins.map((_, index) => `plugin${index}`)}]);`,
  ].join("\n");
  return new Worker(moduleUrl(source), {
    type: "module",
    name: place,
    deno: { permissions },
  });
}

function moduleUrl(source: string): string {
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

export function crashMessage(event: ErrorEvent): string {
  event.preventDefault();
  const where = event.filename?.startsWith("file:") ? ` (${event.filename}:${event.lineno})` : "";
  return JSON.stringify({ type: "crashed", message: event.message + where });
}
