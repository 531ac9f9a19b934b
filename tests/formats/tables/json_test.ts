import assert from "node:assert/strict";
import fc from "fast-check";
import { fuzzing } from "../../support/fuzz.ts";
import { read } from "./read.ts";

/** Text, the rows that it gives, and what a note must say. */
const LAYOUTS = {
  "digits.json": ['[{"n": 12345678901234567890, "o": {"n": 1.0}}]', [["12345678901234567890", '{"n":1.0}']]],
  "python.json": ['[{"n": NaN, "t": "NaN"}, {"n": -Infinity, "t": ""}]', [[null, "NaN"], [-Infinity, ""]]],
  "amounts.json": ['[{"n": "$1,200.50", "zip": "10001", "t": "true", "b": true}]', [[1200.5, "10001", "true", 1]]],
  "pairs.json": ['[["a", 1], ["b", 2]]', [["a", 1], ["b", 2]]],
  "keyed.json": ['{"u1": {"n": "Ash", "a": 1}, "u2": {"n": "Bo"}}', [["u1", "Ash", 1], ["u2", "Bo", null]], /Each key/],
  "indexed.json": ['{"a": {"7": 1, "9": 2}, "b": {"7": "x", "9": "y"}}', [[7, 1, "x"], [9, 2, "y"]], /Each key/],
  "labelled.json": ['{"columns": ["a"], "index": ["x", "y"], "data": [[1], [2]]}', [["x", 1], ["y", 2]]],
  "two_lists.json": [
    '{"r": {"a": [{"n": 1}], "b": [{"n": 2}]}}',
    [['{"a":[{"n":1}],"b":[{"n":2}]}']],
    /"r.a" or "r.b"/,
  ],
  "inner.json": ['{"ok": 1, "by": {"t": [1, 2], "v": [3, 4]}}', [[1, '{"t":[1,2],"v":[3,4]}']], /rows in "by"/],
  "record.json": ['{"a": 1, "b": "x"}', [[1, "x"]]],
  "none.json": ["[]", [], /no rows/],
  "none.jsonl": ["", [], /no rows/],
  "scalars.json": ["[1, 2.5]", [[1], [2.5]]],
};
const layout = (file, options) => read({ [file]: LAYOUTS[file][0] }, options);

for (const [file, [, expected, note = /^$/]] of Object.entries(LAYOUTS)) {
  Deno.test(`${file} gives its rows`, async () => {
    const { rows, noted, doubted } = await layout(file);
    assert.deepEqual([rows, doubted], [expected, ""]);
    assert.match(noted, note);
  });
}

Deno.test("sheet and orient open what a note names", async () => {
  const asNoted = async (file) => (await layout(file, (await layout(file)).notes[0].options)).rows;
  assert.deepEqual(await asNoted("keyed.json"), [["n", "Ash", "Bo"], ["a", "1", null]]);
  assert.deepEqual(await asNoted("two_lists.json"), [[1]]);
  assert.deepEqual(await asNoted("inner.json"), [[1, 3], [2, 4]]);
  await assert.rejects(layout("scalars.json", { headerRow: 1 }), /not an array of names/);
});

Deno.test("numbers in quotes stay text, which may be added but not ordered", async () => {
  const { rows, doubts: [{ allows, fixes }] } = await read({ "t.json": '[{"n": "12"}, {"n": "9.50"}]' });
  assert.deepEqual([rows, allows], [[["12"], ["9.50"]], "arithmetic"]);
  assert.deepEqual((await read({ "t.json": '[{"n": "12"}, {"n": "9.50"}]' }, fixes[0].options)).rows, [[12], [9.5]]);
});

Deno.test("a first array of words over words is in doubt until headerRow says what it is", async () => {
  const file = { "t.json": '[["k", "v"], ["a", "b"]]' }, { doubts: [{ fixes }] } = await read(file);
  const settled = await Promise.all(fixes.map(({ options }) => read(file, options)));
  assert.deepEqual(settled.map(({ rowCount, doubted }) => [rowCount, doubted]), [[1, ""], [2, ""]]);
});

Deno.test("a key that comes late is a column", async () => {
  const { rows } = await read({ "t.jsonl": `${'{"a":1}\n'.repeat(40_000)}{"b":2}\n` });
  assert.deepEqual([rows.length, rows[0], rows.at(-1)], [40_001, [1, null], [null, 2]]);
});

Deno.test("a JSON array is cut into its items wherever a piece of the file ends", async () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'a,"\\{[]}顾😀\n'), maxLength: 8 });
  const items = fc.array(fc.oneof(fc.jsonValue({ maxDepth: 2 }), tricky));
  await fc.assert(
    fc.asyncProperty(items, fc.nat(60), async (items, shift) => {
      const texts = items.map((item) => JSON.stringify([item]));
      const file = `[${" ".repeat(256 * 1024 - shift)}${texts.map((text) => `{"v":${text}}`).join(",\n")}]`;
      assert.deepEqual((await read({ "t.json": file })).rows.flat(), texts);
    }),
    fuzzing(40),
  );
});

Deno.test("digits and lines are kept far into a file, and no row inherits a key", async () => {
  const lines = Array.from({ length: 30_000 }, (_, at) => `{"id":${at % 7 ? at : `9007199254740993${at % 10}`}}`);
  const { rows } = await read({ "t.jsonl": `${lines.join("\n")}\n{"constructor":1,"__proto__":2}` });
  assert.deepEqual(rows.slice(0, -1).map(([id, ...rest]) => `{"id":${id}}${rest.join("")}`), lines);
  assert.deepEqual(rows.at(-1), [null, 1, 2]);
  await assert.rejects(read({ "t.jsonl": `${lines.join("\n")}\n1,2\n` }), /line 30001 /);
});
