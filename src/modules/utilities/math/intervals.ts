import { Decimal } from "decimal.js";
import { ToolError } from "../../../core/errors.ts";
import { MAX_DIGITS, tooLarge, Unsettled } from "./faults.ts";
import type { Fraction } from "./fraction.ts";

/** Bounds between which a value is certain to lie. */
export interface Interval {
  low: Decimal;
  high: Decimal;
}

/** decimal.js holds pi and ln(10) to 1,025 digits, and a sine needs them to twice its own. */
export const MAX_WORKING_DIGITS = 1010;
const MAX_WAVE_DIGITS = 500;
/** Well inside the exponents at which decimal.js would turn a value into zero. */
const MIN_EXPONENT = -1e14;

/** Arithmetic that rounds outwards, so that digits which both bounds share are true digits. */
export class Intervals {
  #down: Decimal.Constructor;
  #up: Decimal.Constructor;

  constructor(private digits: number) {
    this.#down = Decimal.clone({ precision: digits, rounding: Decimal.ROUND_FLOOR });
    this.#up = Decimal.clone({ precision: digits, rounding: Decimal.ROUND_CEIL });
  }

  around({ top, bottom }: Fraction): Interval {
    const [a, b] = [new Decimal(String(top)), new Decimal(String(bottom))];
    return { low: this.#down.div(a, b), high: this.#up.div(a, b) };
  }

  pi(): Interval {
    return { low: this.#down.acos(-1), high: this.#up.acos(-1) };
  }

  width({ low, high }: Interval): Decimal {
    return this.#up.sub(high, low);
  }

  add(a: Interval, b: Interval): Interval {
    return checked({ low: this.#down.add(a.low, b.low), high: this.#up.add(a.high, b.high) });
  }

  multiply(a: Interval, b: Interval): Interval {
    const corners = [a.low, a.high].flatMap((x) => [b.low, b.high].map((y) => [x, y]));
    return checked({
      low: Decimal.min(...corners.map(([x, y]) => this.#down.mul(x, y))),
      high: Decimal.max(...corners.map(([x, y]) => this.#up.mul(x, y))),
    });
  }

  /** The interval must not hold zero. */
  invert({ low, high }: Interval): Interval {
    return checked({ low: this.#down.div(1, high), high: this.#up.div(1, low) });
  }

  exp(x: Interval): Interval {
    if (x.low.gt(MAX_DIGITS * Math.LN10)) throw tooLarge();
    if (x.high.lt(MIN_EXPONENT)) throw tooSmall();
    if (this.width(x).gt(1)) throw new Unsettled();
    return this.rising("exp", x);
  }

  /** Applies a function that never falls within the interval. */
  rising(name: "sqrt" | "ln" | "exp" | "sin", { low, high }: Interval, digits = this.digits): Interval {
    const Near = Decimal.clone({ precision: digits });
    const at = (x: Decimal) => withinConstants(() => Near[name](x));
    const from = at(low.toSD(digits, Decimal.ROUND_FLOOR));
    const to = at(high.toSD(digits, Decimal.ROUND_CEIL));
    const slack = (y: Decimal) => y.abs().times(`1e${2 - digits}`);
    return checked({ low: this.#down.sub(from, slack(from)), high: this.#up.add(to, slack(to)) });
  }

  wave(name: "sin" | "cos", x: Interval): Interval {
    const digits = Math.min(this.digits, MAX_WAVE_DIGITS);
    // This way keeps the significant digits of a tiny sine.
    if (name === "sin" && x.low.gt(-1) && x.high.lt(1)) return this.rising(name, x, digits);
    // Neither wave is ever steeper than 1, so a value moves no further than its argument.
    const start = x.low.toSD(digits, Decimal.ROUND_FLOOR);
    const reach = this.#up.sub(x.high, start).plus(`1e${3 - digits}`);
    if (reach.gt(1)) throw new Unsettled();
    const middle = withinConstants(() => Decimal.clone({ precision: digits })[name](start));
    return { low: this.#down.sub(middle, reach), high: this.#up.add(middle, reach) };
  }
}

function checked(x: Interval): Interval {
  if (Math.max(x.low.e, x.high.e) >= MAX_DIGITS) throw tooLarge();
  if (Math.min(x.low.e, x.high.e) < MIN_EXPONENT) throw tooSmall();
  return x;
}

function tooSmall(): ToolError {
  return new ToolError("too_large", "A value in this calculation is too close to zero to hold", {
    hint: "Work with its logarithm",
  });
}

function withinConstants(work: () => Decimal): Decimal {
  try {
    return work();
  } catch (error) {
    throw /Precision limit/.test(String(error)) ? new Unsettled() : error;
  }
}
