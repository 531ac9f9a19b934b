export function abs(n: bigint): bigint {
  return n < 0n ? -n : n;
}

const LEAD_BITS = 2048n;
const LONG = 1n << (2n * LEAD_BITS);

export function gcd(a: bigint, b: bigint): bigint {
  [a, b] = [abs(a), abs(b)];
  while (b) {
    [a, b] = [b, a % b];
    if (b > LONG) [a, b] = shorten(a, b);
  }
  return a;
}

/** Lehmer's shortcut: finds hundreds of Euclid's steps on the leading bits alone, then applies them all at once. */
function shorten(a: bigint, b: bigint): [bigint, bigint] {
  const shift = BigInt(a.toString(16).length * 4) - LEAD_BITS;
  let [x, y, p, q, r, s] = [a >> shift, b >> shift, 1n, 0n, 0n, 1n];
  while (y >> (LEAD_BITS / 2n)) {
    const times = x / y;
    [x, y, p, q, r, s] = [y, x - times * y, r, s, p - times * r, q - times * s];
  }
  return [abs(p * a + q * b), abs(r * a + s * b)];
}

/** The logarithm of `n`'s size, good to about 15 digits. It tells how long a result will be before it is computed. */
export function log10(n: bigint): number {
  const hex = abs(n).toString(16);
  const lead = hex.slice(0, 13);
  return Math.log10(parseInt(lead, 16)) + (hex.length - lead.length) * Math.log10(16);
}

/** The whole number whose `degree`th power is `n`, if there is one. `n` is not negative. */
export function exactRoot(n: bigint, degree: bigint): bigint | undefined {
  if (n < 2n || degree === 1n) return n;
  const bits = log10(n) / Math.log10(2) / Number(degree);
  if (bits < 0.99) return undefined;
  // Newton's method falls to the root from above, and is quick only from close by.
  const shift = Math.max(0, Math.floor(bits) - 30);
  let root = BigInt(Math.ceil(2 ** (bits - shift)) + 1) << BigInt(shift);
  for (;;) {
    const next = ((degree - 1n) * root + n / root ** (degree - 1n)) / degree;
    if (next >= root) return root ** degree === n ? root : undefined;
    root = next;
  }
}

/** The product of `from` to `to`, by halves, which keeps the factors of like size. */
export function product(from: bigint, to: bigint): bigint {
  if (from >= to) return from === to ? from : 1n;
  const middle = (from + to) / 2n;
  return product(from, middle) * product(middle + 1n, to);
}
