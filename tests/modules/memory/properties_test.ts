// The graph's algorithms beside models that are too simple to be wrong.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { fuzzing } from "../../support/fuzz.ts";
import { scratch } from "../../support/holdall.ts";
import { edge, node, openGraph, tentatively } from "./support.ts";

const IDS = [..."abcdefgh"];
const id = fc.constantFrom(...IDS);
const relationship = fc.constantFrom("imports", "calls");
const anEdge = fc.tuple(id, id, relationship).map((parts) => edge(...parts));
const keyOf = (item) => item.id ?? `${item.from} ${item.to} ${item.relationship}`;
const edges = fc.uniqueArray(anEdge, { selector: keyOf, maxLength: 22, size: "max" });
const way = fc.record({
  direction: fc.constantFrom("outgoing", "incoming", "both"),
  relationship: fc.option(relationship, { nil: undefined }),
});
const sorted = (items) => items.toSorted((a, b) => keyOf(a) < keyOf(b) ? -1 : 1);

function property(title, arbitraries, check) {
  Deno.test(title, () => {
    using place = scratch();
    using graph = openGraph(place);
    const run = (...values) => tentatively(graph.store, () => check(graph, ...values));
    fc.assert(fc.property(...arbitraries, run), fuzzing(100));
  });
}

function build(patterns, all) {
  IDS.forEach((one) => patterns.addNode(node(one)));
  all.forEach((one) => patterns.addEdge(one));
}

/** Each way in which an edge may be crossed. */
function crossings(all, { direction, relationship }) {
  return all.filter((one) => !relationship || one.relationship === relationship).flatMap((one) => [
    ...direction === "incoming" ? [] : [[one.from, one.to, one]],
    ...direction === "outgoing" ? [] : [[one.to, one.from, one]],
  ]);
}

function distances(all, start, way) {
  const far = Object.fromEntries(IDS.map((one) => [one, one === start ? 0 : Infinity]));
  for (const _ of IDS) for (const [from, to] of crossings(all, way)) far[to] = Math.min(far[to], far[from] + 1);
  return far;
}

function allPages(load) {
  const pages = [load(0)];
  while (pages.at(-1).truncated) pages.push(load(pages.at(-1).nextOffset));
  return pages;
}

property(
  "a traversal's pages hold each node in reach and each edge followed once",
  [edges, id, way, fc.nat(4), fc.constantFrom("bfs", "dfs"), fc.integer({ min: 1, max: 9 })],
  ({ patterns }, all, start, way, maxDepth, mode, limit) => {
    build(patterns, all);
    const far = distances(all, start, way);
    const followed = crossings(all, way).filter(([from]) => far[from] < maxDepth);
    const pages = allPages((offset) => patterns.traverse(start, { ...way, maxDepth, mode, limit, offset }));
    const order = pages.flatMap(({ nodes }) => nodes.map(keyOf));
    assert.deepEqual(order.toSorted(), IDS.filter((one) => far[one] <= maxDepth));
    assert.deepEqual(sorted(pages.flatMap(({ edges }) => edges)), sorted([...new Set(followed.map((one) => one[2]))]));
    assert.equal(pages[0].depth, Math.max(...order.map((one) => far[one])));
    const levels = order.map((one) => far[one]);
    if (mode === "bfs") return assert.deepEqual(levels, levels.toSorted());
    // Depth first, each node follows from the latest one that still had somewhere to go.
    for (let at = 1; at < order.length; at++) {
      const before = order.slice(0, at);
      const open = (one) => followed.filter(([from, to]) => from === one && !before.includes(to));
      assert.ok(open(before.findLast((one) => open(one).length)).some(([, to]) => to === order[at]));
    }
  },
);

property("a shortest path is a path, and none is shorter", [edges, id, id, way], ({ patterns }, all, from, to, way) => {
  build(patterns, all);
  const { nodes, edges, length } = patterns.shortestPath(from, to, way);
  const far = distances(all, from, way)[to];
  if (far === Infinity) return assert.deepEqual({ nodes, edges, length }, { nodes: [], edges: [], length: -1 });
  assert.deepEqual([length, edges.length, nodes.length, nodes[0].id, nodes.at(-1).id], [far, far, far + 1, from, to]);
  edges.forEach((one, at) =>
    assert.ok(crossings(all, way).some((known) => isDeepStrictEqual(known, [nodes[at].id, nodes[at + 1].id, one])))
  );
});

property("the depth and cycles of imports are those of the table of distances", [edges], ({ patterns, stats }, all) => {
  build(patterns, all);
  const far = Object.fromEntries(
    IDS.map((one) => [one, distances(all, one, { direction: "outgoing", relationship: "imports" })]),
  );
  const imports = (from, to) => all.some((one) => isDeepStrictEqual(one, edge(from, to, "imports")));
  const groupOf = (one) => IDS.filter((other) => far[one][other] + far[other][one] < Infinity).join("");
  const tangles = new Set(IDS.filter((one) => groupOf(one).length > 1 || imports(one, one)).map(groupOf));
  const { maxDepth, cycles } = stats.compute();
  assert.equal(maxDepth, Math.max(...Object.values(far).flatMap(Object.values).filter(Number.isFinite)));
  assert.deepEqual(cycles.map(([first]) => groupOf(first)).sort(), [...tangles].sort());
  for (const loop of cycles) assert.ok(loop.every((one, at) => imports(one, loop[(at + 1) % loop.length])));
});

const metadata = fc.constantFrom({ v: 1 }, { v: 2 }, { v: 1, w: [] }, { w: [], v: 1 });
const aNode = fc.tuple(id, metadata).map((parts) => node(...parts));
const weighted = fc.tuple(anEdge, metadata).map(([one, metadata]) => ({ ...one, metadata }));
const edits = fc.array(
  fc.oneof(
    { arbitrary: fc.tuple(fc.constant("put"), fc.oneof(aNode, weighted)), weight: 5 },
    fc.tuple(fc.constant("delete"), fc.oneof(aNode, weighted)),
  ),
  { maxLength: 60, size: "max" },
);

/** Applies one edit to both the graph and `model`, a map of everything by key. */
function edit(patterns, model, [action, item]) {
  if (action === "delete") {
    item.id ? patterns.deleteNode(item.id) : patterns.deleteEdge(item);
    model.delete(keyOf(item));
    for (const [key, { from, to }] of model) if (item.id && [from, to].includes(item.id)) model.delete(key);
  } else if (item.id || (model.has(item.from) && model.has(item.to))) {
    item.id ? patterns.addNode(item) : patterns.addEdge(item);
    model.set(keyOf(item), item);
  } else assert.throws(() => patterns.addEdge(item), { code: "not_found" });
}

property("a diff is the difference of two copies", [edits, edits], ({ patterns, diff }, first, second) => {
  const now = new Map();
  first.forEach((one) => edit(patterns, now, one));
  diff.snapshot("then");
  const then = new Map(now);
  second.forEach((one) => edit(patterns, now, one));
  diff.snapshot("later");
  const expected = {
    added: [...now.values()].filter((item) => !then.has(keyOf(item))),
    removed: [...then.values()].filter((item) => !now.has(keyOf(item))),
    changed: [...now].filter(([key, item]) => then.has(key) && !isDeepStrictEqual(then.get(key), item))
      .map(([key, item]) => ({ ...item, before: { metadata: then.get(key).metadata } })),
  };
  const pages = allPages((offset) => diff.diff("then", { limit: 5, offset }));
  for (const [list, items] of Object.entries(expected)) {
    assert.deepEqual(sorted(pages.flatMap(({ nodes, edges }) => [...nodes[list], ...edges[list]])), sorted(items));
  }
  assert.equal(pages[0].summary.edgesRemoved, expected.removed.filter(({ from }) => from).length);
});

const scans = fc.array(
  fc.tuple(
    fc.constantFrom("", "x.ts", "y.ts", "z.ts"),
    fc.array(aNode, { maxLength: 5 }),
    fc.array(weighted, { maxLength: 8 }),
  ),
  { maxLength: 14, size: "max" },
);

property("after any rescans, the graph and search hold what is saved, then each file's last", [scans], (graph, all) => {
  const { patterns } = graph;
  const [saved, files] = [new Map(), new Map()];
  const byKey = (items) => new Map(items.map((item) => [keyOf(item), item]));
  const shown = () => byKey([...[...files].sort().reverse().flatMap(([, items]) => items), ...saved.values()]);
  for (const [file, nodes, edges] of all) {
    if (file) {
      graph.scan(file, { nodes, edges });
      files.set(file, [...nodes, ...edges]);
      continue;
    }
    for (const one of nodes.slice(0, 1)) patterns.addNode(saved.set(one.id, one).get(one.id));
    for (const one of edges.filter(({ from, to }) => shown().has(from) && shown().has(to))) {
      patterns.addEdge(saved.set(keyOf(one), one).get(keyOf(one)));
    }
  }
  const expected = [...shown().values()].filter(({ id, from, to }) => id || (shown().has(from) && shown().has(to)));
  const { nodes, edges } = graph.export.graph({ format: "json" });
  assert.deepEqual(sorted([...nodes, ...edges]), sorted(expected));
  assert.deepEqual(graph.query.find({ search: "step" }).results.map(keyOf).sort(), nodes.map(keyOf));
  assert.equal(graph.stats.compute().totalEdges, edges.length);
});

const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(..."\"'*^:(){}+-#_ \n\0aB1数据́ﷺ⑴½", "AND", "NEAR", "\ud83d", "😀") }),
);

property(
  "any text is saved whole, is a valid search, and finds itself if it has a letter",
  [anyText],
  ({ recall, beacon }, text) => {
    recall.set("", "!", text);
    assert.equal(recall.get("", "!"), text);
    const { results } = beacon.search(text);
    if (/\p{L}/u.test(text)) assert.equal(results.length, 1);
  },
);
