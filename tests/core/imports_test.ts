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

Deno.test("each layer imports only from itself and those below it", () => {
  const below = {
    core: [],
    formats: ["core"],
    store: ["core"],
    sandbox: ["core"],
    protocol: ["core"],
    modules: ["core", "formats", "store"],
    plugins: ["core", "sandbox", "modules"],
  };
  assert.ok(inner.length > 100);
  const wrong = inner.filter(({ from, to }) =>
    layerOf(from) in below && ![layerOf(from), ...below[layerOf(from)]].includes(layerOf(to))
  );
  assert.deepEqual(wrong, []);
});

Deno.test("no file imports itself through others, even for a type", () => {
  const next = Map.groupBy(inner, ({ from }) => from);
  const cleared = new Set(), cycles = [];
  const visit = (file, trail) => {
    if (trail.includes(file)) return cycles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (!cleared.has(file)) { for (const { to } of next.get(file) ?? []) visit(to, [...trail, file]); }
    cleared.add(file);
  };
  for (const file of files) visit(file, []);
  assert.deepEqual(cycles, []);
});

Deno.test("formats know nothing of tools, SQL or the network", () => {
  const barred = /^(core\/(module|call|cell|context|host|policy)\.ts|node:(sqlite|net|https?|dns)|zod)$/;
  assert.deepEqual(edges.filter(({ from, to }) => layerOf(from) === "formats" && barred.test(to)), []);
});

Deno.test("only users' modules are untyped", () => {
  const untyped = files.filter((file) => /no-explicit-any|\bLoose\b/.test(Deno.readTextFileSync(join(SOURCE, file))));
  assert.deepEqual([...new Set(untyped.map(layerOf))], ["plugins"]);
});

Deno.test("only the protocol layer imports the server SDK", () => {
  const users = edges.filter(({ to }) => to.startsWith("@modelcontextprotocol/server")).map(({ from }) =>
    layerOf(from)
  );
  assert.deepEqual([...new Set(users)], ["protocol"]);
});

/** The packages that load with these files. Node's own modules are left out, but for the slowest to load. */
function librariesOf(...entries) {
  const loaded = new Set(entries);
  for (const file of loaded) for (const { from, to, eager } of edges) if (from === file && eager) loaded.add(to);
  return [...loaded].filter((name) => !files.includes(name) && !/^node:(?!fs$|crypto$|net$|http)/.test(name)).sort();
}

const namedBy = (pattern) => inner.filter(({ from }) => pattern.test(from)).map(({ to }) => to);

Deno.test("the first answers on stdio, and a cell's start, load next to nothing", () => {
  assert.deepEqual(librariesOf("cli/main.ts", "cli/stdio.ts"), ["fastest-levenshtein"]);
  assert.deepEqual(librariesOf("sandbox/cell_main.ts", "worker.ts"), []);
});

Deno.test("declaring the built-in modules loads no library but zod, and no cell loads that", () => {
  assert.deepEqual(librariesOf(...namedBy(/^modules\/mod\.ts$/)).filter((name) => name !== "fastest-levenshtein"), [
    "zod",
  ]);
  assert.deepEqual(namedBy(/^modules\/.*\/cells?\.ts$/).filter((service) => librariesOf(service).includes("zod")), []);
});
