import { distance } from "fastest-levenshtein";

/** The names that `wanted` may be a slip for, nearest first. */
export function nearMatches(wanted: string, names: Iterable<string>, most = 5): string[] {
  const lower = wanted.slice(0, 200).toLowerCase();
  const allowed = Math.max(2, Math.floor(lower.length / 3));
  return [...new Set(names)]
    .map((name) => {
      const other = name.toLowerCase();
      const overlaps = Math.min(lower.length, other.length) > 2 && (other.includes(lower) || lower.includes(other));
      return { name, gap: Math.min(distance(lower, other), overlaps ? allowed : Infinity) };
    })
    .filter(({ gap }) => gap <= allowed)
    .sort((a, b) => a.gap - b.gap)
    .slice(0, most)
    .map(({ name }) => name);
}

/** A hint that names the near matches, or `otherwise` where there are none. */
export function didYouMean(wanted: string, names: Iterable<string>, otherwise: string): string {
  const near = nearMatches(wanted, names);
  return near.length ? `Did you mean ${near.map((name) => JSON.stringify(name)).join(" or ")}?` : otherwise;
}
