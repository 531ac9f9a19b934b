// What may leave the cache.
import { attempt, namesIn, readLabel } from "../data/labels.ts";
import { versionOf } from "../data/version.ts";
import { isDraft } from "./drafts.ts";

const MAX_CACHE_BYTES = 4 * 1024 ** 3;
/** The cache holds copies of the user's data, which should not long outlive their use. */
const MAX_IDLE_MS = 7 * 86_400_000;
/** A running load writes to its draft far more often than this, and a paused one ends sooner. */
const MAX_DRAFT_IDLE_MS = 10 * 60_000;

/**
 * The files of copies whose own files are deleted or changed, of dead loads, and of whatever was used least once the
 * cache is full. The newest copy stays, however large.
 */
export function spentFiles(cacheDir: string, maxBytes = MAX_CACHE_BYTES): string[] {
  const files = namesIn(cacheDir).flatMap((name) => {
    const info = attempt(() => Deno.statSync(`${cacheDir}/${name}`));
    return info ? [{ name, size: info.size, usedAt: Math.max(Number(info.atime), Number(info.mtime)) }] : [];
  });
  const entries = [...Map.groupBy(files, ({ name }) => name.split(".")[0])].map(([stem, files]) => ({
    stem,
    names: files.map(({ name }) => name),
    size: files.reduce((sum, { size }) => sum + size, 0),
    // Sweeping reads every label, so a label's time says nothing.
    idleMs: Date.now() - (files.find(({ name }) => !name.endsWith(".json")) ?? files[0]).usedAt,
  }));
  let bytes = 0;
  return entries.sort((a, b) => a.idleMs - b.idleMs).flatMap(({ stem, names, size, idleMs }) => {
    if (isDraft(names[0])) return idleMs > MAX_DRAFT_IDLE_MS ? names : [];
    const isCrowded = bytes > 0 && bytes + size > maxBytes;
    if (idleMs > MAX_IDLE_MS || isCrowded || isOrphan(`${cacheDir}/${stem}.json`)) return names;
    bytes += size;
    return [];
  });
}

function isOrphan(path: string): boolean {
  const label = readLabel(path);
  try {
    // Version 0.1.0 did not record the files.
    return Boolean(
      label && (!label.versions || Object.entries(label.versions).some(([file, was]) => versionOf(file) !== was)),
    );
  } catch (error) {
    // A file that cannot be looked at may still be there, and another server's to use.
    return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
  }
}
