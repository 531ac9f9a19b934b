import type { Decimal } from "decimal.js";
import { invalid } from "../../../core/errors.ts";
import { MAX_DIGITS, tooLarge, Unsettled } from "./faults.ts";
import { Fraction, ONE, ZERO } from "./fraction.ts";
import { abs, log10 } from "./integers.ts";
import { type Interval, Intervals } from "./intervals.ts";

/** A value stays a fraction for as long as it can, and is an interval after that. */
export type Real = Fraction | Interval;

/** A fraction with a longer denominator is slow to reduce, and goes on as an interval. */
const MAX_DENOMINATOR_DIGITS = 20_000;
/** No number of digits can prove that sin(pi) is 0, so values that agree to this many are taken as equal. */
export const SURE_DIGITS = 200;

/** Arithmetic for one attempt at an expression. Where its digits cannot decide a question, it throws `Unsettled`. */
export class Reals {
  readonly intervals: Intervals;
  /** Whether two values were taken as equal without proof. */
  assumedEqual = false;
  readonly notes = new Set<string>();
  /** The most digits that any value has had before or after its point. */
  #scale = 0;

  constructor(digits: number) {
    this.intervals = new Intervals(digits);
  }

  bounds(x: Real): Interval {
    if (x instanceof Fraction) {
      this.#scale = Math.max(this.#scale, log10(x.top), log10(x.bottom));
      return this.intervals.around(x);
    }
    if (x.low.gt(0) || x.high.lt(0)) this.#scale = Math.max(this.#scale, Math.abs(x.low.e));
    return x;
  }

  /**
   * Takes bounds as one point if they are within `unit` × 1e-200, and closer still where the values were extreme:
   * 1 + exp(-1000) is not 1, and cos(1e-300) differs from 1 by the square of its argument.
   */
  takeAsPoint(x: Interval, unit: Decimal.Value = 1): void {
    const digits = SURE_DIGITS + 2 * Math.ceil(this.#scale);
    if (this.intervals.width(x).div(unit).gt(`1e-${digits}`)) throw new Unsettled();
    this.assumedEqual = true;
  }

  sign(x: Real): number {
    if (x instanceof Fraction) return x.sign;
    if (x.low.gt(0)) return 1;
    if (x.high.lt(0)) return -1;
    this.takeAsPoint(x);
    return 0;
  }

  floor(x: Real): Fraction {
    if (x instanceof Fraction) return Fraction.of(x.floor());
    if (!x.low.floor().eq(x.high.floor())) this.takeAsPoint(x);
    return Fraction.of(BigInt(x.high.floor().toFixed()));
  }

  /** The value as an integer, if it is one. */
  whole(x: Real): bigint | undefined {
    const floor = this.floor(x);
    return this.sign(this.subtract(x, floor)) === 0 ? floor.top : undefined;
  }

  negate(x: Real): Real {
    return x instanceof Fraction ? x.negated() : { low: x.high.neg(), high: x.low.neg() };
  }

  add(a: Real, b: Real): Real {
    if (a instanceof Fraction && b instanceof Fraction) return this.fit(a.plus(b));
    return this.intervals.add(this.bounds(a), this.bounds(b));
  }

  subtract(a: Real, b: Real): Real {
    return this.add(a, this.negate(b));
  }

  multiply(a: Real, b: Real): Real {
    if (a instanceof Fraction && b instanceof Fraction) return this.fit(a.times(b));
    if ([a, b].some((x) => x instanceof Fraction && x.sign === 0)) return ZERO;
    return this.intervals.multiply(this.bounds(a), this.bounds(b));
  }

  divide(a: Real, b: Real): Real {
    if (this.sign(b) === 0) throw invalid("Division by zero", "Check the divisor");
    return this.multiply(a, b instanceof Fraction ? b.inverted() : this.intervals.invert(b));
  }

  power(base: Real, exponent: Real): Real {
    const sign = this.sign(base);
    if (sign > 0) return this.#powerOfPositive(base, exponent);
    if (sign === 0) {
      if (this.sign(exponent) < 0) throw invalid("A negative power of zero is a division by zero");
      return this.sign(exponent) === 0 ? ONE : ZERO;
    }

    const whole = exponent instanceof Fraction ? undefined : this.whole(exponent);
    const ratio = whole === undefined ? exponent : Fraction.of(whole);
    if (!(ratio instanceof Fraction) || ratio.bottom % 2n === 0n) {
      throw invalid("This power of a negative number is not a real number", "For -(a^b), leave out the brackets");
    }
    const size = this.#powerOfPositive(this.negate(base), ratio);
    return ratio.top % 2n === 0n ? size : this.negate(size);
  }

  /** Refuses an exact value that is too large, and gives up the exactness of one that is too intricate. */
  fit(x: Fraction): Real {
    const bottomDigits = log10(x.bottom);
    if (log10(x.top) - bottomDigits >= MAX_DIGITS) throw tooLarge();
    return bottomDigits > MAX_DENOMINATOR_DIGITS ? this.bounds(x) : x;
  }

  #powerOfPositive(base: Real, exponent: Real): Real {
    if (base instanceof Fraction && base.top === base.bottom) return ONE;
    if (exponent instanceof Fraction) {
      if (exponent.sign === 0) return ONE;
      const root = base instanceof Fraction && base.root(exponent.bottom);
      const longest = root ? Math.max(log10(root.top), log10(root.bottom)) : Infinity;
      if (root && longest * Number(abs(exponent.top)) <= MAX_DIGITS) return this.fit(root.power(exponent.top));
      if (exponent.top === 1n && exponent.bottom === 2n) return this.intervals.rising("sqrt", this.bounds(base));
    }
    const logarithm = this.intervals.rising("ln", this.bounds(base));
    return this.intervals.exp(this.intervals.multiply(logarithm, this.bounds(exponent)));
  }
}
