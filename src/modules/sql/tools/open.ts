import * as z from "zod";
import type { Call } from "../../../core/call.ts";
import { invalid, isToolError } from "../../../core/errors.ts";
import { defineTool, type Tool } from "../../../core/module.ts";
import { reader, writer } from "../cells.ts";
import { announceSchema } from "../resources.ts";
import { currentPath, mayWrite, onSource, openDatabase } from "../selection.ts";
import { MEMORY } from "../source.ts";

const inspect = (dbPath: string, call: Call) => onSource({ dbPath }, call, (source) => call.in(reader).inspect(source));

const plain = defineTool({
  name: "sqlite_open",
  description: "Select the database, data file or folder for later calls.",
  effect: "read",
  when: ({ db, writable }) => !db && !writable.length,
  input: z.strictObject({
    path: z.string().optional(),
    file_path: z.string().optional().describe("Same as path"),
    create: z.boolean().optional().describe("Create it if missing; needs a writable folder"),
  }),
  async run({ path, file_path, create }, call) {
    const { session } = call;
    if (!(path || file_path) || (path && file_path && path !== file_path)) {
      throw invalid('Give the database\'s path once, as "path"');
    }
    const dbPath = (path || file_path)!;
    // What exists needs no right to write.
    const opening = inspect(dbPath, call).catch(async (error) => {
      if (!create || !isToolError(error) || error.code !== "not_found") throw error;
      await (mayWrite(call) ? call.in(writer).create(dbPath) : call.in(reader).checkWritable(dbPath));
      return inspect(dbPath, call);
    });
    const open = openDatabase(call);
    const before = open?.path;
    // A failed open leaves the earlier database selected.
    if (open) open.path = opening.then(({ filePath }) => filePath, () => before);
    const { filePath, tables } = await opening;
    if (session) announceSchema(call);
    const message = !session
      ? "It opens, but this connection has no session to remember it: pass dbPath in each call"
      : filePath === MEMORY
      ? "Opened an empty database that lasts one call at a time"
      : `Opened, with ${tables} ${tables === 1 ? "table" : "tables"}`;
    return { success: true, message, dbPath: filePath };
  },
});

/** One of the two is listed: it can create a file only where something is writable, and its annotations say so. */
export const open: Tool[] = [plain, {
  ...plain,
  effect: "write",
  when: ({ db, writable }) => !db && writable.length > 0,
}];

export const close = defineTool({
  name: "sqlite_close",
  description: "Forget the open database.",
  effect: "read",
  when: ({ db }) => !db,
  async run(_args, call) {
    const open = openDatabase(call), before = open?.path;
    if (open) open.path = undefined;
    const wasOpen = await before;
    if (wasOpen) announceSchema(call);
    return { success: true, message: wasOpen ? "The database is closed" : "No database was open" };
  },
});

export const status = defineTool({
  name: "sqlite_status",
  description: "Show the open database or, with none open, list the data available.",
  effect: "read",
  async run(_args, call) {
    const dbPath = await currentPath(call), mode = call.policy.db ? "fixed" : "manual";
    if (dbPath) return { isOpen: true, mode, ...await inspect(dbPath, call) };
    const nothing = { writable: false, filePath: null, tables: 0, sizeBytes: 0 };
    return { isOpen: false, mode, ...nothing, ...await call.in(reader).available() };
  },
});
