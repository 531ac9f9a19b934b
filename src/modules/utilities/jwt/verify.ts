import { Buffer } from "node:buffer";
import type { KeyObject } from "node:crypto";
import { compactVerify } from "jose/jws/compact/verify";
import { quote } from "../../../core/json.ts";
import { isPublicKey, type Key } from "./keys.ts";
import type { Token } from "./token.ts";

const SECRET = "a shared secret";
const CURVES: Record<string, string> = { prime256v1: "P-256", secp384r1: "P-384", secp521r1: "P-521" };
const LEAST_RSA_BITS = 2048;

/** The kind of key that each algorithm takes, as `kindOf` names it. */
const ALGORITHMS = new Map([
  ["EdDSA", "an ED25519 key"],
  ["Ed25519", "an ED25519 key"],
  ...[256, 384, 512].flatMap((bits): [string, string][] => [
    [`HS${bits}`, SECRET],
    [`RS${bits}`, "an RSA key"],
    [`PS${bits}`, "an RSA key"],
    [`ES${bits}`, `an EC P-${bits === 512 ? 521 : bits} key`],
  ]),
]);

/** Why the signature does not verify, or nothing if it does. A key that the token itself offers is never used. */
export async function whyUnverified({ header, signature, signed }: Token, keys: Key[]): Promise<string | undefined> {
  const { alg, kid, crit } = header;
  if (typeof alg !== "string") return 'The header has no "alg"';
  if (alg.toLowerCase() === "none") return 'The token is unsigned: its "alg" is "none"';
  const kind = ALGORITHMS.get(alg);
  if (!kind) return `The algorithm ${quote(alg)} is not one of ${[...ALGORITHMS.keys()].sort().join(", ")}`;
  if (crit !== undefined) return 'The header\'s "crit" demands extensions that are not supported';
  if (!signature) return "The token's signature is empty";
  const bytes = Buffer.from(signature, "base64url");
  // Decoders drop the spare bits of the last character, which would let an altered token pass.
  if (bytes.toString("base64url") !== signature.replace(/=+$/, "")) return "The signature's end was altered or cut";

  if (!keys.length) return "The secret or key is empty";
  const named = keys.filter(({ inSet, jwk }) => !inSet || kid === undefined || (jwk!.kid ?? kid) === kid);
  if (!named.length) return `No key in the set has the token's "kid"`;
  const fitting = named.filter((key) => !whyUnfit(key, alg, kind));
  if (!fitting.length) return whyUnfit(named[0], alg, kind);
  for (const { material } of fitting) {
    const key = material instanceof Uint8Array ? material : material.export({ format: "jwk" });
    if (await compactVerify(`${signed}.${signature}`, key, { algorithms: [alg] }).catch(() => false)) return undefined;
  }
  const suspect = kind === SECRET ? "the secret or secretEncoding" : "the key";
  return `The signature does not match: ${suspect} is wrong, or the token was altered`;
}

function whyUnfit({ material, jwk = {} }: Key, alg: string, kind: string): string | undefined {
  if (kindOf(material) !== kind) return `${alg} needs ${kind}, and was given ${kindOf(material)}`;
  if (material instanceof Uint8Array && !material.length) return "The secret is empty";
  if (material instanceof Uint8Array && isPublicKey(material)) {
    return "The secret is a public key, with which anyone could have signed this token";
  }
  if (!(material instanceof Uint8Array) && material.asymmetricKeyDetails?.modulusLength! < LEAST_RSA_BITS) {
    return `The key has fewer than the ${LEAST_RSA_BITS} bits that ${alg} requires, so the signature was not checked`;
  }
  if (jwk.alg !== undefined && jwk.alg !== alg && !(alg.startsWith("Ed") && ALGORITHMS.get(String(jwk.alg)) === kind)) {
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
