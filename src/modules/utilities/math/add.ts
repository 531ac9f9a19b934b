import { invalid } from "../../../core/errors.ts";

export interface Sum {
  result: number | { $int: string };
  notes?: string[];
}

/** `digits` × 10 ^ `exponent` */
interface Scaled {
  digits: bigint;
  exponent: number;
}

/** Any decimal of this many digits survives the trip through a JSON number. */
const SAFE_DIGITS = 15;

/** Adds the decimals that the caller wrote, and not the binary fractions nearest to them. */
export function addAsWritten(a: number, b: number): Sum {
  const terms = [a, b].map(readTerm);
  const exponent = Math.min(0, ...terms.map((term) => term.exponent));
  const digits = terms.reduce((sum, term) => sum + term.digits * 10n ** BigInt(term.exponent - exponent), 0n);
  const one = 10n ** BigInt(-exponent);
  const result = Number(`${digits}e${exponent}`);
  if (digits % one === 0n) return { result: Number.isSafeInteger(result) ? result : { $int: String(digits / one) } };

  const shown = asWritten(result);
  if (shown.digits * 10n ** BigInt(shown.exponent - exponent) === digits) return { result };
  return { result, notes: ["The sum is rounded to fit a JSON number. calculate gives every digit"] };
}

function readTerm(value: number): Scaled {
  const term = asWritten(value);
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER && String(term.digits).replace("-", "").length > SAFE_DIGITS) {
    throw invalid(
      `${value} is too long for a JSON number, so its last digits may be lost`,
      "Use calculate, which takes the numbers as text",
    );
  }
  return term;
}

function asWritten(value: number): Scaled {
  const [mantissa, exponent] = value.toExponential().split("e");
  const [whole, decimals = ""] = mantissa.split(".");
  return { digits: BigInt(whole + decimals), exponent: Number(exponent) - decimals.length };
}
