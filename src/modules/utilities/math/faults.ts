import { ToolError } from "../../../core/errors.ts";

/** No value, in the result or on the way to it, has more digits before its point. */
export const MAX_DIGITS = 100_000;

export function tooLarge(): ToolError {
  return new ToolError("too_large", `A value in this calculation would have more than ${MAX_DIGITS} digits`, {
    hint: "Work with its logarithm: log10(a^b) is b*log10(a)",
  });
}

/** The working digits are too few to be sure of the answer. */
export class Unsettled extends Error {}
