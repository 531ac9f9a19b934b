// Searches text four bytes at a time: https://graphics.stanford.edu/~seander/bithacks.html#HasLessInWord
const ONES = 0x01010101, TOP_BITS = ONES << 7;
/** Both kinds of line end are below 14. */
const CONTROLS = 14 * ONES;

/** Moves on to `wanted` or a line end. It may stop sooner: at another control character, or in the last three bytes. */
export function skipTo(text: DataView, at: number, length: number, wanted: number): number {
  for (const pattern = Math.imul(wanted, ONES); at + 4 <= length; at += 4) {
    const word = text.getInt32(at, true), unlike = word ^ pattern;
    const found = ((unlike - ONES) & ~unlike | (word - CONTROLS) & ~word) & TOP_BITS;
    if (found) return at + ((31 - Math.clz32(found & -found)) >> 3);
  }
  return at;
}
