// Finds the copies that the loader has put on disk. Each is a database of one table, with a label beside it.
import { join } from "node:path";
import { VERSION } from "../../../core/version.ts";
import { isPacked } from "../../../formats/tables/formats.ts";
import { type Label, namesIn, readLabel } from "./labels.ts";
import { covers, type FileSpec, type Need } from "./spec.ts";

/** A smaller file is read again sooner than a loader could start. */
const LARGE_BYTES = 2 << 20;
const PACKED_RATIO = 5;

export interface Copy extends Label {
  path: string;
}

async function digest(...parts: unknown[]): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(parts)));
  return new Uint8Array(hash, 0, 12).toHex();
}

export function isLarge({ source }: FileSpec): boolean {
  return source.files.reduce((sum, { path, bytes }) => sum + bytes * (isPacked(path) ? PACKED_RATIO : 1), 0) >
    LARGE_BYTES;
}

/** What the names of all copies of this version of a table begin with. */
export function tableKey({ name, source, versions }: FileSpec): Promise<string> {
  return digest(name, versions, source.options, source.pattern && source.files, VERSION);
}

export async function copyName(spec: FileSpec, { names, keys }: Need): Promise<string> {
  return `${await tableKey(spec)}-${await digest(names, keys)}`;
}

export function copiesOf(cacheDir: string, key: string): Copy[] {
  return namesIn(cacheDir).flatMap((name) => {
    if (!name.startsWith(key) || !name.endsWith(".db")) return [];
    const path = join(cacheDir, name), label = readLabel(path.replace(/db$/, "json"));
    return label ? [{ ...label, path }] : [];
  });
}

export function isGroupedFor({ keys }: Label, need: Need): boolean {
  return Boolean(need.keys?.length) && String(keys?.toSorted()) === String(need.keys?.toSorted());
}

/** One that is grouped as the statement is, or else the narrowest that serves. */
export function bestCopy(copies: Copy[], need: Need): Copy | undefined {
  const cost = (copy: Copy) => isGroupedFor(copy, need) ? 0 : 1 + copy.about.columns.length;
  return copies.filter((copy) => covers(copy.about, need) && (need.names || !copy.keys))
    .sort((a, b) => cost(a) - cost(b))[0];
}
