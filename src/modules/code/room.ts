// Measures a reply against `maxTokens` and the bytes that clients take.
import { ToolError } from "../../core/errors.ts";
import { byteLength, jsonBytes } from "../../core/reply_size.ts";

export interface Limits {
  maxTokens: number;
  maxBytes?: number;
}

/** Text that spells a special token is only text here. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };
/** Counting takes quadratic time in one unbroken run, so a longer one counts as a token a byte, which is never less. */
const LONG_RUN = /[^\s"]{2000,}|\s{2000,}/g;
/** Code never comes near this many characters a token, so longer text need not be counted. */
const LONGEST_TOKEN = 20;

export class Room {
  private constructor(readonly limits: Limits, private count: (text: string, options: typeof AS_TEXT) => number) {}

  static async within(limits: Limits): Promise<Room> {
    return new Room(limits, (await import("gpt-tokenizer/encoding/o200k_base")).countTokens);
  }

  /** The tokens of a value's JSON, in o200k_base. */
  tokensOf(value: unknown): number {
    let extra = 0;
    const text = JSON.stringify(value).replace(LONG_RUN, (run) => (extra += byteLength(run) + 2, " "));
    return this.count(text, AS_TEXT) + extra;
  }

  /** Its tokens, or its share of the bytes in tokens where that is more. */
  costOf(value: unknown): number {
    const { maxTokens, maxBytes = Infinity } = this.limits, text = JSON.stringify(value);
    if (text.length > maxTokens * LONGEST_TOKEN) return Infinity;
    return Math.max(this.tokensOf(value), Math.ceil(byteLength(text) * maxTokens / maxBytes));
  }

  fits(value: unknown): boolean {
    return this.costOf(value) <= this.limits.maxTokens;
  }

  refusal(smallest: unknown): ToolError {
    return new ToolError("invalid_input", `Not even an empty reply fits in ${this.limits.maxTokens} tokens`, {
      hint: `Raise maxTokens to ${this.tokensOf(smallest) + 50} or more`,
    });
  }
}

/** The fullest reply that fits. `reply(most)` is the whole, and a lower number gives less. */
export async function fullest<Reply>(limits: Limits, most: number, reply: (size: number) => Reply): Promise<Reply> {
  const whole = reply(most);
  // A token is at least a byte, and the tokenizer is slow to load.
  if (jsonBytes(whole) <= limits.maxTokens) return whole;
  const room = await Room.within(limits);
  if (room.fits(whole)) return whole;
  const best = reply(largest(most - 1, (size) => room.fits(reply(size))));
  if (room.fits(best)) return best;
  throw room.refusal(best);
}

/** The largest count up to `most` that passes, or 0. */
export function largest(most: number, passes: (count: number) => boolean): number {
  let low = 0, high = most;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
