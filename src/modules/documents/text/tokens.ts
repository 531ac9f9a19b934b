import { decode, encode } from "gpt-tokenizer/encoding/o200k_base";
import type { Measure } from "./measure.ts";

/** Text such as `<|endoftext|>` is counted as the text that it is. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };
/** Enough for most text. Where it is not, the sample doubles. */
const CHARS_PER_TOKEN = 6;

/** The tokens of a stretch that holds more than `size` of them, or else of all `length` characters. */
function sample(take: (length: number) => string, length: number, size: number): number[] {
  for (let taken = (size + 1) * CHARS_PER_TOKEN;; taken *= 2) {
    const tokens = encode(take(Math.min(taken, length)), AS_TEXT);
    if (tokens.length > size || taken >= length) return tokens;
  }
}

function firstTokens(text: string, start: number, end: number, size: number): number[] {
  return sample((length) => text.slice(start, start + length), end - start, size);
}

/** o200k_base. A token can end inside a character, and a cut can change the tokens beside it, so only `fits` is exact. */
export const TOKENS: Measure = {
  fits(text, start, end, size) {
    // A sample that is cut inside a word may count a few tokens more than the whole would.
    return firstTokens(text, start, end, size + 16).length <= size;
  },

  ahead(text, start, end, size) {
    const tokens = firstTokens(text, start, end, size + 16);
    return tokens.length <= size ? end : Math.min(end, start + decode(tokens.slice(0, size)).length);
  },

  behind(text, start, end, size) {
    const tokens = sample((length) => text.slice(end - length, end), end - start, size);
    if (tokens.length <= size) return start;
    return Math.max(start, end - decode(tokens.slice(-size)).replace(/^\ufffd+/, "").length);
  },
};
