import assert from "node:assert/strict";
import { start } from "../../../support/holdall.ts";

const SPELLINGS = {
  "2025-03-07": [
    "2025.3.7",
    "2025. 3. 7.",
    "２０２５－０３－０７",
    "2025년 3월 7일",
    "2025年3月7日 星期五",
    "2025年3月7日(金)",
    "Friday, the 7th of March, 2025",
    "07-MAR-2025",
    "Mar. 7, 2025",
    "7. März 2025",
    "7 de marzo de 2025",
    "vendredi 7 mars 2025",
    "7 марта 2025 г.",
    "2025-W10-5",
    "2025-066",
    "2025-03-07Z",
    "2025-03-07+14:00",
    "2025:03:07",
    "二〇二五年三月七日",
    "٢٠٢٥-٠٣-٠٧",
  ],
  "2025-12-20": ["二零二五年十二月二十日 星期六"],
  "2025-03-07T15:00:00+08:00": [
    "2025年3月7日 下午三点",
    "2025年3月7日周五十五点",
    "2025年3月7日 午後3時",
    "2025. 3. 7. 오후 3:00",
    "2025-03-07T15",
    "2025-W10-5T15",
    "15点 7 March 2025",
    "2025:03:07 15:00:00",
    "7 mars 2025 à 15h",
  ],
  "2025-03-07T14:30:00+08:00": [
    "7 mars 2025 à 14h30",
    "7 mars 2025, 14 h 30",
    "2025년 3월 7일 오후 2시 30분",
    "2025年3月7日下午两点半",
    "2025-03-07T1430",
    "2025-03-07T143000",
  ],
  "2025-03-07T00:30:00+08:00": ["2025年3月7日 凌晨12点半", "2025. 3. 7. 오전 12:30", "2025年3月7日 午前0時30分"],
  "2025-03-07T09:00:00+03:00": ["2025-03-07 09:00 MSK", "2025-03-07T09+03"],
  "2012-03-07T09:00:00+04:00": ["2012-03-07 09:00 MSK"],
  "2025-07-07T09:00:00+12:00": ["2025-07-07 09:00 NZST"],
  "2025-07-07T09:00:00+09:30": ["2025-07-07 09:00 ACST"],
  "2025-09-30": ["30 Sept 2025", "9/30/2025", "30.09.2025"],
  "2025-03-07T21:30:00+08:00": [
    "March 7, 2025 at 9:30 p.m.",
    "9:30pm on 7 March 2025",
    "2025年3月7日晚上9点半",
    "2025年3月7日 下午9:30",
    "2025年3月7日21时30分",
    "20250307T213000",
    "2025-03-07 21:30:00 +0800",
    "2025-03-07 21:30 UTC+8",
    "2025-03-07T21:30:00+08:00[Asia/Shanghai]",
    "Fri Mar 07 2025 21:30:00 GMT+0800 (China Standard Time)",
    "Fri Mar 7 21:30:00 2025 +0800",
    "07/Mar/2025:21:30:00 +0800",
    "2025-03-07 21:30:00 +0800 CST",
    "1741354200",
    "1741354200000",
  ],
  "2025-03-07T09:00:00+00:00": [
    "Fri, 07 Mar 2025 09:00:00 GMT",
    "Fri Mar  7 09:00:00 UTC 2025",
    "20250307T0900Z",
    "2025-03-07T09Z",
    "20250307T09Z",
  ],
  "2025-03-07T09:00:00-05:00": ["7 March 2025 9am EST", "2025-03-07 09:00 America/New_York", "2025-03-07T09:00-05"],
  "2025-03-07T00:00:00+08:00": ["2025-03-07 12am", "2025-03-06T24:00"],
  "2025-03-07T09:00:00.123456+08:00": ["2025-03-07T09:00:00.123456", "1741309200.123456"],
  "2025-03-07T12:30:00+08:00": ["2025年3月7日中午12点半"],
  "2025-03-07T13:00:00+08:00": ["2025年3月7日 中午1点"],
  "2025-07-07T09:00:00-07:00": ["July 7, 2025 9am PT"],
};

const REFUSALS = {
  "2025-02-29": /does not exist.*28 days/,
  "07.03.2025": /ambiguous/,
  "7-Mar-25": /four digits/,
  "Monday 7 March 2025": /another weekday/,
  "2025年3月7日晚上1点": /ambiguous/,
  "March 2025": /one day/,
  "2025-366": /no day 366/,
  "2025-W53-1": /no week 53/,
  "2025-03-07 13:00 pm": /12-hour/,
  "2025-03-07 09:00 CST": /America\/Chicago.*Asia\/Shanghai|Asia\/Shanghai.*America\//,
  "2025-07-07T09:00-05:00[America/New_York]": /another offset/,
  "2025-03-07 09:00 - 10:00": /Cannot read/,
  "7 March 2025 BC": /"bc" cannot be read/,
  "2025-03-07T9Z": /"t9z" after the day/,
  "2025-03-07T09.5": /Cannot read/,
  "2025-03-07-05:00": /a time or an offset/,
  "2025-03-07+25:00": /Unknown time zone/,
  "2025年3月7日 午前12時": /ambiguous/,
  "2025年3月7日 下午三点一刻": /Cannot read/,
  "二〇二五年三月初七": /Cannot read/,
  "۱۴۰۳/۱۲/۱۷": /another calendar/,
};

/** A date, its locale, and the Gregorian day or why there is none. */
const IN_LOCALES = [
  ["7 มีนาคม 2568", "th-TH", "2025-03-07"],
  ["๗ มีนาคม พ.ศ. ๒๕๖๘", "th", "2025-03-07"],
  ["29/2/2567", "th-TH", "2024-02-29"],
  ["7 มีนาคม 2025", "th-TH", "2025-03-07"],
  ["2568-03-07", "th-u-ca-gregory", "2568-03-07"],
  ["1403/12/17", "fa-IR", "2025-03-07"],
  ["۱۷ اسفند ۱۴۰۳", "fa-IR", "2025-03-07"],
  ["1403/12/30", "fa-IR", "2025-03-20"],
  ["1404/02/31", "fa-IR", "2025-05-21"],
  ["2025-03-07", "fa-IR", "2025-03-07"],
  ["7 مارس 2025", "fa-IR", "2025-03-07"],
  ["٧ مارس ٢٠٢٥", "ar-EG", "2025-03-07"],
  ["الجمعة، ٧ مارس ٢٠٢٥", "ar-EG", "2025-03-07"],
  ["2025-03-07", "am-u-ca-ethiopic", "2025-03-07"],
  ["29/2/2568", "th-TH", /28 days/],
  ["1/2/2480", "th-TH", /buddhist calendar.*th-TH-u-ca-gregory/],
  ["1404/12/30", "fa-IR", /29 days/],
  ["7 March 1403", "fa-IR", /"march" cannot be read/],
  ["17 اسفند 2025", "fa-IR", /cannot be read/],
  ["1446/09/07", "ar-SA", /islamic calendar/],
  ["28/6/2017", "am-u-ca-ethiopic", /ethiopic calendar/],
];

Deno.test("date_calc", async (t) => {
  await using server = await start({ options: ["--modules", "time"], env: { TZ: "Asia/Shanghai" } });
  const result = async (args) => (await server.value("date_calc", args)).result;
  const refusal = async (args) => {
    const { code, message, hint } = await server.failure("date_calc", args);
    assert.equal(code, "invalid_input");
    return `${message}. ${hint}`;
  };

  await t.step("reads each unambiguous spelling", async () => {
    for (const [iso, spellings] of Object.entries(SPELLINGS)) {
      for (const date of spellings) assert.equal(await result({ op: "parse", date }), iso, date);
    }
    assert.equal(await result({ op: "parse", date: "7 marca 2025", locale: "pl_PL" }), "2025-03-07");
    // "mar" is March or Tuesday, whichever the date lacks.
    assert.equal(await result({ op: "parse", date: "4 Mar 2025", locale: "fr" }), "2025-03-04");
    assert.equal(await result({ op: "parse", date: "mar 01/04/2025", locale: "es" }), "2025-04-01");
  });

  await t.step("names the cause where a date is impossible or ambiguous", async () => {
    for (const [date, cause] of Object.entries(REFUSALS)) assert.match(await refusal({ op: "parse", date }), cause);
    assert.match(await refusal({ op: "parse", date: "03/04/2025", locale: "zh-CN" }), /ambiguous/);
  });

  await t.step("converts a year of the locale's own calendar, or says why not", async () => {
    for (const [date, locale, expected] of IN_LOCALES) {
      if (expected instanceof RegExp) assert.match(await refusal({ op: "parse", date, locale }), expected);
      else assert.equal(await result({ op: "parse", date, locale }), expected, date);
    }
    const { notes } = await server.value("date_calc", { op: "parse", date: "1403/12/17", locale: "fa" });
    assert.match(notes[0], /1403 was read as a year of the persian calendar/);
    assert.match(await refusal({ op: "is_leap_year", year: 2567, locale: "th" }), /buddhist calendar/);
    assert.equal(await result({ op: "is_leap_year", year: 2024, locale: "th" }), true);
  });

  await t.step("refuses an argument that the op would pass over, unless it is blank", async () => {
    const args = { op: "add_days", date: "2025-03-07", days: 1 };
    assert.match(await refusal({ ...args, months: 1 }), /does not use "months"/);
    assert.equal(await result({ ...args, months: 0, to: "", holidays: [], timezone: "" }), "2025-03-08");
  });

  await t.step("keeps a date's own offset unless timezone is given", async () => {
    const date = "2025-03-07T23:00:00-08:00";
    assert.equal(await result({ op: "weekday", date }), "Friday");
    assert.equal(await result({ op: "weekday", date, timezone: "UTC" }), "Saturday");
  });

  await t.step("counts tomorrow from the today of the zone that follows it", async () => {
    // These two zones are never on the same date.
    const [timezone, other] = ["Pacific/Kiritimati", "Pacific/Pago_Pago"];
    const there = await result({ op: "convert", date: "tomorrow 9am", timezone, toTimezone: other });
    assert.equal(await result({ op: "parse", date: `tomorrow 9am ${timezone}`, timezone: other }), there);
  });

  await t.step("says which offset an abbreviation was read as", async () => {
    const { notes } = await server.value("date_calc", { op: "parse", date: "2025-07-07 9am PST" });
    assert.match(notes[0], /PST was read as -08:00/);
  });

  await t.step("adds amounts of mixed sign, and keeps the later of a repeated time", async () => {
    assert.equal(await result({ op: "add", date: "2024-02-01", months: 1, days: -1 }), "2024-02-29");
    const late = { op: "add", date: "2025-11-02T01:30-05:00", timezone: "America/New_York", minutes: 10 };
    assert.equal(await result(late), "2025-11-02T01:40:00-05:00");
    assert.match(await refusal({ op: "add_days", date: "9999-12-31", days: 1 }), /1 to 9999/);
  });

  await t.step("names the zone that a city or an abbreviation stands for", async () => {
    const convert = (toTimezone) => refusal({ op: "convert", date: "now", toTimezone });
    assert.match(await convert("New York"), /America\/New_York/);
    assert.match(await convert("Asia/Beijing"), /mean "Asia\/Shanghai"\?/);
    assert.match(await convert("IST"), /Asia\/Kolkata.*(Europe\/Dublin|Asia\/Jerusalem)/);
  });
});

Deno.test("a machine zone with no IANA name keeps its offset, and says so", {
  ignore: Deno.build.os === "windows",
}, async () => {
  await using server = await start({ options: ["--modules", "time"], env: { TZ: "CST-8" } });
  const { datetime, notes } = await server.value("get_current_time");
  assert.match(datetime, /\+08:00$/);
  assert.match(notes[0], /no IANA name/);
});
