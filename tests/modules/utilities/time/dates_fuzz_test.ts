import assert from "node:assert/strict";
import fc from "fast-check";
import { dateCalc } from "../../../../src/modules/utilities/time/date_calc.ts";
import { fuzzing } from "../../../support/fuzz.ts";

const how = fuzzing(200);
const DAY = 86_400_000;
const iso = (day) => new Date(day * DAY).toISOString().slice(0, 10);
const anyDay = fc.integer({ min: -300_000, max: 2_900_000 });
const result = (request) => dateCalc({ timezone: "UTC", ...request }).result;

Deno.test("a date as Intl writes it is read back in that locale", () => {
  const locales = fc.constantFrom(..."en-US en-GB en-IN de fr es it pt-BR nl ru pl tr zh-CN ja ko".split(" "));
  const styles = fc.constantFrom({ dateStyle: "long" }, { dateStyle: "full" }, {
    year: "numeric",
    month: "numeric",
    day: "numeric",
  });
  fc.assert(
    fc.property(anyDay, locales, styles, (day, locale, style) => {
      const date = new Date(day * DAY).toLocaleDateString(locale, { ...style, timeZone: "UTC" });
      assert.equal(result({ op: "parse", date, locale }), iso(day));
    }),
    how,
  );
});

Deno.test("a Thai, Persian or Arabic date as Intl writes it is read back as the Gregorian day", () => {
  const days = fc.integer({ min: -10_000, max: 55_000 });
  const styles = fc.constantFrom({ dateStyle: "long" }, {});
  fc.assert(
    fc.property(days, fc.constantFrom("th-TH", "fa-IR", "fa-AF", "ar-EG"), styles, (day, locale, style) => {
      const date = new Date(day * DAY).toLocaleDateString(locale, { ...style, timeZone: "UTC" });
      assert.equal(result({ op: "parse", date, locale }), iso(day));
    }),
    how,
  );
});

Deno.test("an instant as JavaScript writes it is read back", () => {
  const forms = fc.constantFrom("toISOString", "toUTCString", "toString");
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 1e11 }), forms, (seconds, form) => {
      assert.equal(Date.parse(result({ op: "parse", date: new Date(seconds * 1000)[form]() })), seconds * 1000);
    }),
    how,
  );
});

Deno.test("year, month and day are read only if that day exists", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1000, max: 9999 }), fc.nat(13), fc.integer({ min: 27, max: 32 }), (y, m, d) => {
      const rolled = new Date(Date.UTC(y, m - 1, d));
      const read = () => result({ op: "parse", date: `${y}/${m}/${d}` });
      if (rolled.getUTCMonth() === m - 1) assert.equal(read(), iso(rolled / DAY));
      else assert.throws(read, { code: "invalid_input" });
    }),
    how,
  );
});

Deno.test("a damaged date gives invalid_input, or a date that reads back as itself", () => {
  const whole = fc.constantFrom(
    "2025-03-07T09:00:00.5+08:00[Asia/Shanghai]",
    "Fri, 07 Mar 2025 9:30 pm EST",
    "2025年3月7日下午3点15分",
    "0001-01-01 00:00 +14",
    "9999-W52-5",
    "25/04/2025",
    "@-99999999999",
    "tomorrow at noon",
    "",
  );
  const piece = fc.oneof(
    fc.constantFrom(..."0129-/.:+TZ ,[]()", "am", "may", "constructor", "utc", "24:00", "年", "点"),
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(45), fc.nat(3), fc.option(piece, { nil: "", freq: 3 })), { maxLength: 4 });
  fc.assert(
    fc.property(whole, edits, (text, changes) => {
      const date = changes.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), text);
      let read;
      try {
        read = result({ op: "parse", date, timezone: "Asia/Kolkata" });
      } catch (error) {
        if (error.code === "invalid_input") return;
        throw error;
      }
      assert.match(read, /^\d{4}-\d\d-\d\d(T[\d:.]+[+-][\d:]+)?$/);
      assert.equal(result({ op: "parse", date: read, timezone: "Asia/Kolkata" }), read);
    }),
    { ...how, numRuns: how.numRuns * 5 },
  );
});

Deno.test("business days equal a walk through the calendar", () => {
  const nearby = fc.integer({ min: -40, max: 40 });
  fc.assert(
    fc.property(anyDay, nearby, fc.array(nearby), (from, days, offsets) => {
      const holidays = offsets.map((offset) => iso(from + offset));
      let to = from;
      for (let left = Math.abs(days); left > 0;) {
        to += Math.sign(days);
        if (new Date(to * DAY).getUTCDay() % 6 && !holidays.includes(iso(to))) left--;
      }
      assert.equal(result({ op: "add_business_days", date: iso(from), days, holidays }), iso(to));
      assert.equal(result({ op: "business_days", from: iso(from), to: iso(to), holidays }), days);
    }),
    how,
  );
});

Deno.test("adding the diff of two instants to the first gives the second", () => {
  const zones = fc.constantFrom("America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "America/St_Johns");
  // Half hours around clock changes: a skipped day, and clocks that went back over midnight, among them.
  const instant = fc.tuple(
    fc.constantFrom("2025-03-09", "2025-11-02", "2025-04-06", "2011-12-30", "2006-10-29", "2024-02-29", "2025-01-31"),
    fc.integer({ min: -96, max: 96 }),
  ).map(([day, steps]) => new Date(Date.parse(day) + steps * 1_800_000).toISOString());
  fc.assert(
    fc.property(zones, instant, instant, (timezone, from, to) => {
      const { totalSeconds, ...amounts } = result({ op: "diff", from, to, timezone });
      assert.equal(totalSeconds * 1000, Date.parse(to) - Date.parse(from));
      assert.ok(Object.values(amounts).every((amount) => amount * totalSeconds >= 0) && Math.abs(amounts.hours) <= 48);
      assert.equal(Date.parse(result({ op: "add", date: from, ...amounts, timezone })), Date.parse(to));
    }),
    how,
  );
});
