import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { compute } from "../cells.ts";
import { input } from "../time/input.ts";

export const getCurrentTime = defineTool({
  name: "get_current_time",
  description: "Get the date and time now.",
  effect: "read",
  input: z.strictObject({
    timezone: z.string().optional().describe("IANA or Windows name. Default: the machine's"),
    locale: z.string().optional().describe("Such as de-DE"),
  }),
  run: (args, call) => call.in(compute).currentTime(args),
});

export const dateCalc = defineTool({
  name: "date_calc",
  description: "Date arithmetic and time zone conversion. diff, diff_days and business_days take from and to; " +
    "days_in_month and is_leap_year take year; the rest take date. Negative amounts subtract.",
  effect: "read",
  input,
  run: (args, call) => call.in(compute).dateCalc(args),
});
