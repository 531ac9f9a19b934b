import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import type { Cut } from "../../../core/paging.ts";
import type { Db } from "../../../store/db.ts";
import { fill, limitParams, type PageRequest, pagingOf } from "../../../store/pages.ts";
import { checkName } from "../../../store/values.ts";
import { type Changes, changesSince, EDGES, NODES } from "./changes.ts";
import { EDGE_COLUMNS, NODE_COLUMNS } from "./rows.ts";
import type { Edge, Node } from "./types.ts";
import { absentFolderTest } from "./withdrawn.ts";

export interface Snapshot {
  name: string;
  createdAt: string;
  nodes: number;
  edges: number;
}

export interface Difference extends Cut {
  nodes: Changes<Node>;
  edges: Changes<Edge>;
  /** The whole length of each list, as `nodesAdded` and so on. */
  summary: Record<string, number>;
  since: string;
}

const SNAPSHOTS = "SELECT name, created_at AS createdAt, nodes, edges FROM snapshots";
const LISTS = { added: "Added", removed: "Removed", changed: "Changed" } as const;

/** Replaces the snapshot of that name. */
export function takeSnapshot(db: Db, name = "latest"): Snapshot {
  removeSnapshot(db, name);
  const createdAt = new Date().toISOString();
  const num = db.value<number>("SELECT coalesce(max(num), 0) + 1 FROM snapshots")!;
  const nodes = db.run(`INSERT INTO snapshot_nodes SELECT ?, ${NODE_COLUMNS} FROM nodes ORDER BY id`, num).changes;
  const edges = db.run(`INSERT INTO snapshot_edges SELECT ?, ${EDGE_COLUMNS} FROM live_edges`, num).changes;
  db.run("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)", num, name, createdAt, nodes, edges);
  return { name, createdAt, nodes, edges };
}

/** Newest first. */
export function listSnapshots(
  db: Db,
  options: Partial<PageRequest> = {},
): { snapshots: Snapshot[]; count: number } & Cut {
  const paging = pagingOf(options);
  const sql = `${SNAPSHOTS} ORDER BY num DESC LIMIT ? OFFSET ?`;
  const rows = db.all<Snapshot>(sql, ...limitParams(paging));
  const { results, ...cut } = fill(rows, paging, (row) => ({ ...row }));
  return { snapshots: results, ...cut };
}

/** Pages through the six lists as one: the nodes' and then the edges'. */
export function diffSince(db: Db, name = "latest", options: Partial<PageRequest> = {}): Difference {
  const { num, since } = requireSnapshot(db, name);
  const whole = { nodes: changesSince(db, num, NODES), edges: changesSince(db, num, EDGES) };
  withholdAbsent(db, whole);
  const lists = Object.entries(whole).flatMap(([kind, changes]) =>
    Object.entries(LISTS).map(([list, title]) => ({
      title: kind + title,
      items: changes[list as keyof typeof LISTS] as object[],
    }))
  );
  const summary = Object.fromEntries(lists.map(({ title, items }) => [title, items.length]));
  const paging = pagingOf(options);
  const { results, ...cut } = fill(lists.flatMap(({ items }) => items).slice(paging.offset), paging, (item) => item);
  const shown = new Set(results);
  const onPage = <Item extends object>({ added, removed, changed }: Changes<Item>): Changes<Item> => ({
    added: added.filter((item) => shown.has(item)),
    removed: removed.filter((item) => shown.has(item)),
    changed: changed.filter((item) => shown.has(item)),
  });
  return { nodes: onPage(whole.nodes), edges: onPage(whole.edges), summary, since, ...cut };
}

/** What was scanned from a folder that may no longer be granted is not shown as removed, nor are its packages. */
function withholdAbsent(db: Db, { nodes, edges }: Pick<Difference, "nodes" | "edges">): void {
  const isAbsent = absentFolderTest(db);
  const ids = new Set(
    nodes.removed.filter(({ id, metadata }) => metadata?.lineCount !== undefined && isAbsent(id)).map(({ id }) => id),
  );
  for (const { from, to } of edges.removed) if (ids.has(from) && to.startsWith("package:")) ids.add(to);
  nodes.removed = nodes.removed.filter(({ id }) => !ids.has(id));
  edges.removed = edges.removed.filter(({ from, to }) => !ids.has(from) && !ids.has(to));
}

function requireSnapshot(db: Db, name: string): { num: number; since: string } {
  const sql = "SELECT num, created_at AS since FROM snapshots WHERE name = ?";
  const found = db.get<{ num: number; since: string }>(sql, checkName("name", name));
  if (found) return found;
  const names = db.column("SELECT name FROM snapshots");
  const otherwise = names.length ? "graph_snapshots lists those that exist" : "Take one with graph_snapshot first";
  throw new ToolError("not_found", `There is no snapshot named ${quote(name)}`, {
    hint: didYouMean(name, names, otherwise),
  });
}

/** Whether there was one. */
export function removeSnapshot(db: Db, name = "latest"): boolean {
  const num = db.value<number>("DELETE FROM snapshots WHERE name = ? RETURNING num", checkName("name", name));
  if (num === undefined) return false;
  for (const { then } of [NODES, EDGES]) db.run(`DELETE FROM ${then} WHERE snapshot = ?`, num);
  return true;
}
