// Calls the scanner's functions directly, since every comparison needs a new store.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { graphStore } from "../../../src/modules/memory/graph/store.ts";
import { findReferences } from "../../../src/modules/code/refactor/references.ts";
import { refresh, scan } from "../../../src/modules/code/api.ts";
import { createPaths } from "../../../src/sandbox/paths.ts";
import { lay, scratch } from "../../support/holdall.ts";

const name = fc.constantFrom("a", "b");
const from = fc.constantFrom("./x", "./y", "./z", "@/y");
const fill = (templates, module) =>
  fc.array(fc.tuple(fc.constantFrom(...templates), name, name, module), { minLength: 1, maxLength: 5 }).map((lines) =>
    lines.map(([text, one, two, module]) => text.replaceAll("$1", one).replaceAll("$2", two).replaceAll("$M", module))
      .join("\n")
  );

const typescript = fill([
  "export function $1() { return $2(); }",
  "export const $1 = { run() {} };",
  "export class $1 extends $2 { run() { this.run(); } }",
  "export class $1 { run(): void { $2.run(); } }",
  'import { $1 } from "$M"; export function use$1() { $1(); $1.run(); new $1().run(); }',
  'import * as all from "$M"; export const $1 = all.$2; [all][0].$1();',
  'export * from "$M";',
  'export { $1 as $2 } from "$M";',
  "declare function $1(): void;",
  'import "node:fs"; console.log(1);',
], from);
const python = fill(
  [
    "def $1(): $2()",
    "from $M import $1",
    "from $M import *",
    "class $1($2):\n  def run(self): self.run()",
    "def use(v): v.run()",
  ],
  fc.constantFrom("p", "q"),
);
const go = fill([
  "func $1() { $2() }",
  "type $1 struct{}",
  "func (v $1) run() { v.run() }",
  "type $1 interface{ run() }",
], name)
  .map((text) => `package g\n${text}\n`);
const paths = fc.constantFrom("./*", "./y/*").map((to) =>
  JSON.stringify({ compilerOptions: { paths: { "@/*": [to] } } })
);

const change = (files, text) => fc.tuple(fc.constantFrom(...files), fc.option(text, { freq: 6 }));
const edit = fc.oneof(
  { weight: 8, arbitrary: change(["x.ts", "y.ts", "z.ts", "y/index.ts"], typescript) },
  { weight: 2, arbitrary: change(["p.py", "q.py", "q/__init__.py"], python) },
  { weight: 2, arbitrary: change(["g/one.go", "g/two.go"], go) },
  change(["tsconfig.json"], paths),
  change([".gitignore"], fc.constantFrom("y.ts", "g/")),
);

function contextFor({ folder, root }, store) {
  const policy = {
    roots: [{ typed: root, real: root }],
    writable: [],
    base: root,
    dataDir: join(folder, "data"),
    timeoutMs: 9000,
  };
  return { policy: { ...policy, storeDir: join(policy.dataDir, store) }, paths: createPaths(policy), emit() {} };
}

async function graphOf(ctx) {
  assert.ok(await refresh(ctx, { typed: true }), "the refresh gave way to a scan that is not running");
  return graphStore(ctx).read((db) => ({
    nodes: db.all("SELECT id, type, name, metadata FROM nodes ORDER BY id"),
    edges: db.all("SELECT source, target, relationship, metadata FROM edges ORDER BY 1, 2, 3"),
  }));
}

Deno.test("after random edits, an incremental scan gives the graph and references of a fresh one", async () => {
  const rounds = fc.tuple(
    fc.array(edit, { minLength: 10, maxLength: 14 }),
    ...Array(3).fill(fc.array(edit, { minLength: 1, maxLength: 2 })),
  );
  let edgesSeen = 0;
  const property = fc.asyncProperty(rounds, async (rounds) => {
    using place = scratch();
    const kept = contextFor(place, "kept");
    await scan(kept, {});
    for (const [round, edits] of rounds.entries()) {
      for (const [file, text] of edits) {
        if (text === null) rmSync(join(place.root, file), { force: true });
        else lay(place.root, { [file]: text });
      }
      const fresh = contextFor(place, `fresh${round}`);
      await scan(fresh, {});
      const graph = await graphOf(fresh);
      assert.deepEqual(await graphOf(kept), graph);
      edgesSeen += graph.edges.filter(({ relationship }) => relationship === "calls").length;
      for (const { id } of graph.nodes.filter(({ type }) => type === "function").slice(-3)) {
        const args = { symbol: id, limit: 100, offset: 0 };
        assert.deepEqual(await findReferences(kept, args), await findReferences(fresh, args));
      }
      graphStore(fresh).close();
    }
    graphStore(kept).close();
  });
  await fc.assert(property, {
    seed: Number(Deno.env.get("SEED") ?? 8),
    numRuns: Number(Deno.env.get("RUNS") ?? 8),
    endOnFailure: true,
  });
  assert.ok(edgesSeen > 20);
});
