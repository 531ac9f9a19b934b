import { Decimal } from "decimal.js";
import { ToolError } from "../../../core/errors.ts";
import { Unsettled } from "./faults.ts";
import { Fraction } from "./fraction.ts";
import { type Interval, MAX_WORKING_DIGITS } from "./intervals.ts";
import { parse, type Step } from "./parser.ts";
import { type Real, Reals, SURE_DIGITS } from "./reals.ts";

export interface Answer {
  result: string;
  /** Whether `result` is the whole value. */
  exact: boolean;
  /** The whole value, where `result` is a rounded fraction. */
  fraction?: string;
  notes?: string[];
}

/** The digits carried beyond those asked for, in each attempt. Nearly every expression settles in the first. */
const SPARE_DIGITS = [20, 400, Infinity];
const MAX_FRACTION_LENGTH = 1000;
/** Smaller results are written with an exponent. */
const MIN_PLAIN_EXPONENT = -30;

export function calculate(expression: string, precision: number): Answer {
  const steps = parse(expression);
  for (const digits of new Set(SPARE_DIGITS.map((spare) => Math.min(precision + spare, MAX_WORKING_DIGITS)))) {
    const reals = new Reals(digits);
    try {
      return answer(evaluate(steps, reals), reals, precision);
    } catch (error) {
      if (!(error instanceof Unsettled)) throw error;
    }
  }
  throw new ToolError("too_large", `Being sure of ${precision} digits here takes more digits than can be carried`, {
    hint: "Lower precision (sin, cos and tan reach about 490), or rewrite the expression so that less cancels out",
  });
}

function evaluate(steps: Step[], reals: Reals): Real {
  const stack: Real[] = [];
  for (const { apply, operands } of steps) stack.push(apply(reals, stack.splice(stack.length - operands)));
  return stack[0];
}

function answer(value: Real, reals: Reals, precision: number): Answer {
  const found = value instanceof Fraction
    ? showFraction(value, precision)
    : { result: showInterval(value, reals, precision), exact: false };
  const notes = [...reals.notes];
  if (!reals.assumedEqual) return notes.length ? { ...found, notes } : found;
  notes.push(`Values within 1e-${SURE_DIGITS} of each other, or of zero, were taken as equal`);
  return { result: found.result, exact: false, notes };
}

function showFraction(value: Fraction, precision: number): Answer {
  if (value.isWhole) return { result: String(value.top), exact: true };
  const [top, bottom] = [String(value.top), String(value.bottom)];
  const divide = (rounding: Decimal.Rounding) => Decimal.clone({ precision, rounding }).div(top, bottom);
  const result = show(divide(Decimal.ROUND_HALF_UP), precision);
  if (divide(Decimal.ROUND_UP).eq(divide(Decimal.ROUND_DOWN))) return { result, exact: true };
  return { result, exact: false, ...top.length + bottom.length < MAX_FRACTION_LENGTH && { fraction: String(value) } };
}

function showInterval(value: Interval, reals: Reals, precision: number): string {
  const sign = reals.sign(value);
  if (sign === 0) return "0";
  const [low, high] = [value.low, value.high].map((bound) => bound.toSD(precision, Decimal.ROUND_HALF_UP));
  // Bounds that stay on both sides of a half, however close they come, hold that half.
  if (!low.eq(high)) reals.takeAsPoint(value, low.abs().times(`1e-${precision}`));
  return show(sign > 0 ? high : low, precision);
}

/** Zeros that only fill up a rounded number would pass for digits, so such a number gets an exponent. */
function show(rounded: Decimal, precision: number): string {
  return rounded.e >= precision || rounded.e < MIN_PLAIN_EXPONENT ? rounded.toExponential() : rounded.toFixed();
}
