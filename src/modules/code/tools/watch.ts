import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { startWatching, stopWatching } from "../watch_list.ts";

export const watch = defineTool({
  name: "scanner_watch",
  description: "Rescan a folder in the background as files change, so that answers come sooner.",
  effect: "write",
  input: z.strictObject({
    dir: z.string().optional(),
    debounce: z.int().min(0).max(60_000).default(300).describe("ms"),
  }),
  run: ({ dir, debounce }, call) => startWatching(call, dir, debounce),
});

export const unwatch = defineTool({
  name: "scanner_unwatch",
  description: "Stop watching a folder, or all without `dir`.",
  effect: "write",
  input: z.strictObject({ dir: z.string().optional() }),
  run: ({ dir }, call) => stopWatching(call, dir),
});
