const MAX_REMEMBERED = 5000;

/** For what a column repeats many times, such as the day of a time, or the sign and currency around an amount. */
export function remembering<K, T>(read: (key: K) => T | undefined): (key: K) => T | undefined {
  const known = new Map<K, T | null>();
  return (key) => {
    let meaning = known.get(key);
    if (meaning === undefined) {
      if (known.size > MAX_REMEMBERED) known.clear();
      known.set(key, meaning = read(key) ?? null);
    }
    return meaning ?? undefined;
  };
}
