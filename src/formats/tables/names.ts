/** A repeated name becomes `id_2`, skipping any that is taken. SQLite's names ignore case. */
export function distinctNames(names: string[]): string[] {
  const taken = new Set(names.map((name) => name.toLowerCase()));
  const lastSuffix = new Map<string, number>();
  return names.map((name) => {
    const key = name.toLowerCase();
    let suffix = lastSuffix.get(key);
    if (suffix === undefined) {
      lastSuffix.set(key, 1);
      return name;
    }
    do suffix++; while (taken.has(`${key}_${suffix}`));
    lastSuffix.set(key, suffix);
    taken.add(`${key}_${suffix}`);
    return `${name}_${suffix}`;
  });
}
