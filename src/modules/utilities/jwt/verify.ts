import { Buffer } from "node:buffer";
import { constants, createHmac, type KeyObject, timingSafeEqual, verify } from "node:crypto";
import { quote } from "../../../core/json.ts";
import { isPublicKey, type Key } from "./keys.ts";
import type { Token } from "./token.ts";

interface Algorithm {
  /** The kind of key that it takes, as `kindOf` names it. */
  kind: string;
  hash: string | null;
  options?: { padding?: number; saltLength?: number; dsaEncoding?: "ieee-p1363" };
}

const SECRET = "a shared secret";
const EDWARDS: Algorithm = { kind: "an ED25519 key", hash: null };
const CURVES: Record<string, string> = { prime256v1: "P-256", secp384r1: "P-384", secp521r1: "P-521" };

const ALGORITHMS = new Map<string, Algorithm>([
  ["EdDSA", EDWARDS],
  ["Ed25519", EDWARDS],
  ...[256, 384, 512].flatMap((bits): [string, Algorithm][] => {
    const hash = `sha${bits}`;
    const pss = { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: bits / 8 };
    const curve = bits === 512 ? "P-521" : `P-${bits}`;
    return [
      [`HS${bits}`, { kind: SECRET, hash }],
      [`RS${bits}`, { kind: "an RSA key", hash }],
      [`PS${bits}`, { kind: "an RSA key", hash, options: pss }],
      [`ES${bits}`, { kind: `an EC ${curve} key`, hash, options: { dsaEncoding: "ieee-p1363" } }],
    ];
  }),
]);

/** Why the signature does not verify, or nothing if it does. A key that the token itself offers is never used. */
export function whyUnverified({ header, signature, signed }: Token, keys: Key[]): string | undefined {
  const { alg, kid, crit } = header;
  if (typeof alg !== "string") return 'The header has no "alg"';
  if (alg.toLowerCase() === "none") return 'The token is unsigned: its "alg" is "none"';
  const algorithm = ALGORITHMS.get(alg);
  if (!algorithm) return `The algorithm ${quote(alg)} is not one of ${[...ALGORITHMS.keys()].sort().join(", ")}`;
  if (crit !== undefined) return 'The header\'s "crit" demands extensions that are not supported';
  if (!signature) return "The token's signature is empty";
  const bytes = Buffer.from(signature, "base64url");
  // Decoders drop the spare bits of the last character, which would let an altered token pass.
  if (bytes.toString("base64url") !== signature.replace(/=+$/, "")) return "The signature's end was altered or cut";

  if (!keys.length) return "The secret or key is empty";
  const named = keys.filter(({ inSet, jwk }) => !inSet || kid === undefined || (jwk!.kid ?? kid) === kid);
  if (!named.length) return `No key in the set has the token's "kid"`;
  const fitting = named.filter((key) => !whyUnfit(key, alg, algorithm));
  if (!fitting.length) return whyUnfit(named[0], alg, algorithm);
  if (fitting.some(({ material }) => matches(Buffer.from(signed), bytes, material, algorithm))) return undefined;
  const suspect = algorithm.kind === SECRET ? "the secret or secretEncoding" : "the key";
  return `The signature does not match: ${suspect} is wrong, or the token was altered`;
}

function whyUnfit({ material, jwk = {} }: Key, alg: string, algorithm: Algorithm): string | undefined {
  const { kind } = algorithm;
  if (kindOf(material) !== kind) return `${alg} needs ${kind}, and was given ${kindOf(material)}`;
  if (material instanceof Uint8Array && !material.length) return "The secret is empty";
  if (material instanceof Uint8Array && isPublicKey(material)) {
    return "The secret is a public key, with which anyone could have signed this token";
  }
  if (jwk.alg !== undefined && ALGORITHMS.get(jwk.alg as string) !== algorithm) {
    return `The key's own "alg" does not allow ${alg}`;
  }
  const operations = Array.isArray(jwk.key_ops) ? jwk.key_ops : ["verify"];
  if ((jwk.use ?? "sig") !== "sig" || !(operations.includes("verify") || operations.includes("sign"))) {
    return 'The key\'s "use" or "key_ops" says that it is not for signatures';
  }
}

function kindOf(material: KeyObject | Uint8Array): string {
  if (material instanceof Uint8Array) return SECRET;
  const curve = material.asymmetricKeyDetails?.namedCurve;
  const type = material.asymmetricKeyType!.toUpperCase();
  return type === "EC" ? `an EC ${CURVES[curve!] ?? curve} key` : `an ${type} key`;
}

function matches(data: Buffer, signature: Buffer, key: KeyObject | Uint8Array, { hash, options }: Algorithm): boolean {
  if (key instanceof Uint8Array) {
    const expected = createHmac(hash!, key).update(data).digest();
    return expected.length === signature.length && timingSafeEqual(expected, signature);
  }
  try {
    return verify(hash, data, { key, ...options }, signature);
  } catch {
    // A signature of the wrong length throws.
    return false;
  }
}
