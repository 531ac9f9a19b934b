// Compares the graph with a snapshot. SQLite finds the rows that differ, so only those are loaded.
import { isDeepStrictEqual } from "node:util";
import type { Db } from "../../../store/db.ts";
import { type EdgeRow, type NodeRow, toEdge, toNode } from "./rows.ts";
import type { Edge, Node } from "./types.ts";

/** A node or edge as it is now, and in `before` the old values of the fields that differ. */
export type Changed<Item> = Item & { before: Record<string, unknown> };

export interface Changes<Item> {
  added: Item[];
  removed: Item[];
  changed: Changed<Item>[];
}

interface Tables<Row, Item> {
  now: string;
  then: string;
  keys: string[];
  fields: (keyof Row & keyof Item & string)[];
  toItem(row: Row): Item;
}

export const NODES: Tables<NodeRow, Node> = {
  now: "nodes",
  then: "snapshot_nodes",
  keys: ["id"],
  fields: ["type", "name", "metadata"],
  toItem: toNode,
};

export const EDGES: Tables<EdgeRow, Edge> = {
  now: "live_edges",
  then: "snapshot_edges",
  keys: ["source", "target", "relationship"],
  fields: ["metadata"],
  toItem: toEdge,
};

export function changesSince<Row, Item>(db: Db, snapshot: number, tables: Tables<Row, Item>): Changes<Item> {
  const { keys, fields, toItem } = tables;
  const [now, then] = [`${tables.now} AS new`, `${tables.then} AS old`];
  const columns = (side: string, names = [...keys, ...fields]) => names.map((name) => `${side}.${name}`).join(", ");
  const sameKey = `(${columns("new", keys)}) = (${columns("old", keys)})`;
  const rows = <Found>(sql: string) => db.all<Found>(`${sql} ORDER BY ${keys.map((_, at) => at + 1)}`, snapshot);

  const added = rows<Row>(`SELECT ${columns("new")} FROM ${now}
    WHERE NOT EXISTS (SELECT 1 FROM ${then} WHERE snapshot = ? AND ${sameKey})`);
  const removed = rows<Row>(`SELECT ${columns("old")} FROM ${then}
    WHERE snapshot = ? AND NOT EXISTS (SELECT 1 FROM ${now} WHERE ${sameKey})`);
  const rewritten = rows<Row & { was: string }>(
    `SELECT ${columns("new")}, json_object(${fields.map((field) => `'${field}', old.${field}`)}) AS was
      FROM ${then} JOIN ${now} ON ${sameKey}
      WHERE snapshot = ? AND (${columns("new", fields)}) IS NOT (${columns("old", fields)})`,
  );
  const changed = rewritten.flatMap((row) => {
    const [item, old] = [toItem(row), toItem({ ...row, ...JSON.parse(row.was) })];
    // Neither the order of metadata's keys, nor empty metadata in place of none, is a change.
    const differing = fields.filter((field) => !isDeepStrictEqual(item[field] ?? {}, old[field] ?? {}));
    const before = Object.fromEntries(differing.map((field) => [field, old[field] ?? {}]));
    return differing.length ? [{ ...item, before }] : [];
  });
  return { added: added.map(toItem), removed: removed.map(toItem), changed };
}
