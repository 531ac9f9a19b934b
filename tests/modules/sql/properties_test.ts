import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { RowPager } from "../../../src/modules/sql/rows.ts";
import { quoteName, splitStatements } from "../../../src/modules/sql/engines/sqlite/sql_text.ts";
import { fuzzing } from "../../support/fuzz.ts";

const tricky = fc.string({ unit: fc.constantFrom(..."a;'\"`[?:-/*\n 顾") });

Deno.test("statements end where SQLite ends them", () => {
  using db = new DatabaseSync(":memory:");
  db.exec("CREATE TABLE t(n)");
  const select = fc.tuple(tricky, tricky, tricky).map(([text, name, comment]) =>
    `SELECT '${text.replaceAll("'", "''")}' AS ${quoteName(name)} /* ${comment.replaceAll("*", "")} */, ?`
  );
  const trigger = select.map((body) =>
    `CREATE TRIGGER x AFTER INSERT ON t BEGIN ${body.slice(0, -1)} CASE WHEN 1 THEN 2 END; SELECT 1; END`
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(select, trigger), { minLength: 1, maxLength: 4 }), (texts) => {
      const statements = splitStatements(texts.join("; -- ';\n") + ";;");
      assert.deepEqual(statements.map(({ text }) => text), texts);
      for (const { text, verb, placeholders } of statements) {
        assert.equal(db.prepare(text).sourceSQL, text);
        assert.equal(placeholders.length, verb === "SELECT" ? 1 : 0);
      }
    }),
    fuzzing(100),
  );
});

Deno.test("paging fits maxBytes, reaches every row, and marks each clipped cell", () => {
  const text = fc.tuple(fc.string({ unit: "binary", minLength: 1 }), fc.nat(300)).map(([part, times]) =>
    part.repeat(times)
  );
  const table = fc.array(fc.tuple(text, text), { maxLength: 12 });
  fc.assert(
    fc.property(table, fc.integer({ min: 600, max: 5000 }), fc.integer({ min: 1, max: 9 }), (rows, maxBytes, limit) => {
      const seen = [];
      for (let offset = 0; offset !== undefined;) {
        const pager = new RowPager(["a", "b"], { limit, offset, maxBytes, rowFormat: "arrays" });
        rows.slice(offset).every((row) => pager.add(row));
        const page = pager.page();
        assert.ok(new TextEncoder().encode(JSON.stringify(page)).length <= maxBytes);
        seen.push(...page.rows);
        offset = page.nextOffset;
      }
      assert.equal(seen.length, rows.length);
      seen.flat().forEach((cell, at) => {
        const whole = rows.flat()[at];
        assert.ok(cell === whole || (whole.startsWith(cell.$clipped) && cell.length === whole.length));
      });
    }),
    fuzzing(100),
  );
});
