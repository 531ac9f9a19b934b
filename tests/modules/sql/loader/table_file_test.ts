import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { TableFile } from "../../../../src/modules/sql/loader/pages/table_file.ts";
import { fuzzing } from "../../../support/fuzz.ts";
import { scratch } from "../../../support/holdall.ts";

const padded = (most) =>
  fc.tuple(fc.string({ unit: fc.constantFrom("a", "B", "é", "\uffee", "😀"), maxLength: 3 }), fc.nat(most))
    .map(([text, length]) => text + "x".repeat(length));
const VALUES = [
  ["INTEGER", fc.oneof(fc.integer(), fc.integer({ min: -300, max: 300 }), fc.maxSafeInteger())],
  ["INTEGER", fc.bigInt(2n ** 53n + 1n, 2n ** 63n - 1n)],
  ["REAL", fc.double({ noNaN: true }).map((value) => value + 0)],
  ["TEXT", fc.oneof(padded(0), padded(20))],
  ["TEXT", padded(1500)],
  ["TEXT", fc.oneof({ weight: 9, arbitrary: padded(0) }, padded(50_000))],
  ["BLOB", fc.uint8Array()],
];
const column = fc.constantFrom(...VALUES)
  .chain(([type, value]) =>
    fc.record({ type: fc.constant(type), values: fc.array(fc.option(value), { minLength: 1 }) })
  );

function vectorOf({ values }, from, length) {
  const codes = Int32Array.from({ length }, (_, row) => (from + row) * 7919 % 1009 % values.length);
  const isNumbers = values.every((value) => value === null || typeof value === "number");
  return isNumbers ? Float64Array.from(codes, (code) => values[code] ?? NaN) : { values, codes };
}

Deno.test("a table written page by page is a sound database, and has the rows that it was given", () => {
  using place = scratch();
  const path = join(place.root, "t.db");
  const shape = fc.record({
    columns: fc.array(column, { maxLength: 4 }),
    batches: fc.array(fc.constantFrom(0, 1, 700), { maxLength: 3 }),
    keys: fc.constantFrom(undefined, [], ["c0"], ["c0"], ["c1", "c0"]),
    windowBytes: fc.constantFrom(5000, 200_000, undefined),
  });
  const property = fc.property(shape, ({ columns, batches, keys, windowBytes }) => {
    fc.pre(columns.length > 0 || keys !== undefined);
    const file = new TableFile({ path, name: "t", keys, windowBytes });
    file.start(columns.map(({ type }, at) => ({ name: `c${at}`, type })));
    let rows = 0;
    for (const length of batches) {
      file.add({ length, vectors: columns.map((one) => vectorOf(one, rows, length)) });
      rows += length;
    }
    file.finish(true);
    using db = new DatabaseSync(path, { readBigInts: true, returnArrays: true });
    assert.deepEqual(db.prepare("PRAGMA integrity_check").all(), [["ok"]]);
    assert.deepEqual(db.prepare("SELECT count(*) FROM t").all(), [[BigInt(rows)]]);
    columns.forEach(({ type, values }, at) => {
      const stored = (value) => type === "INTEGER" && value !== null ? BigInt(value) : value;
      const read = db.prepare(`SELECT c${at} FROM t ORDER BY rowid`).all().map(([value]) => value);
      assert.deepEqual(
        read,
        Array.from({ length: rows }, (_, row) => stored(values[row * 7919 % 1009 % values.length])),
      );
    });
  });
  fc.assert(property, { ...fuzzing(60), endOnFailure: true });
});
