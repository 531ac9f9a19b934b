import { gunzipSync, inflateRawSync, inflateSync } from "node:zlib";
import { invalid, ToolError } from "../../../core/errors.ts";
import { isDeeperThan, isRecord, MAX_JSON_DEPTH, quote } from "../../../core/json.ts";

export interface Token {
  header: Record<string, unknown>;
  payload: Record<string, unknown>;
  signature: string;
  /** The text that the signature covers. */
  signed: string;
}

const MAX_LENGTH = 1_000_000;

export function readToken(pasted: string): Token {
  if (pasted.length > MAX_LENGTH) throw new ToolError("too_large", `The token is longer than ${MAX_LENGTH} characters`);
  const text = pasted.trim().replace(/^(["'`])(.*)\1$/s, "$2").replace(/^(authorization:\s*)?bearer\s/i, "");
  const parts = text.replace(/\s/g, "").split(".");
  if (parts.length === 5 && readObject(parts[0], "header").enc) {
    throw new ToolError("unsupported", "This token is encrypted (JWE), and only signed tokens can be read", {
      hint: "Decrypt it with the recipient's key first",
    });
  }
  if (parts.length !== 3) {
    throw malformed(text ? `it needs 3 parts joined by dots, and has ${parts.length}` : "it is empty");
  }
  const [header, payload, signature] = parts;
  if (!/^[\w-]*={0,2}$/.test(signature)) throw malformed("its signature is not base64url");
  const fields = readObject(header, "header");
  return {
    header: fields,
    payload: readObject(payload, "payload", fields.zip),
    signature,
    signed: `${header}.${payload}`,
  };
}

function readObject(part: string, name: string, zip?: unknown): Record<string, unknown> {
  const sent = attempt(() => Uint8Array.fromBase64(part, { alphabet: "base64url" }), `its ${name} is not base64url`);
  const bytes = zip === undefined ? sent : unpack(sent, zip);
  const json = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes), `its ${name} is not UTF-8 text`);
  const value = attempt(() => JSON.parse(json), `its ${name} is not JSON`);
  if (!isRecord(value)) throw malformed(`its ${name} is not a JSON object`);
  if (isDeeperThan(value, MAX_JSON_DEPTH)) {
    throw new ToolError("too_large", `The token's ${name} is nested more than ${MAX_JSON_DEPTH} deep`);
  }
  return JSON.parse(json, keepDigits);
}

function unpack(bytes: Uint8Array, zip: unknown): Uint8Array {
  const method = String(zip).toUpperCase();
  if (method !== "DEF" && method !== "GZIP") {
    throw new ToolError("unsupported", `The token's payload is packed with ${quote(String(zip))}, not DEF or GZIP`);
  }
  // DEF is bare DEFLATE, but JJWT and others wrap it in zlib's header.
  for (const inflate of method === "DEF" ? [inflateRawSync, inflateSync] : [gunzipSync]) {
    try {
      return inflate(bytes, { maxOutputLength: MAX_LENGTH });
    } catch (error) {
      if (!(error instanceof RangeError)) continue;
      throw new ToolError("too_large", `The token's payload unpacks to more than ${MAX_LENGTH} bytes`);
    }
  }
  throw malformed(`its payload is not the ${method} data that its header announces`);
}

function keepDigits(_key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  if (typeof value !== "number" || Number.isSafeInteger(value)) return value;
  if (/^-?\d+$/.test(source)) return { $int: source };
  return Number.isFinite(value) ? value : { $real: String(value) };
}

function attempt<T>(step: () => T, failure: string): T {
  try {
    return step();
  } catch {
    throw malformed(failure);
  }
}

function malformed(cause: string): ToolError {
  return invalid(`The token is malformed: ${cause}`, "Pass the whole token, as header.payload.signature");
}
