// The names of the cache's files that are not whole copies.
const SUFFIX = ".tmp";

export function draftName(): string {
  return crypto.randomUUID() + SUFFIX;
}

/** Where a load puts what it cannot hold in memory. */
export function spillOf(draft: string): string {
  return draft + SUFFIX;
}

export function isDraft(name: string): boolean {
  return name.endsWith(SUFFIX);
}
