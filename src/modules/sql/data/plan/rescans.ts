import type { DatabaseSync } from "node:sqlite";
import { foldCase, tokensOf } from "../../engines/sqlite/sql_text.ts";
import { unquoted } from "../mentions.ts";
import { explained } from "./program.ts";

interface PlanStep {
  id: number;
  parent: number;
  detail: string;
}

const LOOP = /^(?:SCAN|SEARCH) (.*?)( EXISTS)?( USING .*?)?( LEFT-JOIN)?$/s;

export function planOf(db: DatabaseSync, text: string, onRead?: (table: string, column: string) => void): PlanStep[] {
  return explained(db, `EXPLAIN QUERY PLAN ${text.replace(/^explain\s+(query\s+plan)?/i, "")}`, onRead);
}

/**
 * The tables that a statement would scan whole again and again, by `foldCase`. One in a subquery comes with the columns
 * that are read of it. In a join, which may be a mere product, it comes with none.
 */
export function rescansIn(db: DatabaseSync, text: string, groups: boolean): Map<string, Set<string>> {
  const reads = new Map<string, Set<string>>(), rescans = new Map<string, Set<string>>();
  const read = (table: string, column: string) => reads.set(table, (reads.get(table) ?? new Set()).add(column));
  const steps = planOf(db, text, (table, column) => column !== "ROWID" && read(foldCase(table), column));
  const words = tokensOf(text).map((token) => foldCase(unquoted(token))).filter((word) => word !== "as").toArray();
  const repeated = new Set(steps.filter(({ detail }) => detail.startsWith("CORRELATED")).map(({ id }) => id));
  const looping = new Set<number>();
  for (const { parent, detail } of steps) {
    const [, alias, exists, index] = LOOP.exec(detail) ?? [];
    if (!alias) continue;
    const isInSubquery = exists || repeated.has(parent), isInJoin = looping.has(parent);
    looping.add(parent);
    // Only a statement that groups will be shown the index of a cached copy.
    const isSearch = index?.includes("(") && (groups || !index.includes("holdall:groups"));
    if (isSearch || !(isInSubquery || isInJoin)) continue;
    // A plan knows a table by its alias.
    for (
      const table of words.filter((word, at) => [word, words[at + 1]].includes(foldCase(alias)))
    ) {
      rescans.set(table, isInSubquery ? reads.get(table) ?? new Set() : rescans.get(table) ?? new Set());
    }
  }
  return rescans;
}
