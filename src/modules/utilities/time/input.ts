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
