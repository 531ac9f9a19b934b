import { byteLength } from "../../core/reply_size.ts";
import type { Db } from "../../store/db.ts";
import { memoryEntry } from "../../store/entries.ts";
import { beside, fill, limitParams, type Page, type PageRequest, pagingOf } from "../../store/pages.ts";
import { index, locate, ofKinds, unindex } from "../../store/search_index.ts";
import { storeFor } from "../../store/store.ts";
import { checkName, toJson } from "../../store/values.ts";
import { wordsOf } from "../../store/words.ts";
import type { StoreContext } from "./graph/store.ts";

/** Undefined and the empty string both name the default namespace. */
type Namespace = string | undefined;

export interface Memory {
  key: string;
  value?: unknown;
  omitted?: string;
  updatedAt: string;
}

export interface ListOptions extends Partial<PageRequest> {
  keysOnly?: boolean;
  /** A value with more characters of JSON is left out. */
  longest?: number;
}

export interface Memories extends Page<Memory> {
  /** Where else the pattern matches, if no namespace was asked for. */
  otherNamespaces?: string[];
}

export interface Version {
  value: unknown;
  updatedAt: string;
}

type Address = { namespace: string; key: string };
type Stored = { num: number; value: string; updatedAt: string };

const STORED = "num, value, updated_at AS updatedAt";
const AT_KEY = "namespace = ? AND key = ?";
const MOST_EARLIER = 10;
const LONGEST_PREVIOUS = 15_000;
const MOST_NAMESPACES = 50;
const MOST_CANDIDATES = 200;
/** An event is copied to the host whether or not anyone listens. */
const LONGEST_IN_EVENT = 1_000_000;

/** Gives the value that it replaced, if that was another. */
export function saveMemory(ctx: StoreContext, namespace: Namespace, key: string, value: unknown): unknown {
  const row = { ...address(namespace, key), value: toJson("value", value) };
  const previous = storeFor(ctx.policy).write((db) => {
    const old = remove(db, row);
    const num = insert(db, "memories", row, { updatedAt: new Date().toISOString(), value: row.value });
    index(db, "recall", num, memoryEntry(row));
    if (!old || old.value === row.value) return undefined;
    keepEarlier(db, row, old);
    return JSON.parse(old.value);
  });
  const told = row.value.length <= LONGEST_IN_EVENT ? { value } : {};
  ctx.emit("recall:set", { namespace: row.namespace, key, ...told });
  return previous;
}

/** `saveMemory` for a reply, which shows only the start of a long value. */
export function saveAndTell(...args: Parameters<typeof saveMemory>): { previous?: unknown; notes?: string[] } {
  const previous = saveMemory(...args), json = JSON.stringify(previous ?? null);
  if (byteLength(json) <= LONGEST_PREVIOUS) return { previous };
  const clipped = { $clipped: json.slice(0, 500).toWellFormed(), length: json.length };
  return { previous: clipped, notes: ["recall_get with history gives the previous value whole"] };
}

/** Undefined if nothing is saved there. */
export function getMemory(ctx: StoreContext, namespace: Namespace, key: string): unknown {
  const where = address(namespace, key);
  const json = storeFor(ctx.policy).read((db) =>
    db.value<string>(`SELECT value FROM memories WHERE ${AT_KEY}`, where.namespace, key)
  );
  return json === undefined ? undefined : JSON.parse(json);
}

/** Where a key that was not found may be meant: in another namespace, or in another case. */
export function similarKeys(ctx: StoreContext, key: string): Address[] {
  return storeFor(ctx.policy).read((db) => {
    const nums = withWordsOf(db, key), among = nums ? `num IN (${nums})` : "TRUE";
    return db.all<Address>(
      `SELECT namespace, key FROM memories WHERE ${among} AND key = ? COLLATE NOCASE LIMIT 3`,
      key,
    );
  });
}

/** The memories whose titles have all of the key's words, which spares a scan. Undefined where they are not few. */
function withWordsOf(db: Db, key: string): number[] | undefined {
  const terms = [...wordsOf(key)].map(({ whole, parts }) => `"${whole ?? parts[0]}"`);
  if (!terms.length) return undefined;
  const rowids = db.column<number>(
    `SELECT rowid FROM search WHERE search MATCH ? AND ${ofKinds(["recall"])} LIMIT ${MOST_CANDIDATES}`,
    `title: (${terms.join(" ")})`,
  );
  return rowids.length < MOST_CANDIDATES ? rowids.map((rowid) => locate(rowid).num) : undefined;
}

/** The key's values, newest first: the present one, and up to ten before it. */
export function memoryHistory(
  ctx: StoreContext,
  namespace: Namespace,
  key: string,
  options: Partial<PageRequest> = {},
): Page<Version> {
  const where = address(namespace, key), paging = pagingOf(options);
  const rows = storeFor(ctx.policy).read((db) =>
    ["memories", "earlier_values"].flatMap((table) =>
      db.all<Stored>(`SELECT ${STORED} FROM ${table} WHERE ${AT_KEY} ORDER BY num DESC`, where.namespace, key)
    )
  );
  return fill(rows.slice(paging.offset), paging, ({ value, updatedAt }) => ({ value: JSON.parse(value), updatedAt }));
}

/** Whether there was something to delete. The key's earlier values go too. */
export function deleteMemory(ctx: StoreContext, namespace: Namespace, key: string): boolean {
  const where = address(namespace, key);
  const deleted = storeFor(ctx.policy).erase("memories", (db) => {
    db.run(`DELETE FROM earlier_values WHERE ${AT_KEY}`, where.namespace, key);
    return remove(db, where) !== undefined;
  });
  if (deleted) ctx.emit("recall:delete", where);
  return deleted;
}

/** The keys that are LIKE `pattern`, newest first: all of them, unless a `limit` is given. */
export function listMemories(
  ctx: StoreContext,
  namespace: Namespace,
  pattern: string,
  options: ListOptions = {},
): Memories {
  const paging = pagingOf(options);
  return storeFor(ctx.policy).read((db) => {
    const rows = db.all<Memory & { num: number }>(
      `SELECT num, key, updated_at AS updatedAt FROM memories WHERE namespace = ? AND key LIKE ?
        ORDER BY num DESC LIMIT ? OFFSET ?`,
      checkNamespace(namespace),
      checkName("pattern", pattern),
      ...limitParams(paging),
    );
    const others = namespace === undefined && !paging.offset ? otherNamespaces(db, pattern) : {};
    const page = fill(rows, beside(others, paging), ({ num, key, updatedAt }): Memory => {
      if (options.keysOnly) return { key, updatedAt };
      const json = db.value<string>("SELECT value FROM memories WHERE num = ?", num)!;
      if (json.length <= (options.longest ?? Infinity)) return { key, value: JSON.parse(json), updatedAt };
      return { key, updatedAt, omitted: "The value is too long to list. Use recall_get" };
    });
    return { ...page, ...others };
  });
}

function checkNamespace(namespace: Namespace): string {
  return checkName("namespace", namespace ?? "", { mayBeEmpty: true });
}

function address(namespace: Namespace, key: string): Address {
  return { namespace: checkNamespace(namespace), key: checkName("key", key) };
}

function remove(db: Db, { namespace, key }: Address): Stored | undefined {
  const old = db.get<Stored>(`DELETE FROM memories WHERE ${AT_KEY} RETURNING ${STORED}`, namespace, key);
  if (old) unindex(db, "recall", old.num);
  return old;
}

function insert(db: Db, table: string, { namespace, key }: Address, { updatedAt, value }: Omit<Stored, "num">): number {
  return db.run(`INSERT INTO ${table} VALUES (NULL, ?, ?, ?, ?)`, namespace, key, updatedAt, value).lastInsertRowid;
}

function keepEarlier(db: Db, { namespace, key }: Address, old: Stored): void {
  insert(db, "earlier_values", { namespace, key }, old);
  const surplus = `SELECT num FROM earlier_values WHERE ${AT_KEY} ORDER BY num DESC LIMIT -1 OFFSET ${MOST_EARLIER}`;
  db.run(`DELETE FROM earlier_values WHERE num IN (${surplus})`, namespace, key);
}

/** A new conversation does not know which namespaces an earlier one used. */
function otherNamespaces(db: Db, pattern: string): { otherNamespaces?: string[]; otherNamespacesTruncated?: true } {
  const names = db.column(
    `SELECT DISTINCT namespace FROM memories WHERE namespace > '' AND key LIKE ? LIMIT ${MOST_NAMESPACES + 1}`,
    pattern,
  );
  const { results, truncated } = fill(names, { limit: MOST_NAMESPACES, offset: 0, budget: 3000 }, (name) => name);
  return { ...names.length && { otherNamespaces: results }, ...truncated && { otherNamespacesTruncated: true } };
}
