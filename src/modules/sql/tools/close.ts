import { defineTool } from "../../../core/module.ts";
import { announceSchema } from "../resources.ts";
import { openDatabase } from "../selection.ts";

export const close = defineTool({
  name: "sqlite_close",
  description: "Forget the open database.",
  effect: "read",
  when: ({ db }) => !db,
  async host(_args, host) {
    const open = host.session?.keep(openDatabase);
    const before = open?.path;
    if (open) open.path = Promise.resolve(undefined);
    const wasOpen = await before;
    if (wasOpen) announceSchema(host);
    return { success: true, message: wasOpen ? "The database is closed" : "No database was open" };
  },
});
