import * as z from "zod";
import { defineTool, lazy } from "../../../../core/module.ts";

const clock = lazy(() => import("../clock.ts"));

export const getCurrentTime = defineTool({
  name: "get_current_time",
  description: "Get the date and time now.",
  effect: "read",
  input: z.strictObject({
    timezone: z.string().optional().describe("IANA name. Default: the machine's"),
    locale: z.string().optional(),
  }),
  run: async (args) => (await clock()).currentTime(args),
});
