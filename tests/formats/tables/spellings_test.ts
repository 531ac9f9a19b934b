// One table, saved as people save it. Each spelling gives the clean result, with nothing in doubt.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { read } from "./read.ts";

const COLUMNS = ["name", "day", "amount"];
const ROWS = [["Ash", "2025-03-25", 1234.5], ["Bo, Jr", "2025-04-03", -0.75], ["Zoë", "2025-12-01", 9]];
const CLEAN = 'name,day,amount\nAsh,2025-03-25,1234.5\n"Bo, Jr",2025-04-03,-0.75\nZoë,2025-12-01,9\n';
const respell = (days, amounts, mark = ";") =>
  [COLUMNS, ...ROWS.map(([name], at) => [name, days?.[at] ?? ROWS[at][1], amounts?.[at] ?? ROWS[at][2]])]
    .map((row) => row.join(mark)).join("\n");
const objects = ROWS.map((row) => Object.fromEntries(COLUMNS.map((name, at) => [name, row[at]])));
const byColumn = (shape) =>
  JSON.stringify(Object.fromEntries(COLUMNS.map((name, at) => [name, shape(ROWS.map((row) => row[at]))])));

const SAME = {
  "bom.csv": `\ufeff${CLEAN}`,
  "crlf.csv": CLEAN.replaceAll("\n", "\r\n"),
  "cr.csv": CLEAN.replaceAll("\n", "\r"),
  "mixed.csv": CLEAN.replace("\n", "\r\n"),
  "UPPER.CSV": CLEAN,
  "pipes.csv": respell(null, null, "|"),
  "tabs.csv": respell(null, null, "\t"),
  "commas.tsv": CLEAN,
  "padded.csv": CLEAN.replace(/,(?! )/g, " , ").replace('"Bo', ' "Bo'),
  "sep.csv": `sep=;\n${respell()}`,
  "fenced.csv": "```csv\n" + CLEAN + "```\n",
  "blank.csv": `\n\n${CLEAN.replace("Zoë", "  \n,,\nZoë")},,\n`,
  "trailing.csv": CLEAN.replaceAll("\n", ",\n"),
  "title.csv": `Sales, spring\nPrinted on Friday\n${CLEAN}`,
  "padded_title.csv": `Sales;;\n;;\n${respell()}`,
  "details.csv": `Account,Main\nExported,2025-12-31\nCurrency,EUR\nOwner,Cy\nPages,1\n\n${CLEAN}`,
  "comments.csv": `# made by a script, on Friday\n${CLEAN}`,
  "units.csv": CLEAN.replace("\n", "\n,-,EUR\n"),
  "qualtrics.csv": CLEAN.replace(
    "\n",
    `\nWho?,"When,\nroughly?",Cost\n${COLUMNS.map((id) => `"{""ImportId"":""${id}""}"`)}\n`,
  ),
  "margins.csv": `${CLEAN}All,,1242.75\n`,
  "total.csv": `${CLEAN}Total,,1242.75\n`,
  "bare_total.csv": `${CLEAN},,1242.75\n`,
  "total_and_remarks.csv": `${CLEAN}Total,,1242.75\nAverage,,414.25\n\nAsk Cy before editing,,\n`,
  "footnote.csv": `${CLEAN}\nSource: the ledger,,\n`,
  "german.csv": respell(["25.03.2025", "03.04.2025", "1.12.2025"], ["1.234,50", "-0,75", "9"]),
  "french.csv": respell(["25/03/2025", "03/04/2025", "01/12/2025"], ["1\u202f234,5", "−0,75", "9,00"]),
  "american.csv": respell(["3/25/2025", "4/3/2025", "12/1/2025"], ["1,234.50", "(0.75)", "+9"]),
  "swiss.csv": respell(["25 Mar 2025", "April 3, 2025", "1-DEC-2025"], ["1'234.5", "0.75-", "9e0"]),
  "eastern.csv": respell(["2025/3/25", "2025年4月3日", "2025.12.01"], ["１２３４．５", "-.75", "9"]),
  "dollars.csv": respell(["25-Mar-25", "3-Apr-25", "1-Dec-25"], [" $1,234.50 ", " $(0.75)", "USD 9"]) +
    "\nTotal;;$1,242.75",
  "euros.csv": respell(["25. März 2025", "3 avr. 2025", "1. Dez. 25"], ["1.234,50 €", "-0,75 €", "9,- €"]) +
    "\nGesamtbetrag;;1.242,75 €",
  "yuan.csv": respell(["2025년 3월 25일", "2025. 4. 3.", "2025/12/1"], ["￥1,234.50", "-¥0.75", "¥9"]) +
    "\n合　计;;¥1,242.75",
  "pairs.csv": `From:,Acme,To:,Borel\n\n${CLEAN}`,
  "joined.csv": CLEAN.replace("Zoë", "\ufeffName, Day,AMOUNT\nZoë"),
  "pages.csv": `Sales in March\nPage 1\n${
    CLEAN.replace("Zoë", "Total,,1233.75\nSales in April\nPage 2\nname,day,amount\nZoë")
  }(3 rows)\n`,
  "total_first.csv": CLEAN.replace("Ash", "Total,,1242.75\nAsh"),
  "subtotals.csv": `${CLEAN.replace("Zoë", "Subtotal,,1233.75\nZoë")}Subtotal,,9\nGrand total,,1242.75\n`,
  "section.csv": respell(null, null, "§").replace(/^/, "sep=§\n"),
  "tabs.txt": respell(null, null, "\t"),
  "utf16.csv": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
  "utf16be.json": Buffer.from(`\ufeff${JSON.stringify(objects)}`, "utf16le").swap16(),
  "two_members.csv.gz": Buffer.concat([gzipSync(CLEAN.slice(0, 30)), gzipSync(CLEAN.slice(30))]),
  "packed.jsonl.gz": gzipSync(objects.map((one) => JSON.stringify(one)).join("\n")),
  "tabs.xls": respell(null, null, "\t"),
  "page.xls": `\ufeff<html><table>${
    [COLUMNS, ...ROWS].map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`).join("")
  }</table></html>`,
  "array.json": `\ufeff${JSON.stringify(objects, null, 2).replaceAll("\n", "\r\n")}`,
  "wrapped.json": JSON.stringify({ count: 3, data: objects }),
  "nested.json": JSON.stringify({ ok: true, result: { items: objects } }),
  "arrays.json": JSON.stringify([COLUMNS, ...ROWS]),
  "arrays.jsonl": [COLUMNS, ...ROWS].map((one) => JSON.stringify(one)).join("\n"),
  "sheets.json": JSON.stringify({ range: "A1:C4", values: [COLUMNS, ...ROWS] }),
  "split.json": JSON.stringify({ columns: COLUMNS, index: [0, 1, 2], data: ROWS }),
  "pandas.json": byColumn((values) => ({ ...values })),
  "lists.json": byColumn((values) => values),
  "lines.json": objects.map((one) => JSON.stringify(one)).join("\n"),
  "array.jsonl": JSON.stringify(objects),
  "blank.ndjson": objects.map((one) => JSON.stringify(one)).join("\r\n \r\n"),
};

for (const [file, content] of Object.entries(SAME)) {
  Deno.test(`${file} gives the clean table`, async () => {
    const { names, rows, doubted } = await read({ [file]: content });
    assert.deepEqual({ names, rows, doubted }, { names: COLUMNS, rows: ROWS, doubted: "" });
  });
}
