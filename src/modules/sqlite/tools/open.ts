import * as z from "zod";
import { ToolError } from "../../../core/errors.ts";
import { defineTool } from "../../../core/module.ts";
import { reader } from "../lazy_reader.ts";
import { MEMORY, openDatabase } from "../selection.ts";

export const open = defineTool({
  name: "sqlite_open",
  description: "Select the database that later calls use when they give no dbPath.",
  effect: "read",
  when: ({ db }) => !db,
  input: z.strictObject({
    path: z.string().optional(),
    file_path: z.string().optional().describe("Same as path"),
    create: z.boolean().optional().describe("Create it if missing; needs a writable folder"),
  }),
  async host({ path, file_path, create }, { session }, next) {
    if (!(path || file_path) || (path && file_path && path !== file_path)) {
      throw new ToolError("invalid_input", 'Give the database\'s path once, as "path"');
    }
    const opening = next({ path: path || file_path, create });
    const open = session?.keep(openDatabase);
    const before = open?.path;
    // A failed open leaves the earlier database selected.
    if (open) open.path = opening.then(({ filePath }) => filePath, () => before);
    const { filePath, tables } = await opening;
    const message = !session
      ? "It opens, but this connection has no session to remember it: pass dbPath in each call"
      : filePath === MEMORY
      ? "Opened an empty database that lasts one call at a time"
      : `Opened, with ${tables} tables`;
    return { success: true, message, dbPath: filePath };
  },
  async run({ path, create }, ctx) {
    if (create) ctx.paths.write(path!);
    return (await reader()).inspect({ dbPath: path! }, ctx);
  },
});
