// One column each: what its values become, or why it is in doubt and what each fix makes of it.
import assert from "node:assert/strict";
import { csv, read } from "./read.ts";

async function column(values, { name = "v", delimiter = ",", ...options } = {}) {
  const lines = values.split("|").map((value, at) => `k${at}${delimiter}"${value}"`);
  const { rows, columns: [, column] } = await csv([`key${delimiter}${name}`, ...lines].join("\n"), options);
  return { ...column, values: rows.map(([, value]) => value) };
}

/** The fields, their values, and the column's type and unit. */
const READ = [
  ["$1,200.50|$85.00|-$3|$-4|($2)|$ (1.50)|$ -", [1200.5, 85, -3, -4, -2, -1.5, 0], "REAL $"],
  ["$1,200|$950", [1200, 950], "REAL $"],
  ["USD 12|$5|7.50", [12, 5, 7.5], "REAL USD"],
  ["1.299,00 €|-59,25 €|- €|5,- €", [1299, -59.25, 0, 5], "REAL €"],
  ["1.200 €|49 €", [1200, 49], "REAL €"],
  ["R$ 1.200,50|R$ 3,00", [1200.5, 3], "REAL R$"],
  ["CHF 1'200.50|CHF 5.–", [1200.5, 5], "REAL CHF"],
  ["1 200,50 kr|3 kr", [1200.5, 3], "REAL kr"],
  ["₹1,20,000|₹500", [120000, 500], "REAL ₹"],
  ["Rs.500|Rs. 1,200", [500, 1200], "REAL Rs."],
  ["1,200.50-|80.00|(5.00)", [-1200.5, 80, -5], "REAL"],
  ["9%|100%|(2.5%)|1.1%|0", [0.09, 1, -0.025, 0.011, 0], "REAL %"],
  ["€1,200|€15,000|EUR7", [1200, 15000, 7], "REAL €"],
  ["9.05 AM|13h15|24:00", ["09:05:00", "13:15:00", "24:00:00"], "TEXT"],
  ["\u200f1,200.50\u00a0\u200f₪|\u200e-3.00 ₪", [1200.5, -3], "REAL ₪"],
  ["S/ 1,200.50|S/ 3.00", [1200.5, 3], "REAL S/"],
  ["午前9:05|下午1:15|9:05p", ["09:05:00", "13:15:00", "21:05:00"], "TEXT"],
  ["25/01/2025 1:15 p. m.", ["2025-01-25 13:15:00"], "TEXT"],
  ["12,5 %|-3 %", [0.125, -0.03], "REAL %"],
  ["5.00|7.00", [5, 7], "REAL"],
  ["1,234|56|1,234,567", [1234, 56, 1234567], "INTEGER"],
  ["1,200|950", [1200, 950], "INTEGER"],
  ["1.234", [1.234], "REAL"],
  ["1.224.100.000", [1224100000], "INTEGER"],
  ["3.744363784790039062e-04|1.000000000000000056e-01", [0.0003744363784790039, 0.1], "REAL"],
  ["1.10|1.20|2.35", [1.1, 1.2, 2.35], "REAL"],
  ["3.5|3.10|4.99", [3.5, 3.1, 4.99], "REAL"],
  ["3.1|3.10|3.05", [3.1, 3.1, 3.05], "REAL"],
  ["1|#DIV/0!|#NAME?|#WERT!|Err:502|—|n/a|NaN", [1, ...Array(7).fill(null)], "INTEGER"],
  ["TRUE|false|N/A", [1, 0, null], "INTEGER"],
  ["WAHR|FALSCH", [1, 0], "INTEGER"],
  ["9:05 AM|12:30 pm|12 AM|13:15|-", ["09:05:00", "12:30:00", "00:00:00", "13:15:00", null], "TEXT"],
  ["1:02:03|26:00:10", ["01:02:03", "26:00:10"], "TEXT"],
  ["12/28/24|1/5/25|3/4/69|N/A", ["2024-12-28", "2025-01-05", "1969-03-04", null], "TEXT"],
  ["3/25/2025 12:05 AM|3/4/2025 1:30:15 pm", ["2025-03-25 00:05:00", "2025-03-04 13:30:15"], "TEXT"],
  ["miércoles, 15 de enero de 2025|1er août 2025|15-Okt-25", ["2025-01-15", "2025-08-01", "2025-10-15"], "TEXT"],
  ["2025-01-15T10:00:00|2025-01-15 11:00:00", ["2025-01-15 10:00:00", "2025-01-15 11:00:00"], "TEXT"],
];

/** Text that is in no doubt, and stays as typed. */
const PLAIN = [
  "02134|90210|unknown",
  "12345678901234567890|7",
  "+15551234567|192.168.100.200|2310009E13",
  "100% cotton|80% wool",
  "73301|02134-1234|60601|10001",
  "1984|Emma|Dracula",
  "1A|1B|2A|2B",
  "R101|R102",
  "CAD-12|CAD-13",
  "12 Elm Street|5 Oak Ave",
  "yes|no|true",
  "NA|null|NO",
  "09:05|13:15",
  "2025-01|2025-02",
  "2025-03-08T12:00:00-05:00|2025-03-10T12:00:00-04:00",
];

/** The fields, the reason, and the values after each fix but the one that leaves them text. */
const DOUBTED = [
  ["950|**|87", /"\*\*"/, [950, null, 87]],
  ["Pending|Pending|Pending|5", /"Pending"/, [null, null, null, 5]],
  ["TBC|?|see note|4|5", /"TBC"/, [null, null, null, 4, 5]],
  ["1.2M|950K|7", /"1.2M"/, [null, null, 7]],
  ["<5|12 kg|40", /"<5"/, [null, null, 40]],
  ["100.00 CR|20.00 DR", /CR/, [null, null]],
  ["$120|€95|$40|3", /mixes currencies.*€95/, [120, null, 40, 3]],
  ["$5/mo|$10-$20|3 Days", /\$5/, [null, null, null]],
  ["$3.450|$3", /decimals or thousands/, [3450, 3], [3.45, 3]],
  ["12%|15", /mixes units/, [0.12, null]],
  ["1,5|2.5|3.5", /mixes decimal marks/, [null, 2.5, 3.5]],
  ["1,234|5,678", /"1,234"/, [1234, 5678], [1.234, 5.678]],
  ["1,799 €|1,859 €", /"1,799 €"/, [1799, 1859], [1.799, 1.859]],
  ["3.4.25|28.2.25", /whole date/, ["2025-04-03", "2025-02-28"]],
  ["5-Jan|28-Dec", /whole date/, [null, null]],
  ["1.200|600", /"1.200"/, [1200, 600], [1.2, 600]],
  ["1,234|x|5,678", /"x"/, [1234, null, 5678], [1.234, null, 5.678]],
  ["$5|$1,200.50|007", /codes/, [5, 1200.5, 7]],
  ["9007199254740993|0.5", /lose digits/, [9007199254740993n, 0.5]],
  ["3.9|3.10|3.1", /version/, [3.9, 3.1, 3.1]],
  ["1.2|1.10|2.0", /version/, [1.2, 1.1, 2]],
  ["555 123 456|555 987 654", /code/, [555123456, 555987654]],
  ["=A1*2|=A2*2|4", /formulas/, [null, null, 4]],
  ["03/04/2025", /day or the month/, ["2025-04-03"], ["2025-03-04"]],
  ["25/01/15|25/01/16|25/02/03", /year or the day/, ["2025-01-15", "2025-01-16", "2025-02-03"], [
    "2015-01-25",
    "2016-01-25",
    "2003-02-25",
  ]],
  ["1/15/55|3/4/85", /century/, ["2055-01-15", "1985-03-04"]],
  ["13/04/2025|04/13/2025", /day first/, ["2025-04-13", null]],
  ["2025-01-15|TBD|45741", /"TBD"/, ["2025-01-15", null, "2025-03-25"]],
  ["03/04/2025|soon|05/06/2025", /"soon"/, ["2025-04-03", null, "2025-06-05"], ["2025-03-04", null, "2025-05-06"]],
  ["Jan 2025|Feb-25", /whole date/, ["2025-01-01", "2025-02-01"]],
  ["Jan 15, 2025 1:05 PM PST", /zone/, ["2025-01-15 13:05:00"]],
  ["9:05 AM|TBD|1:00 PM", /"TBD"/, ["09:05:00", null, "13:00:00"]],
  ["2025-01-15T10:00:00+01:00|2025-01-15T09:30:00Z", /offsets/, ["2025-01-15 09:00:00", "2025-01-15 09:30:00"]],
];

for (const [fields, expected, kind] of READ) {
  Deno.test(`${fields} is read as people mean it`, async () => {
    const { values, type, unit = "", doubt } = await column(fields);
    assert.deepEqual([values, `${type} ${unit}`.trim(), doubt], [expected, kind, undefined]);
  });
}

for (const fields of PLAIN) {
  Deno.test(`${fields} is plain text`, async () => {
    const { type, values, doubt } = await column(fields);
    assert.deepEqual([type, values, doubt], ["TEXT", fields.split("|"), undefined]);
  });
}

for (const [fields, reason, ...outcomes] of DOUBTED) {
  Deno.test(`${fields} is in doubt, and one retry settles it`, async () => {
    const { values, doubt } = await column(fields), typed = fields.split("|");
    assert.deepEqual(values, typed);
    assert.match(doubt.reason, reason);
    for (const [at, { options }] of doubt.fixes.entries()) {
      const settled = await column(fields, options);
      assert.deepEqual([settled.values, settled.doubt], [outcomes[at] ?? typed, undefined]);
    }
  });
}

Deno.test("a column's name, its separator and its neighbours are evidence too", async () => {
  const kindOf = async (fields, name) => {
    const { type, doubt } = await column(fields, { name });
    return doubt ? "doubt" : type;
  };
  for (
    const [fields, name, kind] of [
      ["3.9|3.10", "Version", "TEXT"],
      ["22.04|22.10", "osVersion", "TEXT"],
      ["1.10|2.25", "Version No.", "TEXT"],
      ["3.90|3.10", "conversion", "REAL"],
      ["3.90|3.10", "build time", "REAL"],
      ["3.1|3.10", "price", "REAL"],
      ["1984|300|Emma", "title", "TEXT"],
      ["73301|K1A 0B1|60601", "zip", "TEXT"],
      ["7|120|C3", "order_id", "doubt"],
      ["120|350|see note", "paid", "doubt"],
      ["Q 1,200.50|Q 3.00", "Price (local)", "doubt"],
      ["CC-10|CC-20", "cost centre", "TEXT"],
    ]
  ) assert.equal(await kindOf(fields, name), kind, `${name}: ${fields}`);
  const late = await csv(`k,version\n${"a,22.04\n".repeat(50_000)}b,22.10\n`);
  assert.deepEqual(late.rows.at(-1), ["b", "22.10"]);
  const { doubt } = await column("45741|45742", { name: "order_date" });
  assert.deepEqual((await column("45741", { name: "order_date", ...doubt.fixes[0].options })).values, ["2025-03-25"]);
  assert.match((await column("3:45|12:01", { name: "Duration" })).doubt.reason, /may not be hours/);
  assert.match((await column("1.234", { delimiter: ";" })).doubt.reason, /decimals or thousands/);
  assert.deepEqual((await csv("m;n\n2,5;1.234\n")).rows, [[2.5, 1234]]);
  assert.match((await read({ "us.csv": "k,n\na,1.5\n", "de.csv": "k;n\nb;1.000\n" })).doubted, /decimals or thousands/);
});

Deno.test("types settles any doubt, guesses no mark, order or century, and counts what it makes NULL", async () => {
  assert.deepEqual((await column("$5|TRUE", { types: { V: "text" } })).values, ["$5", "TRUE"]);
  for (
    const [fields, type, expected, note] of [
      ["1,234|5,678|12", "number", [null, null, 12], /2 values, such as "1,234".*decimal/],
      ["03/04/2025|05/05/2025", "date", [null, "2025-05-05"], /1 value, "03.04.2025".*dateOrder/],
      ["1/15/55|3/4/85", "date", [null, "1985-03-04"], /1 value, "1.15.55".*dateOrder/],
      ["x|N/A|x|4", "number", [null, null, null, 4], /2 values, such as "x"$/],
    ]
  ) {
    const lines = fields.split("|").map((field, at) => `k${at},"${field}"`);
    const { rows, doubts, noted } = await csv(["k,v", ...lines].join("\n"), { types: { v: type } });
    assert.deepEqual([rows.map(([, value]) => value), doubts], [expected, []]);
    assert.match(noted, note);
  }
});

Deno.test("quotes make no text of figures in the files of other programs", async () => {
  const files = [
    '\ufeffk,n\r\na,"$1,200"\r\nb,"$3,400"\r\n',
    '\ufeff"k","n"\r\n"a","1200"\r\n"b","3400"\r\n',
    '\ufeffk,n\r\n"a","1200"\r\n"b","3400"\r\n',
    'k,n\r\na,"1200"\r\nb,"3400"\r\n',
  ];
  for (const text of files) assert.deepEqual((await csv(text)).rows, [["a", 1200], ["b", 3400]], text);
});
