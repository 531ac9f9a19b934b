// Checks what is about to be stored. Plug-ins call the modules directly, past any tool's schema.
import { invalid, ToolError } from "../core/errors.ts";
import { isRecord, quote } from "../core/json.ts";
import { bytesInReply, MAX_REPLY_MB } from "../core/reply_size.ts";

const MAX_NAME_LENGTH = 4096;

/** A key, id or name. SQLite would cut it at a NUL, and take all lone surrogates for one character. */
export function checkName(what: string, text: unknown, { mayBeEmpty = false } = {}): string {
  if (typeof text !== "string" || (!text && !mayBeEmpty)) {
    throw invalid(`"${what}" must be a string${mayBeEmpty ? "" : " that is not empty"}`);
  }
  if (text.length > MAX_NAME_LENGTH) {
    throw new ToolError("too_large", `"${what}" is longer than ${MAX_NAME_LENGTH} characters`, {
      hint: "Put long text in a value, a note or metadata",
    });
  }
  if (text.includes("\0") || !text.isWellFormed()) {
    throw invalid(`"${what}" holds a NUL or half of a surrogate pair: ${quote(text)}`, "Leave that character out");
  }
  return text;
}

/** JSON text, unless JSON would turn the value into another, or no reply could hold it. */
export function toJson(what: string, value: unknown): string {
  const refuse = (kind: string): never => {
    throw invalid(`"${what}" must be JSON, which cannot hold ${kind}`);
  };
  const json = JSON.stringify(value, (_, inner) => {
    if (typeof inner === "number" && !Number.isFinite(inner)) refuse(String(inner));
    if (["bigint", "function", "symbol"].includes(typeof inner)) refuse(`a ${typeof inner}`);
    // A Map, an Error or a Promise that was not awaited would be saved as {}.
    if (isRecord(inner) && (Symbol.toStringTag in inner || inner instanceof Error)) {
      refuse(`an instance of ${inner.constructor?.name}`);
    }
    return inner;
  }) ?? refuse("undefined");
  if (bytesInReply(json) <= MAX_REPLY_MB << 20) return json;
  throw new ToolError("too_large", `"${what}" is too large to give back: its reply would pass ${MAX_REPLY_MB} MB`, {
    hint: `Save it in parts of up to ${MAX_REPLY_MB / 3} MB`,
  });
}
