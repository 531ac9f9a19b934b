import type { Context } from "../../core/context.ts";
import type { Resource } from "../../core/module.ts";
import { reader } from "./lazy_reader.ts";
import { currentPath, onSelectedDatabase, type Source } from "./selection.ts";

const SCHEMA = "sqlite://schema";

/** Tells subscribers that another database is open, or that the one at `dbPath` was written. */
export function announceSchema({ policy, resourceUpdated }: Context, dbPath?: string): void {
  resourceUpdated(SCHEMA);
  if (!dbPath) return;
  // A subscription is to one spelling of the path: as the call had it, or from the first root.
  const steps = (path = "") => path.toWellFormed().split(/[\\/]/).map(encodeURIComponent).join("/");
  const [path, root] = [steps(dbPath), `${steps(policy.roots[0]?.real)}/`];
  resourceUpdated(`${SCHEMA}/${path}`);
  if (path.startsWith(root)) resourceUpdated(`${SCHEMA}/${path.slice(root.length)}`);
}

async function read(variables: Record<string, string>, ctx: Context): Promise<string> {
  const source = variables as unknown as Source;
  return (await (await reader()).listTables({ ...source, limit: Infinity, offset: 0 }, ctx)).schema;
}

export const schemaResources: Resource[] = [{
  uri: SCHEMA,
  name: "Database schema",
  description: "The open database, one line a table",
  mimeType: "text/plain",
  async host(_variables, host, next) {
    const dbPath = await currentPath(host);
    return dbPath
      ? onSelectedDatabase({ dbPath }, host, next)
      : { text: "No database is open. Call sqlite_open, or read sqlite://schema/PATH" };
  },
  read,
}, {
  uri: `${SCHEMA}/{+dbPath}`,
  name: "Schema of a database",
  description: "Any database under the roots, one line a table",
  mimeType: "text/plain",
  host: ({ dbPath }, host, next) => onSelectedDatabase({ dbPath }, host, next),
  read,
}];
