// Puts a function around each CAST's value and each cleaning of text, to learn what passes there when a statement runs.
import type { DatabaseSync } from "node:sqlite";
import { placedTokens } from "../../engines/sqlite/sql_text.ts";
import type { SqlValue } from "../../values.ts";

export const WATCH = "holdall_watch";
/** The functions that make other text of their first argument. */
export const EDITS = /^(replace|regexp_(replace|extract)|nullif|[lr]?trim|substr(ing)?|split_part|concat)$/i;
export const FORMATS = /^(printf|format)$/i;
const PASSES = /^(cast|lower|upper|coalesce|ifnull)$/i;

/** The place of an expression in a statement. Expressions that are spelt alike share one, so that they stay alike. */
export type Site = `holdall:${number}`;
/** `source` is the column's own value, where the site is a cleaning of one. */
export type Watcher = (text: string, site: Site, source?: string) => string | null;

/** By the places of its tokens: the name, an AS, and the comma or bracket after each argument. */
interface Call {
  start: number;
  as?: number;
  ends: number[];
}

interface Span {
  first: number;
  last: number;
  source?: string;
  isFormatted?: boolean;
}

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
  const calls: Call[] = [];
  let spans: (Span & { site: Site })[] = [];
  for (const at of tokens.keys()) {
    if (word(at) === "(") calls.push({ start: at - 1, ends: [] });
    else if (/^as$/i.test(word(at)) && calls.length) calls.at(-1)!.as = at;
    else if (word(at) === "," || word(at) === ")") calls.at(-1)?.ends.push(at);
    if (word(at) !== ")" || !calls.length) continue;
    const call = calls.pop()!, { start } = call, found = spansOf(call, word);
    for (const span of found) {
      const number = sites.getOrInsert(sql.slice(tokens[span.first].index, endOf(span.last)), sites.size);
      spans.push({ ...span, site: `holdall:${number}` });
    }
    // A test for 0 is how a caller finds what is no number.
    const isMatched = (word(at + 1) === "=" && !/^[-1-9?:@$]/.test(word(at + 2))) ||
      word(start - 2) + word(start - 1) === ")=";
    if (tried && found.length && isMatched) spans = spans.filter(({ first }) => first < start);
  }
  for (const { first, last, site, source = "NULL", isFormatted } of spans) {
    if (tried && !tried.has(site)) continue;
    spelt[first] = ` ${isFormatted ? "CAST(" : ""}${WATCH}(${spelt[first]}`;
    spelt[last] += `, '${site}', ${source})${isFormatted ? " AS NUMERIC)" : ""} `;
  }
  return spelt.map((text, at) => text + sql.slice(endOf(at), tokens[at + 1]?.index)).join("");
}

function spansOf({ start, as, ends }: Call, word: (at: number) => string): Span[] {
  const name = word(start), end = ends.at(-1)!;
  if (as && /^cast$/i.test(name)) return [{ first: start + 2, last: as - 1 }];
  if (EDITS.test(name)) return [{ first: start, last: end, source: sourceOf(start, end, word) }];
  if (!FORMATS.test(name)) return [];
  // A format makes a number of its argument, as CAST does, unless it asks for text.
  const kinds = word(start + 2).replaceAll("%%", "").match(/(?<=%[^a-z]*)[*a-z]/gi) ?? [];
  return ends.slice(1).map((to, at) => ({ first: ends[at] + 1, last: to - 1, isFormatted: true }))
    .filter(({ first, last }, at) => first <= last && !/[szqQwc]$/.test(kinds[at] ?? ""));
}

/** The column at the heart of nested edits, unless they take a set part of it, which is not meant to keep its figure. */
function sourceOf(start: number, end: number, word: (at: number) => string): string | undefined {
  const words = Array.from({ length: end - start + 1 }, (_, at) => word(start + at));
  if (/split_part(?!.*,' ',)|substr\w*\([^()]*,-?\d+,\d+\)/i.test(words.join(""))) return undefined;
  while (words[1] === "(" && (EDITS.test(words[0]) || PASSES.test(words[0]))) words.splice(0, 2);
  const length = words[1] === "." ? 3 : 1;
  return /^[\p{L}_"`[]/u.test(words[0]) && /^([,)]|as)$/i.test(words[length])
    ? words.slice(0, length).join("")
    : undefined;
}

function addWatch(db: DatabaseSync): void {
  if (watchers.has(db)) return;
  watchers.set(db, undefined);
  db.function(WATCH, { useBigIntArguments: true }, (value: SqlValue, site: SqlValue, source: SqlValue) => {
    const watcher = watchers.get(db);
    if (!watcher || typeof value !== "string") return value;
    return watcher(value, site as Site, typeof source === "string" ? source : undefined);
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
