import * as z from "zod";
import { defineTool, lazy } from "../../../../core/module.ts";

const engine = lazy(() => import("../date_calc.ts"));
const text = z.string().optional();
const whole = z.int().optional();

const input = z.strictObject({
  op: z.enum([
    "add_days",
    "add",
    "diff_days",
    "diff",
    "weekday",
    "iso_week",
    "parse",
    "days_in_month",
    "is_leap_year",
    "today",
    "add_business_days",
    "business_days",
    "convert",
  ]),
  date: text,
  from: text,
  to: text,
  years: whole,
  months: whole,
  weeks: whole,
  days: whole,
  hours: whole,
  minutes: whole,
  seconds: whole,
  year: whole,
  month: whole,
  holidays: z.array(z.string()).optional(),
  timezone: text,
  toTimezone: text,
  locale: text,
});

export type DateRequest = z.output<typeof input>;

export const dateCalc = defineTool({
  name: "date_calc",
  description: "Date arithmetic and IANA time zone conversion. diff, diff_days and business_days take from and to " +
    "(from is not counted); days_in_month and is_leap_year take year; the rest take date, with or without a time. " +
    "Negative amounts subtract. 03/04/2025 needs locale.",
  effect: "read",
  input,
  run: async (args) => (await engine()).dateCalc(args),
});
