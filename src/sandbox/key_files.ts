// Tells a file that is a private key from one that only mentions or quotes one.
import { isRecord } from "../core/json.ts";

/** Room for a key behind a chain of certificates. */
const MOST_BYTES = 64 << 10;
const LEAST_PAGE_SIZE = 512;

/** Not where a sentence goes on after it. */
const PRIVATE_ARMOUR =
  /^[ \t]*-{4,5} ?BEGIN [A-Z\d ]*(PRIVATE KEY|SECRET KEY|OpenVPN Static key)[\w ]*-{4,5}(?!-|[ \t]+[a-z]+ )/m;
/** How OpenSSL and its kin start a file of keys and certificates. */
const ARMOURED_START = /^(-{4,5} ?BEGIN |Bag Attributes|Key Attributes|Certificate:\s+Data:|(RSA )?Private-Key: \()/;
const ENCODED_LINE = /^[ \t]*[A-Za-z\d+/=]{40,}\r?$/gm;
const OTHER_KEYS = [
  /^PuTTY-User-Key-File-\d/,
  /^(#.*\r?\n)*AGE-SECRET-KEY-1/,
  /^untrusted comment: .*secret key/,
  // WireGuard's, BIND's and .NET's.
  /^(#.*\r?\n|\r?\n)*\[Interface\][^[]*\nPrivateKey *= *[A-Za-z\d+/]{43}=/,
  /^Private-key-format: v/,
  /^(<\?xml[^>]*>\s*)?<RSAKeyValue>.*<D>/s,
];
/** The fields that make a JSON object a credential: Google's, Azure's, a private JWK, and an Ethereum key store. */
const KEY_FIELDS = [
  ["private_key", "client_email"],
  ["client_secret", "refresh_token"],
  ["client_secret", "token_uri"],
  ["clientSecret", "tenantId"],
  ["appId", "password", "tenant"],
  ["kty", "d"],
  ["kty", "k"],
  ["ciphertext", "kdf", "mac"],
];
/** What stands for a value in a translation, an example or a schema. */
const PLACEHOLDER = /^$|^\p{L}+( \p{L}+)+$|^<.*>$|^\$\{.*\}$|^\.{3}$|^string$/u;
/** A DER sequence that starts with a version, as PKCS #1, #8 and #12 and SEC 1 do, or with a password's scheme. */
const DER_KEY = /^30([0-7].|81..|82....)(02010[013](30|02|04)|30(..|81..)06..2a864886f70d010(5|c))/;

/** Closing any handle on a file drops the locks that SQLite holds on it, so a database is looked into only once. */
const databases = new Set<string>();

export function isKeyFile(path: string, { isFile, size, ino }: Deno.FileInfo): boolean {
  const identity = `${ino} ${path}`;
  if (!isFile || !size || (size % LEAST_PAGE_SIZE === 0 && databases.has(identity))) return false;
  const start = new Uint8Array(Math.min(size, MOST_BYTES));
  try {
    using file = Deno.openSync(path);
    file.readSync(start);
  } catch {
    // Whoever opens it next meets the same failure, and explains it.
    return false;
  }
  if (new TextDecoder().decode(start.subarray(0, 15)) === "SQLite format 3") databases.add(identity);
  return isKey(unpacked(start));
}

/** Data files may be gzipped. The host seldom needs zlib, so it is loaded only here. */
function unpacked(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return globalThis.process.getBuiltinModule("node:zlib").gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
  } catch {
    return bytes;
  }
}

function isKey(bytes: Uint8Array): boolean {
  const magic = bytes.subarray(0, 24).toHex();
  // Windows PowerShell writes UTF-16 when output is sent to a file.
  const encoding = magic.startsWith("fffe") ? "utf-16le" : magic.startsWith("feff") ? "utf-16be" : "utf-8";
  return DER_KEY.test(magic) || isKeyText(new TextDecoder(encoding).decode(bytes).trim());
}

function isKeyText(text: string): boolean {
  if (OTHER_KEYS.some((start) => start.test(text))) return true;
  if (PRIVATE_ARMOUR.test(text)) {
    return ARMOURED_START.test(text) || (text.match(ENCODED_LINE) ?? []).join("").length > text.length * 0.6;
  }
  try {
    // Keys travel through CI settings as base64.
    if (/^[A-Za-z\d+/=\r\n]{60,}$/.test(text)) return isKey(Uint8Array.fromBase64(text));
    return /^[{["]/.test(text) && holdsKey(JSON.parse(text));
  } catch {
    return false;
  }
}

/** A service account's key, a user's refresh token, a private JWK, or a whole armoured key as a value. */
function holdsKey(value: unknown): boolean {
  if (typeof value === "string") return /^-----BEGIN [A-Z ]*PRIVATE KEY-----\s+[A-Za-z\d+/]{40}/.test(value);
  if (Array.isArray(value)) return value.some(holdsKey);
  if (!isRecord(value)) return false;
  const has = (field: string) => typeof value[field] === "string" && !PLACEHOLDER.test(value[field]);
  return (value.type === "service_account" && typeof value.private_key === "string") ||
    KEY_FIELDS.some((fields) => fields.every(has)) || Object.values(value).some(holdsKey);
}
