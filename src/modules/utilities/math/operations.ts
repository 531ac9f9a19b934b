import { invalid } from "../../../core/errors.ts";
import { MAX_DIGITS, tooLarge } from "./faults.ts";
import { Fraction, HALF, ONE, TEN, ZERO } from "./fraction.ts";
import { abs, gcd, log10, product } from "./integers.ts";
import type { Real, Reals } from "./reals.ts";

export type Operation = (reals: Reals, operands: Real[]) => Real;

export const OPERATORS = {
  "+": (reals, [a, b]) => reals.add(a, b),
  "-": (reals, [a, b]) => reals.subtract(a, b),
  "*": (reals, [a, b]) => reals.multiply(a, b),
  "/": (reals, [a, b]) => reals.divide(a, b),
  "^": (reals, [a, b]) => reals.power(a, b),
  "%": remainder,
  "!": factorial,
  negate: (reals, [x]) => reals.negate(x),
} satisfies Record<string, Operation>;

export const CONSTANTS = new Map<string, Operation>([
  ["pi", (reals) => reals.intervals.pi()],
  ["e", (reals) => reals.intervals.exp(reals.bounds(ONE))],
]);

/** Each takes from one operand up to `most`. */
export const FUNCTIONS = new Map<string, { most: number; apply: Operation }>([
  ["sqrt", { most: 1, apply: sqrt }],
  ["abs", { most: 1, apply: (reals, [x]) => withSign(reals, x, reals.sign(x)) }],
  ["round", { most: 2, apply: round }],
  ["floor", { most: 1, apply: (reals, [x]) => reals.floor(x) }],
  ["ceil", { most: 1, apply: (reals, [x]) => reals.floor(reals.negate(x)).negated() }],
  ["min", { most: Infinity, apply: (reals, all) => extreme(reals, all, -1) }],
  ["max", { most: Infinity, apply: (reals, all) => extreme(reals, all, 1) }],
  ["gcd", { most: Infinity, apply: (reals, all) => Fraction.of(wholes(reals, all, "gcd").reduce(gcd, 0n)) }],
  ["lcm", { most: Infinity, apply: lcm }],
  ["ln", { most: 1, apply: ln }],
  ["log10", { most: 1, apply: (reals, [x]) => logarithm(reals, x, TEN) }],
  ["log2", { most: 1, apply: (reals, [x]) => logarithm(reals, x, Fraction.of(2n)) }],
  ["exp", { most: 1, apply: (reals, [x]) => isZero(x) ? ONE : reals.intervals.exp(reals.bounds(x)) }],
  ["sin", { most: 1, apply: sin }],
  ["cos", { most: 1, apply: cos }],
  ["tan", { most: 1, apply: tan }],
]);

/** A number as typed: `digits` × 10 ^ `exponent`. */
export function literal(digits: bigint, exponent: bigint): Operation {
  return (reals) => digits ? reals.multiply(Fraction.of(digits), reals.power(TEN, Fraction.of(exponent))) : ZERO;
}

function isZero(x: Real): boolean {
  return x instanceof Fraction && x.sign === 0;
}

function withSign(reals: Reals, x: Real, sign: number): Real {
  return sign === 0 ? ZERO : sign < 0 ? reals.negate(x) : x;
}

function wholes(reals: Reals, operands: Real[], user: string): bigint[] {
  return operands.map((x) => {
    const whole = reals.whole(x);
    if (whole === undefined) throw invalid(`Only whole numbers fit ${user}`, "Apply round, floor or ceil first");
    return whole;
  });
}

function remainder(reals: Reals, [a, b]: Real[]): Real {
  const quotient = reals.divide(a, b);
  const sign = reals.sign(quotient);
  if (sign < 0) reals.notes.add("% takes the sign of its left side. For the sign of its right, use (a % b + b) % b");
  const truncated = withSign(reals, reals.floor(withSign(reals, quotient, sign)), sign);
  return reals.subtract(a, reals.multiply(b, truncated));
}

function factorial(reals: Reals, operands: Real[]): Real {
  const [n] = wholes(reals, operands, "a factorial");
  if (n < 0n) throw invalid("A negative number has no factorial");
  // Stirling's formula gives its length.
  if (Number(n) * Math.log10(Number(n) / Math.E) > MAX_DIGITS) throw tooLarge();
  return reals.fit(Fraction.of(product(1n, n)));
}

function sqrt(reals: Reals, [x]: Real[]): Real {
  if (reals.sign(x) < 0) throw invalid("The square root of a negative number is not a real number");
  return reals.power(x, HALF);
}

function round(reals: Reals, [x, places = ZERO]: Real[]): Real {
  const scale = reals.power(TEN, Fraction.of(wholes(reals, [places], "the places of round")[0]));
  const sign = reals.sign(x);
  const size = reals.floor(reals.add(reals.multiply(withSign(reals, x, sign), scale), HALF));
  return reals.divide(withSign(reals, size, sign), scale);
}

function extreme(reals: Reals, operands: Real[], direction: number): Real {
  return operands.reduce((best, x) => reals.sign(reals.subtract(x, best)) === direction ? x : best);
}

function lcm(reals: Reals, operands: Real[]): Real {
  return Fraction.of(
    wholes(reals, operands, "lcm").reduce((multiple, n) => {
      const next = multiple && abs(multiple / gcd(multiple, n) * n);
      if (log10(next) >= MAX_DIGITS) throw tooLarge();
      return next;
    }, 1n),
  );
}

function ln(reals: Reals, [x]: Real[]): Real {
  if (reals.sign(x) <= 0) throw invalid("Zero and negative numbers have no logarithm");
  return x instanceof Fraction && x.top === x.bottom ? ZERO : reals.intervals.rising("ln", reals.bounds(x));
}

function logarithm(reals: Reals, x: Real, base: Fraction): Real {
  if (x instanceof Fraction && x.sign > 0) {
    const guess = BigInt(Math.round((log10(x.top) - log10(x.bottom)) / log10(base.top)));
    const power = base.power(guess);
    if (power.top === x.top && power.bottom === x.bottom) return Fraction.of(guess);
  }
  return reals.divide(ln(reals, [x]), ln(reals, [base]));
}

function sin(reals: Reals, [x]: Real[]): Real {
  return isZero(x) ? ZERO : reals.intervals.wave("sin", reals.bounds(x));
}

function cos(reals: Reals, [x]: Real[]): Real {
  return isZero(x) ? ONE : reals.intervals.wave("cos", reals.bounds(x));
}

function tan(reals: Reals, operands: Real[]): Real {
  const cosine = cos(reals, operands);
  if (reals.sign(cosine) === 0) throw invalid("tan has no value at an odd multiple of pi/2, where the cosine is zero");
  return reals.divide(sin(reals, operands), cosine);
}
