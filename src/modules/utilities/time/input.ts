import * as z from "zod";

const text = z.string().optional();
const whole = z.int().optional();

export const input = z.strictObject({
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
  date: text.describe("Any clear spelling, with or without a time"),
  from: text.describe("Start date, not counted"),
  to: text.describe("End date"),
  years: whole,
  months: whole,
  weeks: whole,
  days: whole,
  hours: whole,
  minutes: whole,
  seconds: whole,
  year: whole,
  month: whole.describe("1 to 12"),
  holidays: z.array(z.string()).optional().describe("Dates"),
  timezone: text.describe("IANA or Windows name. Default: the machine's"),
  toTimezone: text.describe("For convert"),
  locale: text.describe("Such as en-GB. 03/04/2025 needs it"),
});

export type DateRequest = z.output<typeof input>;
