import assert from "node:assert/strict";
import fc from "fast-check";
import { LineSplitter } from "../../src/core/lines.ts";
import { fuzzing } from "../support/fuzz.ts";

Deno.test("lines are the same however the bytes arrive, and each long one is refused once", () => {
  const chunks = fc.array(fc.string({ unit: fc.constantFrom(..."ab\n\r\u2028") }));
  fc.assert(
    fc.property(chunks, fc.integer({ min: 1, max: 12 }), (parts, limit) => {
      const seen = [];
      const splitter = new LineSplitter(limit, {
        line: (bytes) => seen.push(new TextDecoder().decode(bytes)),
        overflow: () => seen.push(null),
      });
      for (const part of parts) {
        const bytes = new TextEncoder().encode(part);
        splitter.push(bytes);
        bytes.fill(0);
      }
      splitter.end();
      const lines = parts.join("").split("\n");
      if (!lines.at(-1)) lines.pop();
      assert.deepEqual(seen, lines.map((line) => new TextEncoder().encode(line).length > limit ? null : line));
    }),
    fuzzing(500),
  );
});
