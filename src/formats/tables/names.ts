/** A name as it would be typed in SQL. */
export function tidy(name: string): string {
  return name.replace(/[\s\0]+/g, " ").trim().normalize();
}

/** The same for names that differ only in case and spacing. */
export function nameKey(name: string): string {
  return tidy(name).toLowerCase().replace(/[ _-]/g, "");
}

/** "C7" is in column 2. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

export function lettersOf(column: number): string {
  return (column < 26 ? "" : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + column % 26);
}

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
