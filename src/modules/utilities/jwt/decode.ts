import { ToolError } from "../../../core/errors.ts";
import { isRecord } from "../../../core/json.ts";
import { jsonBytes } from "../../../core/reply_size.ts";
import { type GivenKeys, readKeys } from "./keys.ts";
import { readToken, type Token } from "./token.ts";
import { whyUnverified } from "./verify.ts";

export interface Decoded extends Omit<Token, "signed"> {
  expired?: boolean;
  expiresAt?: string;
  notYetValid?: boolean;
  /** Speaks of the signature alone. */
  verified?: boolean;
  reason?: string;
  notes?: string[];
}

const YEAR_10000 = Date.UTC(10_000, 0) / 1000;

export async function decodeJwt(text: string, given: GivenKeys, maxBytes: number): Promise<Decoded> {
  const now = Date.now() / 1000;
  const token = readToken(text);
  const { header, payload, signature } = token;
  const decoded: Decoded = { header, payload, signature };
  const notes: string[] = [];

  const expires = readTime(payload, "exp", notes);
  if (expires !== undefined) {
    decoded.expired = now >= expires;
    const date = new Date(expires * 1000);
    if (date.getTime() >= 0 && expires < YEAR_10000) {
      decoded.expiresAt = date.toISOString().replace(/(\.000)?Z$/, "+00:00");
    }
  }
  const starts = readTime(payload, "nbf", notes);
  if (starts !== undefined) decoded.notYetValid = now < starts;

  if (given.secret !== undefined || given.key !== undefined) {
    const reason = await whyUnverified(token, readKeys(given));
    decoded.verified = reason === undefined;
    if (reason) decoded.reason = reason;
  }
  if (notes.length) decoded.notes = notes;
  const size = jsonBytes(decoded);
  if (size <= maxBytes) return decoded;
  throw new ToolError("too_large", `The decoded token has ${size} bytes`, { hint: `Pass maxBytes: ${size} to get it` });
}

function readTime(payload: Token["payload"], claim: string, notes: string[]): number | undefined {
  const value = payload[claim];
  if (value === undefined) return undefined;
  const digits = isRecord(value) && (value.$int ?? value.$real);
  const seconds = typeof digits === "string" ? Number(digits) : value;
  if (typeof seconds !== "number" || Number.isNaN(seconds)) {
    notes.push(`"${claim}" is not a number, so it was not judged. Most verifiers reject such a token`);
    return undefined;
  }
  if (seconds >= YEAR_10000) notes.push(`"${claim}" is past the year 9999. Its issuer may have meant milliseconds`);
  return seconds;
}
