// Columns of random values go through the real loader. The oracle is the value that each spelling was made from.
import assert from "node:assert/strict";
import { isIPv4 } from "node:net";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Decimal } from "decimal.js";
import fc from "fast-check";
import { loadTable } from "../../../src/modules/sql/data/load.ts";
import { canonicalNumber, plainNumber } from "../../../src/formats/tables/typing/numbers.ts";
import { versionOf } from "../../../src/modules/sql/data/version.ts";
import { fuzzing } from "../../support/fuzz.ts";
import { scratch } from "../../support/holdall.ts";

/** The values that a column of these cells becomes, and the notes on it. */
async function load({ root }, cells, { delimiter = ",", ...options } = {}) {
  const path = join(root, "t.csv");
  const lines = cells.map((cell) => `k${delimiter}"${cell}"\n`);
  Deno.writeTextFileSync(path, `k${delimiter}v\n${lines.join("")}`);
  const file = { name: "t", path, shown: "t.csv", format: "csv", bytes: 0, version: versionOf(path) };
  using db = new DatabaseSync(":memory:");
  const notes = await loadTable(db, "main", { ...file, options: { headerRow: 1, delimiter, ...options } }, {
    progress() {},
  });
  const statement = db.prepare("SELECT v FROM t");
  statement.setReadBigInts(true);
  return { values: statement.all().map(({ v }) => v), notes: notes.filter(({ column }) => column === "v") };
}

function fuzz(title, inputs, check) {
  Deno.test(title, async () => {
    using place = scratch();
    await fc.assert(fc.asyncProperty(...inputs, (...values) => check(place, ...values)), fuzzing(150));
  });
}

const column = (cell) => fc.array(cell, { minLength: 1, maxLength: 6 });
const delimiter = fc.constantFrom(",", ";", "\t");

const digits = fc.stringMatching(/^-?\d{1,22}(\.\d{1,20})?$/);
fuzz("plain digits become the same number, or stay as typed", [column(digits)], async (place, cells) => {
  const { values } = await load(place, cells);
  if (typeof values[0] === "string") return assert.deepEqual(values, cells);
  cells.forEach((cell, at) => {
    assert.doesNotMatch(cell, /^-?0\d/);
    const typed = new Decimal(cell), value = values[at];
    // A program may print more digits of a double than it needs.
    assert.ok(typed.eq(String(value)) || typed.eq(value.toPrecision(typed.sd())), `${cell} became ${value}`);
  });
});

const amounts = column(fc.tuple(fc.integer(), fc.nat(4)));
const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE");
fuzz(
  "a locale's numbers are read rightly, or a note asks",
  [amounts, locale, delimiter],
  async (place, pairs, locale, delimiter) => {
    const numbers = pairs.map(([whole, places]) => whole / 10 ** places);
    const cells = numbers.map((number) => number.toLocaleString(locale, { maximumFractionDigits: 4 }));
    // 1.224.100.200 is taken for a network address.
    fc.pre(!cells.some((cell) => isIPv4(cell)));
    const decimal = 1.5.toLocaleString(locale)[1];
    assert.deepEqual((await load(place, cells, { delimiter, decimal })).values.map(Number), numbers);
    // Decimal commas come with semicolons.
    const { values, notes } = await load(place, cells, { delimiter: decimal === "," ? ";" : delimiter });
    if (typeof values[0] !== "string") return assert.deepEqual(values.map(Number), numbers);
    assert.deepEqual(values, cells);
    assert.match(notes[0].text, /"decimal"/);
  },
);

const days = column(fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }));
const calendar = fc.constantFrom("en-US", "en-GB", "de-DE", "ja-JP");
fuzz("a locale's dates are read rightly, or a note asks", [days, calendar], async (place, days, locale) => {
  const cells = days.map((day) => day.toLocaleDateString(locale, { timeZone: "UTC" }));
  const { values, notes } = await load(place, cells);
  assert.deepEqual(values, notes.length ? cells : days.map((day) => day.toJSON().slice(0, 10)));
  if (notes.length) assert.ok(days.every((day) => day.getUTCDate() <= 12));
});

const TEN = "2025-01-15 10:00:00";
const TIMES = {
  [`${TEN} -0500`]: `${TEN}-05:00`,
  [`${TEN} UTC`]: `${TEN}+00:00`,
  [`${TEN}.25+00`]: `${TEN}.25+00:00`,
  [`${TEN},250`]: `${TEN}.250`,
  [`${TEN} -0500 EST`]: `${TEN}-05:00`,
  "2025-01-15T10:00:00+0000": `${TEN}+00:00`,
  "2025-01-15T10:00:00+01:00[Europe/Paris]": `${TEN}+01:00`,
  "2025/01/15 1:05:22 PM GMT+1": "2025-01-15 13:05:22+01:00",
  "1/15/2025 10:00 AM UTC+5:30": `${TEN}+05:30`,
  "Wed, 15 Jan 2025 10:00:00 GMT": `${TEN}+00:00`,
  "15/Jan/2025:10:00:00 +0000": `${TEN}+00:00`,
  "January 15, 2025 at 1:05\u202fPM": "2025-01-15 13:05:00",
  "Wed Jan 15 2025 10:00:00 GMT-0500 (Eastern Standard Time)": `${TEN}-05:00`,
  "Wed Jan 15 10:00:00 +0000 2025": `${TEN}+00:00`,
  "Sun Jan  5 10:00:00 2025": "2025-01-05 10:00:00",
  "2025-01-15T10:00:00Z": "2025-01-15T10:00:00Z",
  "2025-01-15T10:00-05:00": "2025-01-15T10:00-05:00",
};
const UNREAD = [
  ["Jan 15, 2025 1:05:22 PM PST"],
  [`${TEN} CET`],
  [`${TEN} +2500`],
  ["Wed Jan 15 10:00:00 EST 2025"],
  ["1/15/2025 10:00-11:00"],
  ["15. März 2025", "3. April 2025", "4. August 2025"],
  ["15 janv. 2025"],
  ["miércoles, 15 de enero de 2025"],
  ["20250115T100000Z"],
  ["Jan 15 10:00:00"],
  ["Jan 2025"],
  ["15-Okt-25"],
];

Deno.test("a time keeps its clock and its offset, in a form that SQLite reads", async () => {
  using place = scratch();
  using db = new DatabaseSync(":memory:");
  for (const [typed, iso] of Object.entries(TIMES)) {
    assert.deepEqual(await load(place, [typed]), { values: [iso], notes: [] });
    assert.ok(db.prepare("SELECT unixepoch(?) AS at").all(iso)[0].at, iso);
  }
  const { notes } = await load(place, ["2025-01-15T10:00:00Z", `${TEN} -0500`]);
  assert.match(notes[0].text, /offsets \+00:00 and -05:00/);
});

Deno.test("what only looks like a date stays as typed with a note, and other text gets none", async () => {
  using place = scratch();
  for (const cells of UNREAD) {
    const { values, notes } = await load(place, cells);
    assert.deepEqual(values, cells);
    assert.match(notes[0]?.text ?? cells[0], /stays as typed/);
  }
  for (const text of ["12 Elm Street", "Windows 2000", "1.2.25", "John 3:16", "10.0.0.1:8080", "Room 12 2025"]) {
    assert.deepEqual(await load(place, [text]), { values: [text], notes: [] });
  }
});

Deno.test("a two-digit year is completed only by a dateOrder that fits", async () => {
  using place = scratch();
  const cells = ["1/15/25", "12/31/68", "1-2-69 1:05 PM", "15-Jan-00"];
  const { values } = await load(place, cells, { dateOrder: "mdy" });
  assert.deepEqual(values, ["2025-01-15", "2068-12-31", "1969-01-02 13:05:00", "2000-01-15"]);
  for (const dateOrder of [undefined, "dmy"]) {
    const { values, notes } = await load(place, cells, { dateOrder });
    assert.deepEqual(values, cells);
    assert.match(notes[0].text, /"dateOrder": "mdy"/);
  }
  const yearFirst = ["99/12/31", "01/02/03"];
  assert.deepEqual((await load(place, yearFirst, { dateOrder: "dmy" })).values, yearFirst);
});

const junk = column(fc.string({ unit: fc.constantFrom(..."0112.,-+ e()/$", "NA", "000", "2025"), maxLength: 7 }));
fuzz("the order of the rows decides nothing", [junk, delimiter], async (place, cells, delimiter) => {
  const { values } = await load(place, cells, { delimiter });
  assert.equal(values.length, cells.length);
  assert.deepEqual((await load(place, cells.toReversed(), { delimiter })).values.reverse(), values);
});

Deno.test("the short way to read a number agrees with the long one", () => {
  fc.assert(
    fc.property(fc.stringMatching(/^-?\d{0,12}\.?\d{0,9}$/), (text) => {
      fc.pre(!Number.isNaN(plainNumber(text)));
      assert.equal(plainNumber(text), Number(canonicalNumber(text, ".")));
      if (text.includes(".")) assert.equal(canonicalNumber(text, ","), undefined);
    }),
    fuzzing(1000),
  );
});
