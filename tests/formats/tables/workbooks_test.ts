// LibreOffice saved ledger.*, office.xlsx and report.*, the last from openpyxl's uncomputed.xlsx. locked.xlsx has a password.
import assert from "node:assert/strict";
import { utils, write } from "@e965/xlsx";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate/browser";
import { sheetsOf } from "../../../src/formats/tables/mod.ts";
import { lookOf, numberField } from "../../../src/formats/tables/workbooks/number_formats.ts";
import { parseWhole } from "../../../src/formats/tables/workbooks/xml.ts";
import { pathOf, read, saved, sourceOf } from "./read.ts";

function edited(name, ...edits) {
  const parts = unzipSync(saved(name));
  for (const [part, from, to] of edits) {
    assert.match(strFromU8(parts[part]), from);
    parts[part] = strToU8(strFromU8(parts[part]).replace(from, to));
  }
  return { [name]: zipSync(parts) };
}

const book = (name, options?) => read({ [name]: saved(name) }, options);
const SHEET = "xl/worksheets/sheet1.xml";

Deno.test("a workbook gives what its sheets show", async () => {
  for (const name of ["ledger.xlsx", "ledger.xls"]) {
    assert.deepEqual((await sheetsOf(sourceOf([pathOf(name)]).files[0])).used, ["Trips", "Rates 2025"]);
    const { names, rows, noted } = await book(name, { sheet: "trips" });
    assert.deepEqual(names, ["who", "day", "start", "took", "zip", "fare", "twice", "paid"]);
    assert.deepEqual(rows, [
      ["Zoë & Bo", "2025-03-04", "09:00:00", "30:00:00", "02134", 1234.5, 2469, 1],
      ["茶 😀", "2024-02-29", "18:00:00", "12:00:00", "90210", 0.25, 0.5, 0],
    ]);
    assert.match(noted, /starts on row 3.*\n.*Left out as a total/);
  }
  const mac = await read(edited("ledger.xlsx", ["xl/workbook.xml", /date1904="false"/, 'date1904="true"']));
  assert.equal(mac.rows[0][1], "2029-03-05");
  await assert.rejects(book("ledger.xlsx", { sheet: "trps" }), { code: "not_found", hint: /Trips/ });

  const office = (sheet) => book("office.xlsx", { sheet });
  assert.equal((await office("Orders")).rowCount, 30);
  assert.deepEqual((await office("Targets")).names, ["Rep", "Q1 Target", "Q1 Actual", "Q2 Target", "Q2 Actual"]);
  assert.ok((await office("Regions")).rows.every(([region]) => region));
});

Deno.test("a sheet gives the same table saved as xlsx, xls, ods or csv", async () => {
  for (const name of ["report.xlsx", "report.xls", "report.ods", "report.csv"]) {
    const { columns, rows, doubted } = await book(name);
    const types = columns.slice(7).map(({ type, unit = "" }) => type + unit);
    assert.deepEqual([doubted, ...types], [
      "",
      "REAL$",
      "REAL€",
      "REAL$",
      "REAL%",
      "INTEGER",
      "REAL",
      "INTEGER",
      "REAL",
    ]);
    assert.deepEqual(rows.map((row) => row.slice(1, -1)), [
      [
        "Zoë, Jr",
        "2025-03-25",
        "09:05:00",
        "2025-03-25 00:00:00",
        "30:00:00",
        "02134",
        1200.5,
        1299,
        -2500,
        0.125,
        12000,
        5,
        1,
      ],
      ["Bo", "2025-04-03", "13:15:00", "2025-04-03 14:30:00", "02:00:00", "90210", 85, -59.25, 0, 1, 0, 7, 0],
      ["Cy", "2025-04-04", "00:00:00", "2025-04-04 01:00:00", "00:05:00", "00501", 10, 3, 310, 0.09, 4, 9, 1],
    ]);
    // The second is #DIV/0!, and its region is merged with the one above, which text cannot show.
    assert.deepEqual([rows[1][0], rows[1].at(-1)], [name.endsWith("csv") ? null : "East", null]);
  }
});

Deno.test("formulas that were never computed are in doubt, and a row of them that sums is a total", async () => {
  const zeros = [SHEET, /<v ?\/>|<v><\/v>/g, "<v>0</v>"];
  for (const { rows, doubted } of [await book("uncomputed.xlsx"), await read(edited("uncomputed.xlsx", zeros))]) {
    assert.deepEqual(rows.map((row) => row.at(-1)), ["=H4/L4", "=H5/L5", "=H6/L6"]);
    assert.match(doubted, /^it has formulas that were never computed[^\n]*$/);
  }
  // One value in the column shows that its writer computed them, so its zeros are true.
  const { rows } = await read(edited("uncomputed.xlsx", zeros, [SHEET, /(?<=L6<\/f><v>)0/, "2.5"]));
  assert.deepEqual(rows.map((row) => row.at(-1)), [0, 0, 2.5]);
});

Deno.test("a row that an ods sheet repeats is read each time, up to the limit", async () => {
  const repeating = (count) =>
    edited("report.ods", [
      "content.xml",
      /<table:table-row (?=[^>]*><[^>]*><text:p>West)/,
      `$&table:number-rows-repeated="${count}" `,
    ]);
  assert.equal((await read(repeating(3), { range: "3:8" })).rowCount, 5);
  await assert.rejects(read(repeating(1e9)), { code: "too_large" });
});

Deno.test("a cell's format tells quantities, times and codes apart", () => {
  const fields = [
    ["#,##0.00 USD", "1234.5", { value: 1234.5, unit: "USD" }],
    ["[$£-809]#,##0", "12", { value: 12, unit: "£" }],
    ["[$-409]#,##0_ ;[Red]-#,##0", "12", 12],
    ['0"%"', "12", 12],
    [9, "0.12", { value: 0.12, unit: "%" }],
    ["0.0 m", "12", { value: 12, unit: undefined }],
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
    assert.deepEqual(numberField(saved, look, false), shown, String(format));
  }
});

Deno.test("debits and credits that only a format tells apart are not added", async () => {
  const rows = ["Dr", "Cr"].map((side) => [side, { t: "n", v: 250, z: `""0.00" ${side}"` }]);
  const sheet = utils.aoa_to_sheet([["k", "n"], ...rows]);
  assert.match((await read({ "t.xlsx": write(utils.book_new(sheet), { type: "buffer" }) })).doubted, /Dr 250.*Cr 250/);
});

Deno.test("a column of midnights, as pandas writes days, holds days", async () => {
  const cells = (...days) => days.map((v) => ({ t: "n", v, z: "yyyy-mm-dd hh:mm:ss" }));
  const sheet = utils.aoa_to_sheet([["day", "at"], cells(45730, 45730), cells(45741, 45741.5)]);
  const { rows } = await read({ "t.xlsx": write(utils.book_new(sheet), { type: "buffer" }) });
  assert.deepEqual(rows, [["2025-03-14", "2025-03-14 00:00:00"], ["2025-03-25", "2025-03-25 12:00:00"]]);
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

Deno.test("an Excel 95 workbook is read in its own code page", async () => {
  const sheet = utils.aoa_to_sheet([["city", "n"], ["######", 1.5]]);
  const bytes = Buffer.from(write(utils.book_new(sheet), { type: "buffer", bookType: "biff5" }));
  bytes.writeUInt16LE(1251, bytes.indexOf("42000200e404", "hex") + 4);
  bytes.write("cceef1eae2e0", bytes.indexOf("######"), "hex");
  assert.deepEqual((await read({ "t.xls": bytes })).rows, [["Москва", 1.5]]);
});

Deno.test("a web page named .xls is text by the same rule as any other", async () => {
  const page = "<table><tr><td>city</td><td>n</td></tr><tr><td>Köln</td><td>2</td></tr></table>";
  const latin = { "t.xls": Buffer.from(page, "latin1") };
  await assert.rejects(read(latin), /encoding/);
  assert.deepEqual((await read(latin, { encoding: "windows-1252" })).rows, [["Köln", 2]]);
  assert.deepEqual((await read({ "t.xls": Buffer.from(`\ufeff${page}`, "utf16le") })).rows, [["Köln", 2]]);
});

Deno.test("a code keeps its zeros however its number is spelt", () => {
  for (const text of ["2134", "2134.0", "2.134E3"]) {
    assert.equal(numberField(text, lookOf(164, "00000"), false), "02134");
  }
});

Deno.test("spaces in a sheet do not split a group, and are otherwise kept", async () => {
  const sheet = utils.aoa_to_sheet([["region", "note"], ["North ", " a"], ["North", "b"]]);
  const { rows } = await read({ "t.xlsx": write(utils.book_new(sheet), { type: "buffer", bookType: "xlsx" }) });
  assert.deepEqual(rows, [["North", " a"], ["North", "b"]]);
});
