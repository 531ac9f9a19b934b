import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { compute } from "../cells.ts";

export const getCurrentTime = defineTool({
  name: "get_current_time",
  description: "Get the date and time now.",
  effect: "read",
  input: z.strictObject({
    timezone: z.string().optional().describe("IANA name. Default: the machine's"),
    locale: z.string().optional(),
  }),
  run: (args, call) => call.in(compute).currentTime(args),
});
