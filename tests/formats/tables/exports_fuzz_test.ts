// A generated table, written in any format and any locale's style, gives its own figures or is in doubt.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { utils, write } from "@e965/xlsx";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { RowSplitter } from "../../../src/formats/tables/read/csv_splitter.ts";
import { fuzzing } from "../../support/fuzz.ts";
import { read } from "./read.ts";

const NAMES = ["item", "day", "amount", "share", "count"];
/** Each locale's currency, separator and word for a total. */
const LOCALES = {
  "en-US": ["USD", ",", "Total"],
  "en-GB": ["GBP", ",", "Grand Total"],
  "en-IN": ["INR", ",", "TOTAL:"],
  "de-DE": ["EUR", ";", "Summe"],
  "de-CH": ["CHF", ";", "Gesamtbetrag"],
  "fr-FR": ["EUR", ";", "Total général"],
  "es-ES": ["EUR", ";", "Suma"],
  "it-IT": ["EUR", ";", "Totale"],
  "nl-NL": ["EUR", ";", "Totaal"],
  "pt-BR": ["BRL", ";", "Total geral"],
  "sv-SE": ["SEK", ";", "Summa"],
  "pl-PL": ["PLN", ";", "Razem"],
  "ru-RU": ["RUB", ";", "Итого"],
  "tr-TR": ["TRY", ";", "Toplam"],
  "ja-JP": ["USD", ",", "合計"],
  "zh-CN": ["CNY", ",", "合计"],
};

const day = fc.date({ min: new Date("1990-01-01"), max: new Date("2045-01-01"), noInvalidDate: true });
const size = fc.oneof(fc.integer({ min: -999, max: 9999 }), fc.integer({ min: -9e7, max: 9e7 }));
const records = fc.array(fc.tuple(day, size, fc.nat(1000), size), { minLength: 2, maxLength: 12 })
  .map((rows) =>
    rows.map((
      [day, cents, share, count],
      at,
    ) => [`item ${at}`, day.toJSON().slice(0, 10), cents / 100, share / 1000, count])
  );
const style = fc.record({
  locale: fc.constantFrom(...Object.keys(LOCALES)),
  amount: fc.constantFrom({}, { style: "currency" }, { style: "currency", currencySign: "accounting" }, {
    style: "currency",
    currencyDisplay: "code",
  }),
  dateStyle: fc.constantFrom("short", "medium", "long"),
  useGrouping: fc.boolean(),
  hasTitle: fc.boolean(),
  hasTotal: fc.boolean(),
});

function spell(rows, { locale, amount, dateStyle, useGrouping }) {
  const number = (value, options?) =>
    value.toLocaleString(locale, { useGrouping, currency: LOCALES[locale][0], ...options });
  return rows.map(([item, day, value, share, count]) => [
    item,
    day && new Date(day).toLocaleDateString(locale, { dateStyle, timeZone: "UTC" }),
    number(value, { minimumFractionDigits: 2, ...amount }),
    share === null ? null : number(share, { style: "percent", maximumFractionDigits: 1 }),
    number(count),
  ]);
}

/** The rows of a sheet, as typed or as numbers. */
function laidOut(rows, style, isSpelt) {
  const sum = (at) => Math.round(rows.reduce((sum, row) => sum + row[at], 0) * 100) / 100;
  const body = [...rows, ...style.hasTotal ? [[LOCALES[style.locale][2], null, sum(2), null, sum(4)]] : []];
  return [...style.hasTitle ? [["Sales"], []] : [], NAMES, ...isSpelt ? spell(body, style) : body];
}

function delimited(rows, style, mark = LOCALES[style.locale][1]) {
  return laidOut(rows, style, true).map((row) =>
    `${row.map((text) => text?.includes(mark) ? `"${text}"` : text).join(mark)}\r\n`
  ).join("");
}

function workbook(bookType, isSpelt) {
  return (rows, style) => {
    const book = utils.book_new(utils.aoa_to_sheet(laidOut(rows, style, isSpelt)), "Sheet");
    return new Uint8Array(write(book, { bookType, type: "array" }));
  };
}

const objects = (rows) => rows.map((row) => Object.fromEntries(NAMES.map((name, at) => [name, row[at]])));
const WRITERS = {
  "t.csv": delimited,
  "t.tsv": (rows, style) => delimited(rows, style, "\t"),
  "t.txt": (rows, style) => Buffer.from(`\ufeff${delimited(rows, style, "\t")}`, "utf16le"),
  "t.csv.gz": (rows, style) => gzipSync(delimited(rows, style)),
  "t.json": (rows, style) => JSON.stringify(objects(spell(rows, style))),
  "t.jsonl": (rows) => objects(rows).map((row) => JSON.stringify(row)).join("\n"),
  "typed.xlsx": workbook("xlsx", false),
  "spelt.xlsx": workbook("xlsx", true),
  "t.xls": workbook("xls", false),
  "t.ods": workbook("ods", false),
  "t.parquet": (rows) => {
    const columnData = NAMES.map((name, at) => ({ name, data: rows.map((row) => row[at]) }));
    return new Uint8Array(parquetWriteBuffer({ columnData }));
  },
};

for (const [file, writer] of Object.entries(WRITERS)) {
  Deno.test(`${file} gives the table's own values or a doubt, and never another figure`, async () => {
    let columnsRead = 0, columnsWritten = 0;
    const property = fc.asyncProperty(records, style, async (records, style) => {
      const { names, columns, rows, rowDoubts } = await read({ [file]: writer(records, style) });
      assert.deepEqual(names, NAMES);
      columnsWritten += NAMES.length;
      if (rowDoubts.length) return;
      columns.forEach(({ doubt }, at) => {
        if (doubt) return;
        columnsRead++;
        // Zero has no sign in a sum.
        assert.deepEqual(rows.map((row) => row[at] || 0), records.map((row) => row[at] || 0));
      });
    });
    await fc.assert(property, fuzzing(40));
    // Doubting everything would pass the check above.
    assert.ok(columnsRead > columnsWritten * 0.8, `${columnsRead} of ${columnsWritten} columns were read`);
  });
}

Deno.test("rows are the same wherever the text is cut, and whatever ends its lines", () => {
  const field = fc.string({ unit: fc.constantFrom(..."ab ,;\t\"'\r\n\0\\顾😀"), minLength: 1, maxLength: 8 });
  const rows = fc.array(fc.tuple(fc.array(field, { minLength: 1 }), fc.constantFrom("\n", "\r\n", "\r", " \n")));
  fc.assert(
    fc.property(rows, (rows) => {
      const quote = (text) => /^[ab]+$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
      const text = rows.map(([fields, end]) => fields.map(quote).join(", ") + end).join("");
      const splitter = new RowSplitter(",");
      const split = text.split(/(?<=\n|\r(?!\n))/).flatMap((line) => splitter.split(Buffer.from(line)).rows());
      assert.deepEqual(split.map(({ fields }) => fields), rows.map(([fields]) => fields));
      assert.equal(splitter.held.length, 0);
    }),
    fuzzing(200),
  );
});
