import { defineTool } from "../../../core/module.ts";
import { openDatabase } from "../selection.ts";

export const close = defineTool({
  name: "sqlite_close",
  description: "Forget the open database.",
  effect: "read",
  when: ({ db }) => !db,
  async host(_args, { session }) {
    const open = session?.keep(openDatabase);
    const before = open?.path;
    if (open) open.path = Promise.resolve(undefined);
    return { success: true, message: await before ? "The database is closed" : "No database was open" };
  },
});
