// Columns of random values go through the reader. The oracle is the value that each spelling was made from.
import assert from "node:assert/strict";
import { isIPv4 } from "node:net";
import { DatabaseSync } from "node:sqlite";
import { Decimal } from "decimal.js";
import fc from "fast-check";
import { fuzzing } from "../../support/fuzz.ts";
import { csv } from "./read.ts";

/** The values that a column of these fields becomes, and any doubt about it. */
async function load(fields, { delimiter = ",", ...options } = {}) {
  const lines = fields.map((field) => `k${delimiter}"${field}"\n`);
  const { rows, columns } = await csv(`id${delimiter}v\n${lines.join("")}`, {
    headerRow: 1,
    delimiter,
    keepFooter: true,
    ...options,
  });
  return { values: rows.map(([, value]) => value), doubt: columns[1].doubt };
}

function fuzz(title, inputs, check) {
  Deno.test(title, () => fc.assert(fc.asyncProperty(...inputs, check), fuzzing(150)));
}

const column = (field) => fc.array(field, { minLength: 1, maxLength: 6 });
const delimiter = fc.constantFrom(",", ";", "\t");

const digits = fc.stringMatching(/^-?\d{1,22}(\.\d{1,20})?$/);
fuzz("plain digits become the same number, or stay as typed", [column(digits)], async (fields) => {
  const { values } = await load(fields);
  if (typeof values[0] === "string") return assert.deepEqual(values, fields);
  fields.forEach((field, at) => {
    assert.doesNotMatch(field, /^-?0\d/);
    const typed = new Decimal(field), value = values[at];
    // A program may print more digits of a double than it needs.
    assert.ok(typed.eq(String(value)) || typed.eq(Number(value).toPrecision(typed.sd())), `${field} became ${value}`);
  });
});

const amounts = column(fc.tuple(fc.integer(), fc.nat(4)));
const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE");
fuzz(
  "a locale's numbers are read rightly, or are in doubt",
  [amounts, locale, delimiter],
  async (pairs, locale, delimiter) => {
    const numbers = pairs.map(([whole, places]) => whole / 10 ** places);
    const fields = numbers.map((number) => number.toLocaleString(locale, { maximumFractionDigits: 4 }));
    // 1.224.100.200 is taken for a network address.
    fc.pre(!fields.some((field) => isIPv4(field)));
    const decimal = 1.5.toLocaleString(locale)[1];
    assert.deepEqual((await load(fields, { delimiter, decimal })).values.map(Number), numbers);
    // Decimal commas come with semicolons.
    const { values, doubt } = await load(fields, { delimiter: decimal === "," ? ";" : delimiter });
    if (typeof values[0] !== "string") return assert.deepEqual(values.map(Number), numbers);
    assert.deepEqual(values, fields);
    assert.ok(doubt);
  },
);

const days = column(fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }));
const calendar = fc.constantFrom("en-US", "en-GB", "de-DE", "ja-JP");
fuzz("a locale's dates are read rightly, or are in doubt", [days, calendar], async (days, locale) => {
  const fields = days.map((day) => day.toLocaleDateString(locale, { timeZone: "UTC" }));
  const { values, doubt } = await load(fields);
  assert.deepEqual(values, doubt ? fields : days.map((day) => day.toJSON().slice(0, 10)));
  if (doubt) assert.ok(days.every((day) => day.getUTCDate() <= 12));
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
  ["15 marca 2025", "3 April 2025"],
  ["20250115T100000Z"],
  ["Jan 15 10:00:00"],
  ["Jan 2025"],
  ["15-paź-25"],
];

Deno.test("a time keeps its clock and its offset, in a form that SQLite reads", async () => {
  using db = new DatabaseSync(":memory:");
  for (const [typed, iso] of Object.entries(TIMES)) {
    assert.deepEqual(await load([typed]), { values: [iso], doubt: undefined });
    assert.ok(db.prepare("SELECT unixepoch(?) AS at").all(iso)[0].at, iso);
  }
  const { doubt } = await load(["2025-01-15T10:00:00Z", `${TEN} -0500`]);
  assert.match(doubt.reason, /offsets \+00:00 and -05:00/);
});

Deno.test("what only looks like a date stays as typed and in doubt, and other text is not in doubt", async () => {
  for (const fields of UNREAD) {
    const { values, doubt } = await load(fields);
    assert.deepEqual(values, fields);
    assert.equal(doubt?.kind, "date", fields[0]);
  }
  for (const text of ["12 Elm Street", "Windows 2000", "1.20.25", "John 3:16", "10.0.0.1:8080", "Room 12 2025"]) {
    assert.deepEqual(await load([text]), { values: [text], doubt: undefined });
  }
});

const junk = column(fc.string({ unit: fc.constantFrom(..."0112.,-+ e()/$", "NA", "000", "2025"), maxLength: 7 }));
fuzz("the order of the rows decides nothing", [junk, delimiter], async (fields, delimiter) => {
  const { values } = await load(fields, { delimiter });
  assert.equal(values.length, fields.length);
  assert.deepEqual((await load(fields.toReversed(), { delimiter })).values.reverse(), values);
});

const plain = fc.stringMatching(/^-?\d{1,12}([.,]\d{1,4})?$/);
fuzz("the short way to read numbers agrees with the long one", [column(plain)], async (fields) => {
  // A missing mark sends the whole column the long way.
  const [short, long] = [await load(fields), await load([...fields, "NA"])];
  assert.deepEqual(short.values, long.values.slice(0, -1));
});
