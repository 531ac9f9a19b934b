import { defineTool } from "../../../core/module.ts";
import { reader } from "../lazy_reader.ts";
import { withRecovery } from "../recovery.ts";
import { currentPath } from "../selection.ts";

export const status = defineTool({
  name: "sqlite_status",
  description: "Show the open database or, with none open, list the data available.",
  effect: "read",
  async host(_args, host, next) {
    const dbPath = await currentPath(host);
    return dbPath ? withRecovery(dbPath, host, () => next({ dbPath })) : next({});
  },
  run: async (source, ctx) => (await reader()).status(source, ctx),
});
