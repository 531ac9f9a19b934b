import assert from "node:assert/strict";
import fc from "fast-check";
import { fuzzing } from "../../support/fuzz.ts";
import { start } from "../../support/holdall.ts";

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
    await t.step(format, () => fc.assert(property, fuzzing(20)));
  }
});
