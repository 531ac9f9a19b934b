import { defineTool } from "../../../core/module.ts";
import { reader } from "../lazy_reader.ts";
import { currentPath } from "../selection.ts";

export const status = defineTool({
  name: "sqlite_status",
  description: "Show the open database or, with none open, list the data available.",
  effect: "read",
  host: async (_args, host, next) => next({ dbPath: await currentPath(host) }),
  run: async (source, ctx) => (await reader()).status(source, ctx),
});
