import assert from "node:assert/strict";
import cldr from "cldr-core/supplemental/windowsZones.json" with { type: "json" };
import fc from "fast-check";
import moment from "moment-timezone";
import { currentTime } from "../../../../src/modules/utilities/time/clock.ts";
import { dateCalc } from "../../../../src/modules/utilities/time/date_calc.ts";
import { findZone } from "../../../../src/modules/utilities/time/zone_names.ts";

const at = (milliseconds) => Temporal.Instant.fromEpochMilliseconds(milliseconds);

Deno.test("every zone has moment-timezone's offsets, at random times and on both sides of each change", () => {
  const times = fc.sample(fc.integer({ min: -4e9, max: 16e9 }).map((seconds) => seconds * 1000), {
    seed: 1,
    numRuns: 20,
  });
  assert.ok(moment.tz.names().length > 590);
  for (const name of moment.tz.names()) {
    const [ours, theirs] = [findZone(name, new Set()), moment.tz.zone(name)];
    const changes = theirs.untils.filter((until) => until < Date.UTC(2040, 0)).flatMap((until) => [until - 1, until]);
    for (const time of [...times, ...changes]) {
      assert.equal(ours.offsetAt(at(time)), 0 - Math.round(theirs.utcOffset(time) * 60), `${name} at ${time}`);
    }
  }
});

Deno.test("a local time near a change is the instant that moment-timezone finds", () => {
  for (const name of moment.tz.names()) {
    const [ours, { untils, offsets }] = [findZone(name, new Set()), moment.tz.zone(name)];
    const changes = [...untils.keys()].filter((index) => untils[index] > 1e11 && untils[index] < Date.UTC(2028, 0));
    for (const index of changes.slice(-4)) {
      for (const minutes of [-61, -1, 0, 29, 60]) {
        const clock = new Date(untils[index] + (minutes - offsets[index]) * 60_000).toISOString().slice(0, 19);
        const { instant } = ours.find(Temporal.PlainDateTime.from(clock));
        assert.equal(instant.epochMilliseconds, moment.tz(clock, name).valueOf(), `${clock} in ${name}`);
      }
    }
  }
});

Deno.test("summer time goes on past the end of the listed rules", () => {
  const zone = findZone("America/New_York", new Set());
  assert.equal(zone.show(at(Date.UTC(9000, 6, 1, 12))), "9000-07-01T08:00:00-04:00");
  assert.equal(zone.show(at(Date.UTC(2500, 0, 1, 12))), "2500-01-01T07:00:00-05:00");
});

Deno.test("is_dst follows the seasons of each hemisphere, and not a change for good", () => {
  const seasons = (timezone) => [0, 6].map((month) => currentTime({ timezone }, at(Date.UTC(2027, month, 15))).is_dst);
  assert.deepEqual(seasons("Europe/Dublin"), [false, true]);
  assert.deepEqual(seasons("Australia/Lord_Howe"), [true, false]);
  assert.deepEqual(seasons("America/Vancouver"), [false, false]);
});

Deno.test("every field of the current time follows the fresh rules", () => {
  const { formatted, ...fields } = currentTime({ timezone: "America/Vancouver" }, at(Date.UTC(2026, 11, 15, 7, 30)));
  assert.match(formatted, /^Tuesday, December 15, 2026.*12:30:00.AM$/);
  assert.deepEqual(fields, {
    timezone: "America/Vancouver",
    datetime: "2026-12-15T00:30:00-07:00",
    day_of_week: "Tuesday",
    is_dst: false,
    epoch: 1797319800,
  });
});

Deno.test("every Windows zone name is read, and a name for summer time points to its zone", () => {
  for (const { mapZone } of cldr.supplemental.windowsZones.mapTimezones) findZone(mapZone._other, new Set());
  assert.equal(findZone("india standard time", new Set()).name, "Asia/Kolkata");
  assert.equal(findZone("UTC-11", new Set()).offsetAt(at(0)), -11 * 3600);
  assert.throws(() => findZone("Pacific Daylight Time", new Set()), { hint: /America\/Los_Angeles/ });
});

Deno.test("holidays at skipped times give a few notes, and a count of the rest", () => {
  const holidays = Array.from({ length: 50 }, (_, at) => `2025-03-09 02:${10 + at}`);
  const { notes } = dateCalc({
    op: "business_days",
    from: "2025-03-01",
    to: "2025-04-01",
    holidays,
    timezone: "US/Eastern",
  });
  assert.deepEqual(notes.slice(10), ["40 more notes are left out"]);
});
