import assert from "node:assert/strict";
import { batchesOf } from "../../../src/modules/code/index/batches.ts";
import { ImportGraph } from "../../../src/modules/code/index/import_graph.ts";

Deno.test("a ring of imports too large for one program takes a few, each with its files' own imports", () => {
  const rows = Array.from({ length: 400 }, (_, n) => (
    { id: `f${n}`, size: 50_000, exposes: "[]", imports: JSON.stringify([1, 7].map((step) => `f${(n + step) % 400}`)) }
  ));
  const graph = new ImportGraph({ all: () => rows }), batches = batchesOf(graph, new Set(graph.modules.keys()));
  assert.ok(batches.length <= 6, `${batches.length} programs`);
  assert.deepEqual(batches.flatMap(({ asked }) => asked).sort(), rows.map(({ id }) => id).sort());
  for (const { asked, files } of batches) {
    assert.ok(graph.sizeOf(files) <= 8 << 20);
    assert.ok(asked.every((file) => [file, ...graph.modules.get(file).imports].every((one) => files.has(one))));
  }
});
