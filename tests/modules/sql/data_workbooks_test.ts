// LibreOffice saved ledger.xlsx, ledger.xls and office.xlsx. locked.xlsx is an empty workbook with a password.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate/browser";
import { lookOf, numberField } from "../../../src/formats/tables/xlsx/number_formats.ts";
import { parseWhole } from "../../../src/formats/tables/xlsx/xml.ts";
import { start } from "../../support/holdall.ts";

const saved = (name) => Deno.readFileSync(new URL(`workbooks/${name}`, import.meta.url));
const LEDGER = saved("ledger.xlsx");

function edited(part, from, to) {
  const parts = unzipSync(LEDGER);
  assert.match(strFromU8(parts[part]), from);
  return zipSync({ ...parts, [part]: strToU8(strFromU8(parts[part]).replace(from, to)) });
}

/** The ledger, with another unpacked size stated for its first sheet. */
function stating(size) {
  const bytes = Buffer.from(LEDGER);
  bytes.writeUInt32LE(size, bytes.lastIndexOf("xl/worksheets/sheet1.xml") - 22);
  return bytes;
}

Deno.test("a workbook gives what its cells show", async () => {
  const files = {
    "ledger.xlsx": LEDGER,
    "office.xlsx": saved("office.xlsx"),
    "mac.xlsx": edited("xl/workbook.xml", /date1904="false"/, 'date1904="true"'),
    "unsaved.xlsx": edited("xl/worksheets/sheet1.xml", /<v>2469<\/v>/, ""),
  };
  await using server = await start({ files });
  const { tables } = await server.value("sqlite_list_tables", { dbPath: "ledger.xlsx" });
  assert.deepEqual(tables, ["ledger_Rates 2025", "ledger_Trips"]);
  const trips = (path) =>
    server.value("sqlite_query", {
      dbPath: ":memory:",
      files: [{ path, sheet: "trips", as: "t" }],
      sql: "SELECT * FROM t",
    });

  const { columns, rows, notes } = await trips("ledger.xlsx");
  assert.deepEqual(columns, ["who", "day", "start", "took", "zip", "fare", "twice", "paid"]);
  assert.deepEqual(rows, [
    ["Zoë & Bo", "2025-03-04", "09:00:00", "30:00:00", "02134", 1234.5, 2469, 1],
    ["茶 😀", "2024-02-29", "18:00:00", "12:00:00", "90210", 0.25, 0.5, 0],
  ]);
  assert.match(notes.join(), /starts on row 3.*last row.*left out/);
  assert.equal((await trips("mac.xlsx")).rows[0][1], "2029-03-05");
  assert.match((await trips("unsaved.xlsx")).notes.join(), /H4 have no saved value/);

  const office = (sql) => server.value("sqlite_query", { dbPath: "office.xlsx", sql });
  const orders = await office("SELECT count(*), round(sum(Amount), 3), count(date(Date)) FROM office_Orders");
  assert.deepEqual(orders.rows, [[30, 6264.729, 30]]);
  assert.match(orders.notes[0], /"sheet": "Orders", "as": "office_Orders", "headerRow": 1/);
  const targets = await office("SELECT * FROM office_Targets");
  assert.deepEqual(targets.columns, ["Rep", "Q1 Target", "Q1 Actual", "Q2 Target", "Q2 Actual"]);
  const budgets = await office("SELECT Region, sum(Budget) FROM office_Regions WHERE Country NOTNULL GROUP BY 1");
  assert.deepEqual(budgets.rows, [["Americas", 1000], ["Europe", 400]]);
});

Deno.test("a cell's format tells quantities, times and codes apart", () => {
  const fields = [
    ["#,##0.00 USD", "1234.5", 1234.5],
    ["0.0 m", "12", 12],
    ["0 days", "12", 12],
    ["mm:ss.00", "0.00125", "00:01:48"],
    ["yyyy-mm-dd hh:00", "45741.5", "2025-03-25 12:00:00"],
    ["[=0]0.0;yyyy-mm-dd", "45741", "2025-03-25"],
    // Built in: a time in Chinese workbooks, and a date in Japanese ones.
    [55, "0.5625", "13:30:00"],
    [55, "45741", "2025-03-25"],
    ["00000;@", "2134", "02134"],
    ["00000", "1234567", "1234567"],
    ["00000\\-0000", "21340001", "02134-0001"],
    ["000\\-00\\-0000", "12345678901", "12345-67-8901"],
  ];
  for (const [format, saved, shown] of fields) {
    const look = typeof format === "number" ? lookOf(format) : lookOf(164, format);
    assert.equal(numberField(saved, look, false), shown, String(format));
  }
});

Deno.test("a part reads the same wherever its pieces end", async () => {
  const bytes = strToU8(`<r><f code="[>=100]0" name='a>é'/><t>x&amp;y<![CDATA[<z>]]></t><!-- < --></r>`);
  for (let at = 0; at < bytes.length; at++) {
    const zip = { read: () => [bytes.subarray(0, at), bytes.subarray(at)], damaged: Error };
    const found = [];
    await parseWhole(zip, "part", {
      open: (_, attributes) => found.push(...Object.values(attributes())),
      text: (text) => found.push(text),
    });
    assert.equal(found.join(""), "[>=100]0a>éx&amp;y<z>", `cut at ${at}`);
  }
});

Deno.test("a row or a JSON value that would take too much memory is refused", async () => {
  const files = { "a.csv": `a\n${",".repeat(9 << 20)}\n`, "a.json": `{"a": [${"{},".repeat(600_000)}1]}` };
  await using server = await start({ files });
  for (const dbPath in files) {
    assert.equal((await server.failure("sqlite_query", { dbPath, sql: "SELECT * FROM a" })).code, "too_large");
  }
});

Deno.test("a file that cannot be read says what it is", async () => {
  const refused = {
    "old.xls": [saved("ledger.xls"), "unsupported", /97-2003/],
    "renamed.xlsx": [saved("ledger.xls"), "unsupported", /97-2003 workbook \(.xls\)$/],
    "locked.xlsx": [saved("locked.xlsx"), "unsupported", /encrypted with a password/],
    "text.xlsx": ["a,b\n", "invalid_input", /not a zip/],
    "cut.xlsx": [LEDGER.subarray(0, 3000), "invalid_input", /cut short/],
    "huge.xlsx": [stating(2 ** 31), "too_large", /unpacks to more/],
    "lying.xlsx": [stating(100), "invalid_input", /past the size/],
    "huge.csv": ["a\n", "too_large", /1 GB/],
  };
  await using server = await start({ files: Object.fromEntries(Object.entries(refused).map(([k, [v]]) => [k, v])) });
  Deno.truncateSync(join(server.root, "huge.csv"), 2 ** 30 + 1);
  for (const [dbPath, [, code, cause]] of Object.entries(refused)) {
    const failure = await server.failure("sqlite_open", { path: dbPath });
    assert.equal(failure.code, code, dbPath);
    assert.match(failure.message, cause);
  }
});
