import * as z from "zod";
import { defineTool, lazy } from "../../../core/module.ts";
import { viewInput } from "./view.ts";

const visitor = lazy(() => import("../web/visit.ts"));

export const extract = defineTool({
  name: "webpage_extract",
  description: "Read a web page, feed, PDF or other document by URL, as Markdown. A #fragment starts at that heading.",
  effect: "read",
  input: z.strictObject({
    url: z.string(),
    mode: z.enum(["main", "full", "raw"]).default("main").describe("full keeps menus and comments; raw is the source"),
    format: z.enum(["markdown", "text"]).default("markdown"),
    ...viewInput,
    maxLinks: z.int().min(0).default(50),
    timeoutMs: z.int().min(1).default(10_000),
    refresh: z.boolean().optional().describe("Skip the 5-minute cache"),
  }),
  paged: ["matches"],
  run: async (args, call) => (await visitor()).visit(args, call),
});
