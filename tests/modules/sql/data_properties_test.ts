import assert from "node:assert/strict";
import { join } from "node:path";
import fc from "fast-check";
import { RowSplitter } from "../../../src/formats/tables/read/csv_rows.ts";
import { valueItems } from "../../../src/formats/tables/read/json_items.ts";
import { scratch, start } from "../../support/holdall.ts";

const tricky = fc.string({ unit: fc.constantFrom(...`ab ,;|\t"'\r\n\0<&=+-@\\{[顾😀`, "_x0041_"), maxLength: 8 });

/** Each kind of column, as values of `params`. Text has a letter in it, so that it never spells a number. */
const KINDS = {
  integer: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map((value) => ({ $int: String(value) })),
  real: fc.double({ noNaN: true }).map((value) => ({ $real: String(value + 0) })),
  cents: fc.integer().map((value) => ({ $real: String(value / 1000) })),
  text: fc.tuple(tricky, tricky).map((parts) => parts.join("z")),
  code: fc.nat().map((value) => `00${value}`),
  day: fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }).map((at) => at.toJSON().slice(0, 10)),
  blob: fc.uint8Array({ maxLength: 6 }).map((bytes) => ({ $base64: `zZzZ${bytes.toBase64()}` })),
};

const table = fc.subarray(Object.keys(KINDS)).chain((kinds) =>
  fc.tuple(
    fc.constant(["id", ...kinds]),
    fc.array(fc.tuple(fc.nat(), ...kinds.map((kind) => fc.option(KINDS[kind]))), { minLength: 1, maxLength: 6 }),
  )
);

Deno.test("an exported table reads back with the same values", async (t) => {
  await using server = await start({ options: ["--writable", "."] });
  for (const format of ["csv", "tsv", "json", "jsonl", "xlsx"]) {
    const expected = (value) => value?.$base64 ?? value;
    const property = fc.asyncProperty(table, async ([names, rows]) => {
      const sql = `WITH t(${names}) AS (VALUES ${rows.map((row) => `(${row.map(() => "?")})`)}) SELECT * FROM t`;
      const query = { dbPath: ":memory:", sql, params: rows.flat() };
      const before = await server.value("sqlite_query", query);
      await server.value("sqlite_export", { ...query, path: `t.${format}`, overwrite: true });
      const after = await server.value("sqlite_query", { dbPath: `t.${format}`, sql: "SELECT * FROM t" });
      assert.deepEqual(after.columns, names);
      // A column whose only numbers are infinite may as well hold the word, and stays text.
      const infinite = (value) => /^-?Infinity$/.test(value) ? { $real: value } : value;
      assert.deepEqual(after.rows.map((row) => row.map(infinite)), before.rows.map((row) => row.map(expected)));
    });
    await t.step(format, () => fc.assert(property, { seed: 1, numRuns: Number(Deno.env.get("RUNS") ?? 20) }));
  }
});

Deno.test("rows are the same wherever the text is cut, and whatever ends its lines", () => {
  const rows = fc.array(fc.tuple(fc.array(tricky, { minLength: 1 }), fc.constantFrom("\n", "\r\n", "\r", " \n")));
  fc.assert(
    fc.property(rows, (rows) => {
      const quote = (field) => /^[ab]+$/.test(field) ? field : `"${field.replaceAll('"', '""')}"`;
      const text = rows.map(([fields, end]) => fields.map(quote).join(", ") + end).join("");
      const splitter = new RowSplitter(",");
      const read = text.split(/(?<=\n|\r(?!\n))/).flatMap((line) => splitter.split(line).rows);
      assert.deepEqual(read.map(({ fields }) => fields), rows.map(([fields]) => fields));
      assert.equal(splitter.held, "");
    }),
    { seed: 1 },
  );
});

Deno.test("a JSON array is cut into its items wherever a piece of the file ends", () => {
  using place = scratch();
  const spec = { path: join(place.root, "t.json"), shown: "t.json", options: {}, bytes: 0 };
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.jsonValue(), tricky)), fc.nat(60), (items, shift) => {
      const texts = items.map((item) => JSON.stringify(item));
      Deno.writeTextFileSync(spec.path, `${" ".repeat(65_535 - shift)}[${texts.join(",\n")}]`);
      const read = [...valueItems(spec, () => {}, true)];
      assert.deepEqual(read, texts.map((text, at) => ({ text, line: at + 1 })));
    }),
    { seed: 1, numRuns: 300 },
  );
});
