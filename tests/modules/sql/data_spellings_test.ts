// One table, saved as people save it. Each spelling gives the clean result, or says what is in doubt.
import assert from "node:assert/strict";
import { lay, start } from "../../support/holdall.ts";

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

/** Text, the rows that it gives, and what a note must say. */
const JUDGED = {
  "lone_decimals.csv": ["price\n1,5\n2,25\n", [[1.5], [2.25]]],
  "lone_text.csv": ["note\nplain\na; b\nother\n", [["plain"], ["a; b"], ["other"]]],
  "corner.csv": [",name\nx,Ash\ny,Bo\n", [["x", "Ash"], ["y", "Bo"]]],
  "years.csv": ["Output\nland,2020,2021\nPeru,1.5,2\nChad,3,4\n", [["Peru", 1.5, 2], ["Chad", 3, 4]], /headerRow/],
  "pairs.csv": ["Exported,2025-01-31\n\nk,v\na,1\nb,2\n", [["a", 1], ["b", 2]], /headerRow/],
  "headless.csv": ["1,2.5\n2,3.5\n", [[1, 2.5], [2, 3.5]], /no header/],
  "maybe_headless.csv": ["1,Ash\n2,Bo\n", [[2, "Bo"]], /"headerRow": 0/],
  "stray.tsv": ['who\tn\n"Big Al" Smith\t1\n', [['"Big Al" Smith', 1]]],
  "quoted_spaces.csv": ['a,b\n" x\r\ny ",1\r\n', [[" x\r\ny ", 1]], /trim/],
  "short.csv": ['a,b\n"x\ny",1\nz\n', [["x\ny", 1], ["z", null]], /Line 4/],
  "firm.csv": ["firm,n\nBP,1\nShell,2\nTotal,7\n", [["BP", 1], ["Shell", 2], ["Total", 7]], /was kept/],
  "firm_by_chance.csv": ["firm,n\nBP,1\nShell,2\nTotal,3\n", [["BP", 1], ["Shell", 2]], /"keepFooter": true/],
  "film.csv": [
    "title,year,oscars\nAlien,1979,1\nUp,2009,0\nTotal Recall,1990,1\n",
    [["Alien", 1979, 1], ["Up", 2009, 0], ["Total Recall", 1990, 1]],
    /was kept/,
  ],
  "fees.csv": ["k,amount,fee\na,10,10\nb,25,10\n,7,20\n", [["a", 10, 10], ["b", 25, 10], [null, 7, 20]], /was kept/],
  "sensor.csv": ["k,heat,on\na,21,1\nb,22,0\n,21.5,1\n", [["a", 21, 1], ["b", 22, 0], [null, 21.5, 1]], /was kept/],
  "small_sum.csv": ["k,n\na,1\nb,1\n,2\n", [["a", 1], ["b", 1], [null, 2]], /was kept/],
  "total_rate.csv": ["k,n,rate\na,10,0.5\nb,30,0.1\nTotal,40,0.2\n", [["a", 10, 0.5], ["b", 30, 0.1]], /left out/],
  "total_mean.csv": ["k,n,age\na,10,20\nb,30,25\n,40,22.5\n", [["a", 10, 20], ["b", 30, 25]], /left out/],
  "total_of_one.csv": ["k,n\na,5\nb,0\nTotal,5\n", [["a", 5], ["b", 0]], /left out/],
  "total_denied.csv": ["k,m,n\na,1,5\nb,2,6\nTotal,3,90\n", [["a", 1, 5], ["b", 2, 6], ["Total", 3, 90]], /was kept/],
  "mean_margins.csv": ["r,v\nN,3\nS,7\nAll,5\n", [["N", 3], ["S", 7], ["All", 5]], /"All" was kept/],
  "inches.tsv": ['t\ty\n"Heroes\t1\nLow\t2\n12"\t3\n', [["Heroes\t1\nLow\t2\n12", 3]], /lines 2 to 4.*"quotes": false/],
  "inches.csv": ['t,y\r\n"Heroes,1\r\n12",3\r\n', [["Heroes,1\r\n12", 3]], /"quotes": false/],
  "address.csv": ['k,to\n1,"Elm St, 4\nRome"\n', [[1, "Elm St, 4\nRome"]]],
  "questions.csv": ["id,Q1\nWho,Age\n1,34\n2,9\n", [["Who", "Age"], ["1", "34"], ["2", "9"]], /"dataRow": 3/],
  "versions.csv": ["python\n3.9\n3.10\n3.1\n", [["3.9"], ["3.10"], ["3.1"]], /"decimal"/],
  "named_versions.csv": ["Version\n3.9\n3.10\n", [["3.9"], ["3.10"]], /version/],
  "prices.csv": ["price\n3.9\n3.10\n", [[3.9], [3.1]]],
  "typed_prices.csv": ["price\n3.1\n3.10\n3.05\n", [[3.1], [3.1], [3.05]]],
  "unnamed.csv": ["name,,city\nAnn,x,Rome\nBob,y,Oslo\n", [["Ann", "x", "Rome"], ["Bob", "y", "Oslo"]]],
  "wide_title.csv": ["Sales,,Draft\nk,m,n\na,1,2\n", [["a", 1, 2]], /skipped/],
  "subtotal.csv": ["k,n\na,1\nSubtotal,1\nb,2\n", [["a", 1], ["Subtotal", 1], ["b", 2]], /was kept/],
  "subtotals.csv": [
    "k,n\na,1\nEU total,1\nTotal,1\n",
    [["a", 1], ["EU total", 1], ["Total", 1]],
    /"EU total", "Total"/,
  ],
  "after_subtotal.csv": ["k,n\na,1\nb,2\nTotal,3\nc,4\n", [["a", 1], ["b", 2], ["Total", 3], ["c", 4]], /was kept/],
  "groups.csv": [
    ",Q1,,Q2,\nwho,plan,sold,plan,sold\na,1,2,3,4\nb,5,6,7,8\n",
    [["a", 1, 2, 3, 4], ["b", 5, 6, 7, 8]],
    /joins/,
  ],
  "no_groups.csv": ["k,m,,note\na,tbd,tbd,\nb,1,2,x\n", [["a", "tbd", "tbd", null], ["b", "1", "2", "x"]], /is text/],
  "gap.csv": ["k,n\na,1\nb,2\n,4\n", [["a", 1], ["b", 2], [null, 4]]],
  "points.csv": ["k,n\na,1.234\n", [["a", 1.234]]],
  "either_point.csv": ["k;n\na;1.234\n", [["a", "1.234"]], /"decimal"/],
  "either_comma.csv": ['k,n\na,"1,234"\n', [["a", "1,234"]], /"decimal"/],
  "neighbour.csv": ["m;n\n2,5;1.234\n", [[2.5, 1234]], /thousands/],
  "both_marks.csv": ["k;n\na;1,5\nb;2.5\n", [["a", "1,5"], ["b", "2.5"]], /mixes/],
  "codes.csv": ["a,b,c\n+15551234567,192.168.100.200,2310009E13\n", [[
    "+15551234567",
    "192.168.100.200",
    "2310009E13",
  ]]],
  "billions.csv": ["k;n\na;1.224.100.000\n", [["a", 1224100000]]],
  "wide.csv": ["n\n9007199254740993\n0.5\n", [["9007199254740993"], ["0.5"]], /lose digits/],
  "money.csv": ["n\n$5\n$10\n", [["$5"], ["$10"]], /units/],
  "either_day.csv": ["d\n03/04/2025\n", [["03/04/2025"]], /"dateOrder"/],
  "both_orders.csv": ["d\n13/04/2025\n04/13/2025\n", [["13/04/2025"], ["04/13/2025"]], /day first/],
  "century.csv": ["d\n25/03/25\n", [["25/03/25"]], /century/],
  "times.csv": ["d\n3/25/2025 12:05 AM\n3/4/2025 1:30:15 pm\n", [["2025-03-25 00:05:00"], ["2025-03-04 13:30:15"]]],
  "quoted.json": ['[{"n": "12"}]', [["12"]], /quotes/],
  "digits.json": ['[{"n": 12345678901234567890, "o": {"n": 1.0}}]', [["12345678901234567890", '{"n":1.0}']]],
  "words.json": ['[["k", "v"], ["a", "b"]]', [["k", "v"], ["a", "b"]], /"headerRow": 1/],
  "pairs.json": ['[["a", 1], ["b", 2]]', [["a", 1], ["b", 2]]],
  "keyed.json": ['{"u1": {"n": "Ash", "a": 1}, "u2": {"n": "Bo"}}', [["u1", "Ash", 1], ["u2", "Bo", null]], /"orient"/],
  "indexed.json": ['{"a": {"7": 1, "9": 2}, "b": {"7": "x", "9": "y"}}', [[7, 1, "x"], [9, 2, "y"]], /"orient"/],
  "labelled.json": ['{"columns": ["a"], "index": ["x", "y"], "data": [[1], [2]]}', [["x", 1], ["y", 2]]],
  "two_lists.json": [
    '{"r": {"a": [{"n": 1}], "b": [{"n": 2}]}}',
    [['{"a":[{"n":1}],"b":[{"n":2}]}']],
    /"r.a" or "r.b"/,
  ],
  "inner.json": ['{"ok": 1, "by": {"t": [1, 2], "v": [3, 4]}}', [[1, '{"t":[1,2],"v":[3,4]}']], /"sheet": "by"/],
  "record.json": ['{"a": 1, "b": "x"}', [[1, "x"]]],
  "none.json": ["[]", [], /no rows/],
  "none.jsonl": ["", [], /no rows/],
  "scalars.json": ["[1, 2.5]", [[1], [2.5]]],
};

const REFUSED = {
  "open.csv": ['a,b\n"x\ny",1\n2,"never\n3,z\n', /quote.*line 4/],
  "reopened.csv": ['a,b\n1,"one\n2,"two"\n', /quote.*line 2/],
  "long.csv": ["a,b\n1,2\n\n3,4,5\n6,7\n", /line 4 has 3 cells/],
  "empty.csv": ["", /empty/],
  "empty.json": ["", /empty/],
  "wide16.csv": [new Uint8Array([97, 0, 44, 0, 98, 0, 10, 0]), /encoding/],
  "torn.jsonl": ['{"a":1}\r\n\r\n{"a":\r\n', /line 3/],
  "torn.json": ['[\n{"a":1},\n{"a":2,\n"b" 3}\n]', /line 4/],
  "cut.json": ['[\n{"a":1},\n{"a":"x', /line 3.*cut off/],
  "after.json": ['[{"a":1}]\n[{"a":2}]', /line 2/],
};

Deno.test("data files read as a person reads them", async (t) => {
  await using server = await start();
  const query = (file, text, files) => {
    lay(server.root, { [file]: text });
    return { dbPath: file, files, sql: `SELECT * FROM "${file.split(".")[0]}"` };
  };
  for (const [file, text] of Object.entries(SAME)) {
    await t.step(`${file} gives the clean table`, async () => {
      const { columns, rows } = await server.value("sqlite_query", query(file, text));
      assert.deepEqual({ columns, rows }, { columns: COLUMNS, rows: ROWS });
    });
  }
  for (const [file, [text, expected, note = /^$/]] of Object.entries(JUDGED)) {
    await t.step(`${file} is read with care`, async () => {
      const { rows, notes = [] } = await server.value("sqlite_query", query(file, text));
      assert.deepEqual(rows, expected);
      assert.match(notes.join("\n"), note);
    });
  }
  for (const [file, [text, cause]] of Object.entries(REFUSED)) {
    await t.step(`${file} is refused with its cause`, async () => {
      const { code, message } = await server.failure("sqlite_query", query(file, text));
      assert.equal(code, "invalid_input");
      assert.match(message, cause);
    });
  }

  await t.step("the options that the notes name settle the doubt", async () => {
    const read = async (file, options) =>
      (await server.value("sqlite_query", query(file, JUDGED[file][0], [{ path: file, ...options }]))).rows;
    assert.deepEqual(await read("either_point.csv", { decimal: "," }), [["a", 1234]]);
    assert.deepEqual(await read("either_comma.csv", { decimal: "," }), [["a", 1.234]]);
    assert.deepEqual(await read("firm_by_chance.csv", { keepFooter: true }), [["BP", 1], ["Shell", 2], ["Total", 3]]);
    assert.deepEqual(await read("versions.csv", { decimal: "." }), [[3.9], [3.1], [3.1]]);
    assert.deepEqual(await read("either_day.csv", { dateOrder: "mdy" }), [["2025-03-04"]]);
    assert.deepEqual(await read("maybe_headless.csv", { headerRow: "0" }), [[1, "Ash"], [2, "Bo"]]);
    assert.deepEqual(await read("corner.csv", { headerRow: 2, delimiter: ";" }), [["y,Bo"]]);
    for (const file of ["inches.tsv", "inches.csv"]) {
      const rows = await read(file, { quotes: false });
      assert.deepEqual([rows[0], rows.at(-1)], [['"Heroes', 1], ['12"', 3]]);
    }
    assert.deepEqual(await read("questions.csv", { dataRow: 3 }), [[1, 34], [2, 9]]);
    assert.deepEqual(await read("words.json", { headerRow: 1 }), [["a", "b"]]);
    assert.deepEqual(await read("keyed.json", { orient: "columns" }), [["n", "Ash", "Bo"], ["a", "1", null]]);
    assert.deepEqual(await read("two_lists.json", { sheet: "r.b" }), [[2]]);
    assert.deepEqual(await read("inner.json", { sheet: "by" }), [[1, 3], [2, 4]]);
    await assert.rejects(read("scalars.json", { headerRow: 1 }), /not an array of names/);
    const { message } = await server.failure("sqlite_query", query("a.csv", CLEAN, [{ path: "a.csv", sep: ";" }]));
    assert.match(message, /"sep".*delimiter/);
  });

  await t.step("a numbered column is named for its place in the file", async () => {
    const { columns } = await server.value("sqlite_query", query("bank.csv", "1,2.5,*,,a\n2,3.5,*,,b\n"));
    assert.deepEqual(columns, ["column_1", "column_2", "column_3", "column_5"]);
  });

  await t.step("the hint for one file's encoding leaves its neighbours alone", async () => {
    lay(server.root, { "both/new.csv": "w\né\n", "both/old.csv": new Uint8Array([119, 10, 0xe9, 10]) });
    const call = { dbPath: "both", sql: "SELECT * FROM new, old" };
    const { hint } = await server.failure("sqlite_query", call);
    const files = JSON.parse(/files: (\[.*\])/.exec(hint)[1]);
    assert.deepEqual((await server.value("sqlite_query", { ...call, files })).rows, [["é", "é"]]);
  });

  await t.step("a long column keeps its note, and dataRow reaches past the first rows", async () => {
    const long = `d,cost\n${"15 janv. 2025,$5\n".repeat(9000)}`;
    const { notes } = await server.value("sqlite_query", query("long.csv", long));
    assert.match(notes.join("\n"), /"d" stays as typed.*\n.*"cost".*units/);
    const files = [{ path: "long.csv", dataRow: 9000 }];
    assert.equal((await server.value("sqlite_query", query("long.csv", long, files))).rowCount, 2);
  });

  await t.step("a late row decides types, day order and columns", async () => {
    const late = `n,d\n${"1,03/04/2025\n".repeat(9000)}0.5,13/04/2025\n`;
    const sql = "SELECT typeof(n), min(d), count(*) FROM late GROUP BY 1";
    assert.deepEqual((await server.value("sqlite_query", { ...query("late.csv", late), sql })).rows, [
      ["real", "2025-04-03", 9001],
    ]);
    const keys = query("keys.jsonl", `${'{"a":1}\n'.repeat(3000)}{"b":2}\n`);
    assert.deepEqual((await server.value("sqlite_query", { ...keys, offset: 3000 })).rows, [[null, 2]]);
  });
});
