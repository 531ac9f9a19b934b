const MAX_REMEMBERED = 5000;

/** For what a column repeats many times, such as the day of a time, or the sign and currency around an amount. */
export function remembering<T>(read: (text: string) => T | undefined): (text: string) => T | undefined {
  const known = new Map<string, T | null>();
  return (text) => {
    let meaning = known.get(text);
    if (meaning === undefined) {
      if (known.size > MAX_REMEMBERED) known.clear();
      known.set(text, meaning = read(text) ?? null);
    }
    return meaning ?? undefined;
  };
}
