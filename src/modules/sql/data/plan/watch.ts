// Puts a function around each CAST's value and each cleaning of text, to learn what passes there when a statement runs.
import type { DatabaseSync } from "node:sqlite";
import { placedTokens } from "../../engines/sqlite/sql_text.ts";
import type { SqlValue } from "../../values.ts";

export const WATCH = "holdall_watch";
/** The functions that make other text of their first argument. */
export const EDITS = /^(replace|regexp_(replace|extract)|nullif|[lr]?trim|substr(ing)?|split_part|concat)$/i;

/** The place of an expression in a statement. Expressions that are spelt alike share one, so that they stay alike. */
export type Site = `holdall:${number}`;
type Watcher = (text: string, site: Site) => string | null;

const watchers = new WeakMap<DatabaseSync, Watcher | undefined>();

export function isSite(text: unknown): text is Site {
  return typeof text === "string" && /^holdall:\d+$/.test(text);
}

/** The statement with its sites watched, as `db` can then prepare it. */
export function withSites(db: DatabaseSync, sql: string): string {
  if (!watchers.has(db)) {
    watchers.set(db, undefined);
    const watch = (value: SqlValue, site: SqlValue) => {
      const watcher = watchers.get(db);
      return watcher && typeof value === "string" ? watcher(value, site as Site) : value;
    };
    db.function(WATCH, { useBigIntArguments: true }, watch);
  }
  const tokens = [...placedTokens(sql)], spelt = tokens.map(([token]) => token), sites = new Map<string, number>();
  const wrap = (first: number, last: number) => {
    const text = sql.slice(tokens[first].index, tokens[last].index + tokens[last][0].length);
    spelt[first] = ` ${WATCH}(${spelt[first]}`;
    spelt[last] += `, 'holdall:${sites.getOrInsert(text, sites.size)}') `;
  };
  const calls: { start: number; as?: number }[] = [];
  for (const [at, [token]] of tokens.entries()) {
    if (token === "(") calls.push({ start: at - 1 });
    else if (/^as$/i.test(token) && calls.length) calls.at(-1)!.as = at;
    else if (token === ")" && calls.length) {
      const { start, as } = calls.pop()!, name = tokens[start]?.[0] ?? "";
      if (EDITS.test(name)) wrap(start, at);
      else if (as && /^cast$/i.test(name)) wrap(start + 2, as - 1);
    }
  }
  return spelt.map((text, at) => text + sql.slice(tokens[at].index + tokens[at][0].length, tokens[at + 1]?.index))
    .join("");
}

/** While `work` runs, `watcher` sees the text at each site, and gives what goes on in its place. */
export function watching<T>(db: DatabaseSync, watcher: Watcher, work: () => T): T {
  watchers.set(db, watcher);
  try {
    return work();
  } finally {
    watchers.set(db, undefined);
  }
}
