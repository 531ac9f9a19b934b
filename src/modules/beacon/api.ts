import type { ModuleContext } from "../../core/context.ts";
import type { Db } from "../store/db.ts";
import { type Kind, KINDS } from "../store/declare.ts";
import { fill, type Page } from "../store/pages.ts";
import { type Store, storeFor } from "../store/store.ts";
import { matchFor } from "./match.ts";
import { snippetOf } from "./snippet.ts";
import { type Address, loadEntry, rebuildIndex } from "./sources.ts";

export interface SearchOptions {
  maxResults?: number;
  offset?: number;
  types?: Kind[];
}

export interface Result extends Address {
  type: Kind;
  snippet: string;
  /** BM25 as a share of the best match's, since its own scale depends on the size of the store. */
  score: number;
}

/** A key or a name counts three times as much as the rest. Lower is better. */
const RANK = "bm25(search, 3, 1)";

/** `ctx.beacon`. Every method is synchronous. */
export class Beacon {
  #store: Store;

  constructor(ctx: Pick<ModuleContext, "policy">) {
    this.#store = storeFor(ctx.policy);
  }

  search(query: string, { maxResults = 20, offset = 0, types }: SearchOptions = {}): Page<Result> {
    return this.#store.read((db) => {
      const { ranked, terms } = rank(db, query, types?.length ? types : KINDS, offset + maxResults + 1);
      return fill(ranked.slice(offset), { limit: maxResults, offset }, ({ rowid, bm25 }) => {
        const { type, address, entry: { title, body } } = loadEntry(db, rowid);
        // A memory's title is its key, which the result shows anyway.
        const snippet = snippetOf(type === "node" ? `${title}: ${body}` : body, terms);
        return { type, ...address, snippet, score: Number((bm25 / ranked[0].bm25).toPrecision(3)) };
      });
    });
  }

  /** The ids of all nodes that match, best first. */
  matchingNodes(query: string): string[] {
    return this.#store.read((db) =>
      rank(db, query, ["node"], -1).ranked.map(({ rowid }) => loadEntry(db, rowid).address.key)
    );
  }

  /** Gives the number of entries. */
  reindex(): number {
    return this.#store.write(rebuildIndex);
  }
}

interface Ranking {
  ranked: { rowid: number; bm25: number }[];
  terms: string[];
}

function rank(db: Db, query: string, types: readonly Kind[], limit: number): Ranking {
  const places = KINDS.flatMap((kind, place) => types.includes(kind) ? [place] : []);
  const kinds = `rowid % ${KINDS.length} IN (${places})`;
  const { expression, terms } = matchFor(db, query, kinds);
  // Among equals, the newest comes first.
  const sql = `SELECT rowid, ${RANK} AS bm25 FROM search WHERE search MATCH ? AND ${kinds}
    ORDER BY bm25, rowid DESC LIMIT ?`;
  return { ranked: expression ? db.all(sql, expression, BigInt(limit)) : [], terms };
}
