// No message here quotes a key or a secret, or passes on a library's message, which might.
import { Buffer } from "node:buffer";
import { createPublicKey, type KeyObject, X509Certificate } from "node:crypto";
import { invalid } from "../../../core/errors.ts";
import { isRecord } from "../../../core/json.ts";

export interface GivenKeys {
  secret?: string;
  secretEncoding: "utf8" | "base64" | "hex";
  key?: string | Record<string, unknown>;
}

export interface Key {
  /** Bytes are a shared secret. */
  material: KeyObject | Uint8Array;
  /** A JWK can restrict its own use. */
  jwk?: Record<string, unknown>;
  /** A key of a set is chosen by the token's `kid`. */
  inSet?: boolean;
}

export function readKeys({ secret, secretEncoding, key }: GivenKeys): Key[] {
  return [...secret ? [{ material: readSecret(secret, secretEncoding) }] : [], ...key ? readKey(key) : []];
}

/** Anyone can sign with a public key's bytes as the secret, in whatever form those are written. */
export function isPublicKey(secret: Uint8Array): boolean {
  const text = new TextDecoder().decode(secret);
  if (/-----BEGIN [A-Z ]*(PUBLIC KEY|CERTIFICATE)|"kty"\s*:\s*"(RSA|EC|OKP)"|^ssh-\w+ AAAA/.test(text)) return true;
  return Boolean(fromDer(Buffer.from(secret)) ?? fromDer(Buffer.from(text, "base64")));
}

function readSecret(secret: string, encoding: GivenKeys["secretEncoding"]): Uint8Array {
  if (encoding === "utf8") return new TextEncoder().encode(secret);
  const bytes = orNothing(() =>
    encoding === "hex"
      ? Uint8Array.fromHex(secret.replace(/^\s*0x|\s/g, ""))
      : Uint8Array.fromBase64(secret.replaceAll("-", "+").replaceAll("_", "/"))
  );
  if (bytes) return bytes;
  throw invalid(`The secret is not valid ${encoding}`, "Check secretEncoding");
}

function readKey(key: string | Record<string, unknown>): Key[] {
  const value = typeof key === "string" ? orNothing(() => JSON.parse(key.trim())) ?? key : key;
  const keys = typeof value === "string" ? fromPem(value) : Array.isArray(value.keys)
    // A set may hold keys of kinds that nobody here needs.
    ? value.keys.flatMap(fromJwk).map((one: Key) => ({ ...one, inSet: true }))
    : fromJwk(value);
  if (keys.length) return keys;
  throw invalid(
    "The key holds no readable PEM, JWK or JWKS key",
    "Pass the key's whole text, not its path or URL. A shared secret goes in secret",
  );
}

function fromJwk(jwk: unknown): Key[] {
  if (!isRecord(jwk)) return [];
  const material = orNothing(() =>
    jwk.kty === "oct"
      ? Uint8Array.fromBase64(jwk.k as string, { alphabet: "base64url" })
      : createPublicKey({ key: jwk as JsonWebKey & Record<string, unknown>, format: "jwk" })
  );
  return material ? [{ material, jwk }] : [];
}

/** Pasting often turns a PEM's line breaks into spaces or `\n`, or drops its first and last lines. */
function fromPem(pasted: string): Key[] {
  const text = pasted.replace(/\\[rn]/g, "");
  const blocks = [...text.matchAll(/-----BEGIN ([A-Z ]+)-----([^-]*)-----END/g)];
  const found = blocks.map(([, label, body]) => {
    const lines = body.replace(/\s/g, "").replace(/.{1,64}/g, "$&\n");
    return orNothing(() => createPublicKey(`-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`));
  });
  if (!blocks.length) found.push(fromDer(Buffer.from(text, "base64")));
  return found.flatMap((material) => material ? [{ material }] : []);
}

function fromDer(key: Buffer): KeyObject | undefined {
  return orNothing(() => createPublicKey({ key, format: "der", type: "spki" })) ??
    orNothing(() => createPublicKey({ key, format: "der", type: "pkcs1" })) ??
    orNothing(() => new X509Certificate(key).publicKey);
}

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
