import * as z from "zod";
import { defineTool, lazy } from "../../../core/module.ts";

const visitor = lazy(() => import("../web/visit.ts"));

export const extract = defineTool({
  name: "webpage_extract",
  description: "Read a web page, PDF, JSON or text file by http(s) URL. A #fragment starts at that heading. " +
    "If `truncated`, go on from `nextOffset`.",
  effect: "read",
  input: z.strictObject({
    url: z.string(),
    mode: z.enum(["main", "full", "raw"]).default("main").describe("full keeps menus and comments; raw is the source"),
    format: z.enum(["markdown", "text"]).default("markdown"),
    maxChars: z.int().min(1).max(1_048_576).default(12_000),
    offset: z.int().min(0).default(0),
    maxLinks: z.int().min(0).default(50),
    timeoutMs: z.int().min(1).default(10_000),
    encoding: z.string().optional().describe("If garbled, e.g. gbk"),
    refresh: z.boolean().optional().describe("Skip the 5-minute cache"),
  }),
  run: async (args, call) => (await visitor()).visit(args, call),
});
