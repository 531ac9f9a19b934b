import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { PROJECT } from "../../scripts/lib/project.ts";

const SOURCE = join(PROJECT, "src");
const files = readdirSync(SOURCE, { recursive: true }).map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"));

/** Each import of a file, as a path under src or a package's name. `eager` ones load with the file. */
function importsOf(file) {
  const text = Deno.readTextFileSync(join(SOURCE, file));
  const pattern = /^(?:import|export) (type )?(?:[^;"]*from )?"([^"]+)"|\bimport\("([^"]+)"/gm;
  return [...text.matchAll(pattern)].map(([, typeOnly, eager, lazy]) => {
    const target = eager ?? lazy;
    return { to: target[0] === "." ? posix.join(posix.dirname(file), target) : target, eager: eager && !typeOnly };
  });
}

const edges = files.flatMap((from) => importsOf(from).map((edge) => ({ from, ...edge })));
const inner = edges.filter(({ to }) => files.includes(to));
const layerOf = (file) => file.split("/")[0];

Deno.test("imports point from cli to protocol, sandbox and modules, and from those to core", () => {
  const lower = ["core", "sandbox", "protocol", "modules"];
  assert.ok(inner.length > 100);
  const wrong = inner.filter(({ from, to }) =>
    lower.includes(layerOf(from)) && ![layerOf(from), "core"].includes(layerOf(to))
  );
  assert.deepEqual(wrong, []);
});

Deno.test("a module imports only from the modules that it depends on", async () => {
  // Folders that are a library for several modules, or whose plain functions another cell reuses under its own grant.
  const libraries = { store: /./, sqlite: /^sqlite-/ };
  const uses = async (name) => {
    if (!files.includes(`modules/${name}/mod.ts`)) return [name];
    const { depends = [] } = (await import(`../../src/modules/${name}/mod.ts`)).default;
    return [name, ...(await Promise.all(depends.map(uses))).flat()];
  };
  for (const { from, to } of inner) {
    const [user, used] = [from, to].map((file) => /^modules\/([^/]+)\//.exec(file)?.[1]);
    if (!user || !used || user === used || libraries[used]?.test(user)) continue;
    assert.ok((await uses(user)).includes(used), `${from} imports ${to}`);
  }
});

Deno.test("only the protocol layer imports the server SDK", () => {
  const users = edges.filter(({ to }) => to.startsWith("@modelcontextprotocol/server")).map(({ from }) =>
    layerOf(from)
  );
  assert.deepEqual([...new Set(users)], ["protocol"]);
});

Deno.test("declaring the built-in modules loads no library but zod", () => {
  const loaded = new Set(files.filter((file) => /^modules\/[^/]+\/mod\.ts$/.test(file)));
  for (const file of loaded) for (const { from, to, eager } of edges) if (from === file && eager) loaded.add(to);
  // The host has loaded this one already.
  loaded.delete("fastest-levenshtein");
  assert.deepEqual([...loaded].filter((name) => !files.includes(name)), ["zod"]);
});
