// Reads what the scanner keeps in the store. The tables are in store/scanner_schema.ts.
import type { Param } from "../../../store/db.ts";
import type { Store } from "../../../store/store.ts";
import type { Facts, Mention, Outline } from "../facts.ts";
import type { Shelf } from "../link/tracker.ts";
import type { Folder } from "../workspace.ts";
import { unpackMentions, unpackUse } from "./packing.ts";

export interface FileRow {
  id: string;
  stamp: string;
  hash: string;
  size: number;
  outline: string | null;
  shape: string | null;
  ambient: Facts["ambient"] | null;
  problem: string | null;
  linked: number;
  checked: number;
  reshaped: number;
  imports: string;
  exposes: string;
}

/**
 * What settles a row of `code_mentions`, as its `typed`. Keys cost the checker most and call nothing, so only
 * references and renames ask about them. What is `never` settled is the list of an unread file's words. A row
 * `asFlow` is named `Holder.member`, and keeps for the next rename which members stand for each other in its file.
 */
export const Settled = { byName: 0, asMember: 1, asKey: 2, never: 3, asFlow: 4 } as const;

export type FileMention = Mention & { file: string };

export interface Pending {
  file: string;
  name: string;
  typed: number;
}

export class Records implements Shelf {
  #outlines = new Map<string, Outline>();
  #mentions = new Map<string, readonly Readonly<FileMention>[]>();
  #pending = new Map<string, Pending[]>();

  constructor(private store: Pick<Store, "read">) {}

  all<Row>(sql: string, ...params: Param[]): Row[] {
    return this.store.read((db) => db.all<Row>(sql, ...params));
  }

  column<Value = string>(sql: string, ...params: Param[]): Value[] {
    return this.store.read((db) => db.column<Value>(sql, ...params));
  }

  folders(): Folder[] {
    return this.all<Record<string, string>>("SELECT id, exclude FROM code_folders ORDER BY id")
      .map(({ id, exclude }) => ({ id, exclude: JSON.parse(exclude) }));
  }

  files(): string[] {
    return this.column("SELECT id FROM code_files WHERE outline IS NOT NULL");
  }

  allTags(): { tag: string; file: string }[] {
    return this.all("SELECT tag, file FROM code_tags ORDER BY tag, file");
  }

  filesTagged(tag: string): string[] {
    return this.column("SELECT file FROM code_tags WHERE tag = ? ORDER BY file", tag);
  }

  /** Ask only once every changed file has been read. */
  outline(file: string): Outline {
    const sql = "SELECT outline FROM code_facts WHERE file = ?";
    return this.#outlines.getOrInsertComputed(file, () => JSON.parse(this.column(sql, file)[0]));
  }

  /** Where a file's symbols and imports are written. */
  sites(file: string): Pick<Facts, "sites" | "importLines" | "scriptLines"> {
    return JSON.parse(this.column("SELECT sites FROM code_facts WHERE file = ?", file)[0]);
  }

  facts(file: string): Facts {
    const [row] = this.all<Record<string, string>>("SELECT outline, sites, rest FROM code_facts WHERE file = ?", file);
    const outline = this.#outlines.getOrInsertComputed(file, () => JSON.parse(row.outline)),
      rest = JSON.parse(row.rest);
    return { outline, ...JSON.parse(row.sites), ...rest, uses: rest.uses.map(unpackUse) };
  }

  /** The mentions of a name, or in a file. A token that names alone resolve is not repeated from the type checker. */
  mentions(by: "name" | "file", value: string, withKeys = true): readonly Readonly<FileMention>[] {
    // A search for callers meets hundreds of symbols of one common name.
    return this.#mentions.getOrInsertComputed(`${by} ${withKeys} ${value}`, () => this.#read(by, value, withKeys));
  }

  /** Where a name is written that the type checker was not asked about. */
  pending(name: string): Pending[] {
    const sql = "SELECT file, name, typed FROM code_mentions WHERE name = ? AND typed <= ? AND mentions IS NULL";
    return this.#pending.getOrInsertComputed(name, () => this.all(sql, name, Settled.asKey));
  }

  /** Call it after each write to the mentions, and when a call ends. */
  forgetMentions(): void {
    this.#mentions.clear();
    this.#pending.clear();
  }

  #read(by: "name" | "file", value: string, withKeys: boolean): FileMention[] {
    const rows = this.all<Record<string, string>>(
      `SELECT file, mentions FROM code_mentions WHERE ${by} = ? AND typed <= ? AND mentions IS NOT NULL ORDER BY typed DESC`,
      value,
      withKeys ? Settled.asKey : Settled.asMember,
    );
    const found = new Map<string, FileMention>();
    for (const { file, mentions } of rows) {
      for (const mention of unpackMentions(mentions)) {
        found.set(`${file}\0${mention.token}\0${mention.shorthand}`, Object.assign(mention, { file }));
      }
    }
    return [...found.values()].sort(inFileOrder);
  }
}

export function inFileOrder(a: Pick<FileMention, "file" | "token">, b: Pick<FileMention, "file" | "token">): number {
  return a.file === b.file ? a.token[0] - b.token[0] || a.token[1] - b.token[1] : a.file < b.file ? -1 : 1;
}
