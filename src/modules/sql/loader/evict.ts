import { join } from "node:path";

const MAX_CACHE_BYTES = 4 * 1024 ** 3;
/** The cache holds copies of the user's data, which should not long outlive their files. */
const MAX_IDLE_MS = 7 * 86_400_000;
/** A running load writes to its draft far more often than this. */
const MAX_DRAFT_IDLE_MS = 10 * 60_000;

/** Removes older versions of the table just `loaded`, dead drafts, and whatever was used least once the cache is full. */
export function evict(cacheDir: string, loaded: string, maxBytes = MAX_CACHE_BYTES): void {
  const files = [...Deno.readDirSync(cacheDir)].flatMap(({ name }) => {
    const info = unlessGone(() => Deno.statSync(join(cacheDir, name)));
    return info ? [{ name, size: info.size, usedAt: Math.max(Number(info.atime), Number(info.mtime)) }] : [];
  });
  const entries = [...Map.groupBy(files, ({ name }) => name.split(".")[0])].map(([stem, files]) => ({
    stem,
    files,
    size: files.reduce((sum, { size }) => sum + size, 0),
    idleMs: stem === loaded ? -Infinity : Date.now() - Math.max(...files.map(({ usedAt }) => usedAt)),
  }));
  let bytes = 0;
  for (const { stem, files, size, idleMs } of entries.sort((a, b) => a.idleMs - b.idleMs)) {
    const isSpent = files[0].name.endsWith(".tmp")
      ? idleMs > MAX_DRAFT_IDLE_MS
      : stem.startsWith(loaded.split("-")[0]) || idleMs > MAX_IDLE_MS || bytes + size > maxBytes;
    if (stem === loaded || !isSpent) bytes += size;
    else for (const { name } of files) unlessGone(() => Deno.removeSync(join(cacheDir, name)));
  }
}

/** Another process may have removed the file, or on Windows have it open. */
function unlessGone<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
