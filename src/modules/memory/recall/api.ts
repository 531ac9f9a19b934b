import type { ModuleContext } from "../../../core/context.ts";
import type { Paging } from "../../../core/paging.ts";
import type { Db } from "../../../store/db.ts";
import { fill, limitParams, type Page, pagingOf } from "../../../store/pages.ts";
import { memoryEntry } from "../../../store/entries.ts";
import { index, unindex } from "../../../store/search_index.ts";
import { type Store, storeFor } from "../../../store/store.ts";
import { checkName, toJson } from "../../../store/values.ts";

/** Undefined and the empty string both name the default namespace. */
type Namespace = string | undefined;

export interface Memory {
  key: string;
  value?: unknown;
  updatedAt: string;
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
const MOST_NAMESPACES = 50;
/** An event is copied to the host whether or not anyone listens. */
const LONGEST_IN_EVENT = 1_000_000;

/** `ctx.recall`. Every method is synchronous. */
export class Recall {
  #store: Store;

  constructor(private ctx: Pick<ModuleContext, "policy" | "emit">) {
    this.#store = storeFor(ctx.policy);
  }

  /** Gives the value that it replaced, if that was another. */
  set(namespace: Namespace, key: string, value: unknown): unknown {
    const row = { ...address(namespace, key), value: toJson("value", value) };
    const previous = this.#store.write((db) => {
      const old = remove(db, row);
      const { lastInsertRowid } = db.run(
        "INSERT INTO memories (namespace, key, updated_at, value) VALUES (?, ?, ?, ?)",
        row.namespace,
        key,
        new Date().toISOString(),
        row.value,
      );
      index(db, "recall", lastInsertRowid, memoryEntry(row));
      if (!old || old.value === row.value) return undefined;
      keepEarlier(db, row, old);
      return JSON.parse(old.value);
    });
    const told = row.value.length <= LONGEST_IN_EVENT ? { value } : {};
    this.ctx.emit("recall:set", { namespace: row.namespace, key, ...told });
    return previous;
  }

  /** Undefined if nothing is saved there. */
  get(namespace: Namespace, key: string): unknown {
    const where = address(namespace, key);
    const json = this.#store.read((db) =>
      db.value<string>(`SELECT value FROM memories WHERE ${AT_KEY}`, where.namespace, key)
    );
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** The key's values, newest first: the present one, and up to ten before it. */
  history(namespace: Namespace, key: string, options: Partial<Paging> = {}): Page<Version> {
    const where = address(namespace, key), paging = pagingOf(options);
    const rows = this.#store.read((db) =>
      ["memories", "earlier_values"].flatMap((table) =>
        db.all<Stored>(`SELECT ${STORED} FROM ${table} WHERE ${AT_KEY} ORDER BY num DESC`, where.namespace, key)
      )
    );
    return fill(rows.slice(paging.offset), paging, ({ value, updatedAt }) => ({ value: JSON.parse(value), updatedAt }));
  }

  /** Whether there was something to delete. The key's earlier values go too. */
  delete(namespace: Namespace, key: string): boolean {
    const where = address(namespace, key);
    const deleted = this.#store.erase("memories", (db) => {
      db.run(`DELETE FROM earlier_values WHERE ${AT_KEY}`, where.namespace, key);
      return remove(db, where) !== undefined;
    });
    if (deleted) this.ctx.emit("recall:delete", where);
    return deleted;
  }

  /** The keys that are LIKE `pattern`, newest first: all of them, unless a `limit` is given. */
  query(namespace: Namespace, pattern: string, options: Partial<Paging> & { keysOnly?: boolean } = {}): Memories {
    const paging = pagingOf(options);
    return this.#store.read((db) => {
      const rows = db.all<Memory & { num: number }>(
        `SELECT num, key, updated_at AS updatedAt FROM memories WHERE namespace = ? AND key LIKE ?
          ORDER BY num DESC LIMIT ? OFFSET ?`,
        checkNamespace(namespace),
        checkName("pattern", pattern),
        ...limitParams(paging),
      );
      const valueOf = (num: number) => JSON.parse(db.value<string>("SELECT value FROM memories WHERE num = ?", num)!);
      const page = fill(
        rows,
        paging,
        ({ num, key, updatedAt }) => options.keysOnly ? { key, updatedAt } : { key, value: valueOf(num), updatedAt },
      );
      return namespace === undefined && !paging.offset ? { ...page, ...otherNamespaces(db, pattern) } : page;
    });
  }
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

function keepEarlier(db: Db, { namespace, key }: Address, { updatedAt, value }: Stored): void {
  db.run("INSERT INTO earlier_values VALUES (NULL, ?, ?, ?, ?)", namespace, key, updatedAt, value);
  const surplus = `SELECT num FROM earlier_values WHERE ${AT_KEY} ORDER BY num DESC LIMIT -1 OFFSET ${MOST_EARLIER}`;
  db.run(`DELETE FROM earlier_values WHERE num IN (${surplus})`, namespace, key);
}

/** A new conversation does not know which namespaces an earlier one used. */
function otherNamespaces(db: Db, pattern: string): { otherNamespaces?: string[]; otherNamespacesTruncated?: true } {
  const names = db.column(
    `SELECT DISTINCT namespace FROM memories WHERE namespace > '' AND key LIKE ? LIMIT ${MOST_NAMESPACES + 1}`,
    pattern,
  );
  if (names.length <= MOST_NAMESPACES) return names.length ? { otherNamespaces: names } : {};
  return { otherNamespaces: names.slice(0, MOST_NAMESPACES), otherNamespacesTruncated: true };
}
