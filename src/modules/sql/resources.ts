import type { Call } from "../../core/call.ts";
import type { Resource } from "../../core/module.ts";
import { reader } from "./cells.ts";
import { currentPath, onSource } from "./selection.ts";

const SCHEMA = "sqlite://schema";

/** Tells subscribers that another database is open, or that the one at `dbPath` was written. */
export function announceSchema({ policy, resourceUpdated }: Call, dbPath?: string): void {
  resourceUpdated(SCHEMA);
  if (!dbPath) return;
  // A subscription is to one spelling of the path: as the call had it, or from the first root.
  const steps = (path = "") => path.toWellFormed().split(/[\\/]/).map(encodeURIComponent).join("/");
  const [path, root] = [steps(dbPath), `${steps(policy.roots[0]?.real)}/`];
  resourceUpdated(`${SCHEMA}/${path}`);
  if (path.startsWith(root)) resourceUpdated(`${SCHEMA}/${path.slice(root.length)}`);
}

async function read({ dbPath }: { dbPath?: string }, call: Call): Promise<string> {
  if (!dbPath && !await currentPath(call)) return "No database is open. Call sqlite_open, or read sqlite://schema/PATH";
  const all = { limit: Number.MAX_SAFE_INTEGER, offset: 0 };
  return (await onSource({ dbPath }, call, (source) => call.in(reader).list(source, all))).schema;
}

export const schemaResources: Resource[] = [{
  uri: SCHEMA,
  name: "Database schema",
  description: "The open database, one line a table",
  mimeType: "text/plain",
  read,
}, {
  uri: `${SCHEMA}/{+dbPath}`,
  name: "Schema of a database",
  description: "Any database under the roots, one line a table",
  mimeType: "text/plain",
  read,
}];
