import type { Context } from "../../core/context.ts";
import type { Resource } from "../../core/module.ts";
import { reader } from "./lazy_reader.ts";
import { currentPath, onSelectedDatabase, type Source } from "./selection.ts";

async function read(variables: Record<string, string>, ctx: Context): Promise<string> {
  const source = variables as unknown as Source;
  return (await (await reader()).listTables({ ...source, limit: Infinity, offset: 0 }, ctx)).schema;
}

export const schemaResources: Resource[] = [{
  uri: "sqlite://schema",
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
  uri: "sqlite://schema/{+dbPath}",
  name: "Schema of a database",
  description: "Any database under the roots, one line a table",
  mimeType: "text/plain",
  host: ({ dbPath }, host, next) => onSelectedDatabase({ dbPath }, host, next),
  read,
}];
