import * as z from "zod";
import { isToolError, ToolError } from "../../../core/errors.ts";
import { defineTool, type Tool } from "../../../core/module.ts";
import { reader } from "../lazy_reader.ts";
import { hasWriter, withRecovery, WRITER } from "../recovery.ts";
import { announceSchema } from "../resources.ts";
import { MEMORY, openDatabase } from "../selection.ts";

const plain = defineTool({
  name: "sqlite_open",
  description: "Select the database, data file (csv, tsv, json, jsonl, xlsx) or folder of them for later calls.",
  effect: "read",
  when: ({ db, writable }) => !db && !writable.length,
  input: z.strictObject({
    path: z.string().optional(),
    file_path: z.string().optional().describe("Same as path"),
    create: z.boolean().optional().describe("Create it if missing; needs a writable folder"),
  }),
  async host({ path, file_path, create }, host, next) {
    const { session } = host;
    if (!(path || file_path) || (path && file_path && path !== file_path)) {
      throw new ToolError("invalid_input", 'Give the database\'s path once, as "path"');
    }
    const dbPath = (path || file_path)!;
    const inspect = (create: boolean) => withRecovery(dbPath, host, () => next({ path: dbPath, create }));
    // What exists needs no right to write.
    const opening = inspect(false).catch(async (error) => {
      if (!create || !isToolError(error) || error.code !== "not_found") throw error;
      if (hasWriter(host)) await host.job(WRITER, "create", { dbPath });
      return inspect(true);
    });
    const open = session?.keep(openDatabase);
    const before = open?.path;
    // A failed open leaves the earlier database selected.
    if (open) open.path = opening.then(({ filePath }) => filePath, () => before);
    const { filePath, tables } = await opening;
    if (session) announceSchema(host);
    const message = !session
      ? "It opens, but this connection has no session to remember it: pass dbPath in each call"
      : filePath === MEMORY
      ? "Opened an empty database that lasts one call at a time"
      : `Opened, with ${tables} tables`;
    return { success: true, message, dbPath: filePath };
  },
  async run({ path, create }, ctx) {
    // Where there is no writer, this says why nothing was created.
    if (create) ctx.paths.write(path!);
    return (await reader()).inspect({ dbPath: path! }, ctx);
  },
});

/** One of the two is listed: it can create a file only where something is writable, and its annotations say so. */
export const open: Tool[] = [plain, {
  ...plain,
  effect: "write",
  when: ({ db, writable }) => !db && writable.length > 0,
}];
