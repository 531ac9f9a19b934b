import type { ModuleContext } from "../../core/context.ts";
import type { Paging } from "../../core/paging.ts";
import type { Db } from "../store/db.ts";
import { fill, limitParams, type Page, pagingOf } from "../store/pages.ts";
import { index, memoryEntry, unindex } from "../store/search_index.ts";
import { type Store, storeFor } from "../store/store.ts";
import { checkName, toJson } from "../store/values.ts";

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

const MOST_NAMESPACES = 50;
/** An event is copied to the host whether or not anyone listens. */
const LONGEST_IN_EVENT = 1_000_000;

/** `ctx.recall`. Every method is synchronous. */
export class Recall {
  #store: Store;

  constructor(private ctx: Pick<ModuleContext, "policy" | "emit">) {
    this.#store = storeFor(ctx.policy);
  }

  set(namespace: Namespace, key: string, value: unknown): void {
    const row = { ...address(namespace, key), value: toJson("value", value) };
    this.#store.write((db) => {
      remove(db, row);
      const { lastInsertRowid } = db.run(
        "INSERT INTO memories (namespace, key, updated_at, value) VALUES (?, ?, ?, ?)",
        row.namespace,
        key,
        new Date().toISOString(),
        row.value,
      );
      index(db, "recall", lastInsertRowid, memoryEntry(row));
    });
    const told = row.value.length <= LONGEST_IN_EVENT ? { value } : {};
    this.ctx.emit("recall:set", { namespace: row.namespace, key, ...told });
  }

  /** Undefined if nothing is saved there. */
  get(namespace: Namespace, key: string): unknown {
    const where = address(namespace, key);
    const json = this.#store.read((db) =>
      db.value<string>("SELECT value FROM memories WHERE namespace = ? AND key = ?", where.namespace, key)
    );
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** Whether there was something to delete. */
  delete(namespace: Namespace, key: string): boolean {
    const where = address(namespace, key);
    const deleted = this.#store.write((db) => remove(db, where));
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

function address(namespace: Namespace, key: string): { namespace: string; key: string } {
  return { namespace: checkNamespace(namespace), key: checkName("key", key) };
}

function remove(db: Db, { namespace, key }: { namespace: string; key: string }): boolean {
  const num = db.value<number>("DELETE FROM memories WHERE namespace = ? AND key = ? RETURNING num", namespace, key);
  if (num !== undefined) unindex(db, "recall", num);
  return num !== undefined;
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
