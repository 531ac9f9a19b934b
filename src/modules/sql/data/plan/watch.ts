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

/**
 * The statement with its sites watched, as `db` can then prepare it. A watched expression can use no index, so a
 * statement that is to run has only those that are `tried`, and none that `=` may join on.
 */
export function withSites(db: DatabaseSync, sql: string, tried?: Set<Site>): string {
  addWatch(db);
  const tokens = [...placedTokens(sql)], spelt = tokens.map(([token]) => token), sites = new Map<string, number>();
  const word = (at: number) => tokens[at]?.[0] ?? "", endOf = (at: number) => tokens[at].index + word(at).length;
  const calls: { start: number; as?: number }[] = [];
  let spans: { first: number; last: number; site: Site }[] = [];
  for (const at of tokens.keys()) {
    if (word(at) === "(") calls.push({ start: at - 1 });
    else if (/^as$/i.test(word(at)) && calls.length) calls.at(-1)!.as = at;
    if (word(at) !== ")" || !calls.length) continue;
    const { start, as } = calls.pop()!, isCast = as && /^cast$/i.test(word(start));
    if (!isCast && !EDITS.test(word(start))) continue;
    const [first, last] = isCast ? [start + 2, as - 1] : [start, at];
    const number = sites.getOrInsert(sql.slice(tokens[first].index, endOf(last)), sites.size);
    spans.push({ first, last, site: `holdall:${number}` });
    // A test for 0 is how a caller finds what is no number.
    const isMatched = (word(at + 1) === "=" && !/^[-1-9?:@$]/.test(word(at + 2))) ||
      word(start - 2) + word(start - 1) === ")=";
    if (tried && isMatched) spans = spans.filter(({ first }) => first < start);
  }
  for (const { first, last, site } of spans.filter(({ site }) => tried?.has(site) ?? true)) {
    spelt[first] = ` ${WATCH}(${spelt[first]}`;
    spelt[last] += `, '${site}') `;
  }
  return spelt.map((text, at) => text + sql.slice(endOf(at), tokens[at + 1]?.index)).join("");
}

function addWatch(db: DatabaseSync): void {
  if (watchers.has(db)) return;
  watchers.set(db, undefined);
  db.function(WATCH, { useBigIntArguments: true }, (value: SqlValue, site: SqlValue) => {
    const watcher = watchers.get(db);
    return watcher && typeof value === "string" ? watcher(value, site as Site) : value;
  });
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
