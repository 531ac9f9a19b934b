// Ways to settle several doubts with one entry of `files`.
import type { Fix, ReadOptions } from "../../../formats/tables/table.ts";

const MAX_FIXES = 4;

/** Leaving a column as text settles how it sorts, but a sum of it would be as wrong as before. */
export function withoutText(fixes: Fix[]): Fix[] {
  const others = fixes.filter(({ options }) => !Object.values(options.types ?? {}).includes("text"));
  return others.length ? others : fixes;
}

/** Each list has the ways to settle one doubt. Each result settles them all. */
export function combined(lists: Fix[][]): Fix[] {
  if (lists.length === 1) return lists[0];
  return lists.map(withoutText).reduce((earlier, later) => {
    const both = earlier.flatMap((a) => later.filter((b) => agree(a.options, b.options)).map((b) => join(a, b)));
    return both.length ? both.slice(0, MAX_FIXES) : earlier;
  });
}

function agree(a: ReadOptions, { types: _, ...b }: ReadOptions): boolean {
  return Object.entries(b).every(([key, value]) => (a[key as keyof ReadOptions] ?? value) === value);
}

function join(a: Fix, b: Fix): Fix {
  const types = (a.options.types || b.options.types) && { ...a.options.types, ...b.options.types };
  const clause = b.when[0].toLowerCase() + b.when.slice(1);
  const when = a.when.toLowerCase().includes(clause.toLowerCase()) ? a.when : `${a.when}, and ${clause}`;
  return { when, options: { ...a.options, ...b.options, types } };
}
