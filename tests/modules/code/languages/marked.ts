import assert from "node:assert/strict";
import { codeServer } from "../support.ts";

const MARK = /«([^»|]+)\|([^»]+)»/g;

/**
 * Checks references against marks in the source. `«open|Door.open Gate.open?»` is a token that is an exact use of one
 * symbol and a guess for another. A symbol must have no use but its marks.
 */
export function usesAreMarked(title, marked, more = async () => {}) {
  const files = {}, expected = new Map();
  for (const [file, text] of Object.entries(marked)) {
    files[file] = text.replace(MARK, "$1");
    for (const { 2: symbols, index } of text.matchAll(MARK)) {
      const before = text.slice(0, index).replace(MARK, "$1").split("\n");
      for (const symbol of symbols.split(" ")) {
        const place = `${file}:${before.length}:${before.at(-1).length + 1}${symbol.endsWith("?") ? "?" : ""}`;
        expected.getOrInsert(symbol.replace(/\?$/, ""), []).push(place);
      }
    }
  }
  Deno.test(title, async (test) => {
    await using server = await codeServer(files);
    assert.deepEqual((await server.value("scanner_scan")).errors, []);
    for (const [symbol, places] of expected) {
      await test.step(symbol, async () => {
        const { references } = await server.value("refactor_refs", { symbol, limit: 1000 });
        const found = references.map(({ file, line, column, confidence }) =>
          `${file}:${line}:${column}${confidence === "exact" ? "" : "?"}`
        );
        assert.deepEqual(found.sort(), places.sort());
      });
    }
    await test.step("more", () => more(server));
  });
}
