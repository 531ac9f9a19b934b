import assert from "node:assert/strict";
import { createPublicKey, generateKeyPairSync } from "node:crypto";
import { deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import * as jose from "jose";
import { start } from "../../../support/holdall.ts";

// One for each algorithm.
const claimSets = fc.sample(fc.record({ sub: fc.string({ unit: "grapheme" }), n: fc.integer(), on: fc.boolean() }), {
  seed: 1,
  numRuns: 14,
}).map((claims) => ({ ...claims }));
const sign = (claims, header, key) => new jose.SignJWT(claims).setProtectedHeader(header).sign(key);
const part = (value) => jose.base64url.encode(JSON.stringify(value));

// RSA keys are slow to make, so two serve all six algorithms.
const made = new Map();
async function pair(alg, which = 0) {
  const name = `${/^[RP]S/.test(alg) ? "RS256" : alg} ${which}`;
  if (!made.has(name)) made.set(name, await jose.generateKeyPair(name.split(" ")[0], { extractable: true }));
  const { privateKey, publicKey } = made.get(name);
  const [secret, jwk] = await Promise.all([privateKey, publicKey].map(jose.exportJWK));
  return { signer: await jose.importJWK(secret, alg), jwk, pem: await jose.exportSPKI(publicKey) };
}

Deno.test("jwt_decode", async (t) => {
  await using server = await start({ options: ["--modules", "jwt"] });
  const decode = (token, keys) => server.value("jwt_decode", { token, ...keys });
  const reason = async (token, keys) => {
    const answer = await decode(token, keys);
    assert.equal(answer.verified, false);
    return answer.reason;
  };
  const check = async (alg, signer, rightKeys, wrongKey) => {
    const claims = claimSets.pop();
    const token = await sign(claims, { alg, kid: "b" }, signer);
    for (const keys of rightKeys) {
      const { verified, payload, reason } = await decode(token, keys);
      assert.deepEqual({ verified, payload, reason }, { verified: true, payload: claims, reason: undefined });
    }
    const [header, body, signature] = token.split(".");
    assert.match(await reason(token, wrongKey), /does not match/);
    assert.match(
      await reason(`${header}.${part({ ...claims, admin: true })}.${signature}`, rightKeys[0]),
      /not match/,
    );
    assert.ok(await reason(`${header}.${body}.${signature.slice(4)}`, rightKeys[0]));
    const nextLast = String.fromCharCode(token.charCodeAt(token.length - 1) + 1).replace(/\W/, "A");
    assert.ok(await reason(token.slice(0, -1) + nextLast, rightKeys[0]));
  };

  for (const alg of ["HS256", "HS384", "HS512"]) {
    await t.step(`verifies jose's ${alg} tokens, and no altered one`, async () => {
      const [bytes] = fc.sample(fc.uint8Array({ minLength: 64, maxLength: 64 }), { seed: 1, numRuns: 1 });
      await check(alg, bytes, [
        { secret: bytes.toHex(), secretEncoding: "hex" },
        { secret: jose.base64url.encode(bytes), secretEncoding: "base64" },
        { key: await jose.exportJWK(bytes) },
      ], { secret: bytes.toHex() });
    });
  }

  for (const alg of "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519".split(" ")) {
    await t.step(`verifies jose's ${alg} tokens, and no altered one`, async () => {
      const [{ signer, jwk, pem }, other] = [await pair(alg), await pair(alg, 1)];
      const set = { keys: [{ kty: "unknown" }, { ...other.jwk, kid: "a" }, { ...jwk, kid: "b", alg, use: "sig" }] };
      await check(alg, signer, [{ key: pem }, { key: jwk }, { key: JSON.stringify(set) }], { key: other.pem });
    });
  }

  await t.step("reads a PEM however it was pasted", async () => {
    const { signer, pem } = await pair("RS256");
    const token = await sign({}, { alg: "RS256" }, signer);
    const pkcs1 = createPublicKey(pem).export({ type: "pkcs1", format: "pem" });
    const bare = pem.replace(/-----.*-----|\n/g, "");
    for (const key of [pkcs1, bare, ...["\\n", " ", "\r\n"].map((gap) => pem.replaceAll("\n", gap))]) {
      assert.equal((await decode(token, { key })).verified, true);
    }
  });

  await t.step("takes no form of a public key as an HMAC secret", async () => {
    const { pem, jwk } = await pair("RS256");
    const bare = pem.replace(/-----.*-----|\n/g, "");
    for (const secret of [pem, bare, JSON.stringify(jwk)]) {
      const token = await sign({}, { alg: "HS256" }, new TextEncoder().encode(secret));
      assert.match(await reason(token, { secret }), /public key/);
      assert.match(await reason(token, { key: secret }), /needs a shared secret/);
    }
    const token = await sign({}, { alg: "HS256" }, Uint8Array.fromBase64(bare));
    assert.match(await reason(token, { secret: bare, secretEncoding: "base64" }), /public key/);
  });

  await t.step("says why a key does not fit", async () => {
    const { signer, jwk } = await pair("ES256");
    const token = await sign({}, { alg: "ES256", kid: "b" }, signer);
    assert.match(await reason(token, { key: (await pair("ES384")).pem }), /needs an EC P-256 key.*P-384/);
    assert.match(await reason(token, { key: { ...jwk, use: "enc" } }), /not for signatures/);
    assert.match(await reason(token, { key: { ...jwk, alg: "ES384" } }), /does not allow ES256/);
    assert.match(await reason(token, { key: { keys: [{ ...jwk, kid: "a" }] } }), /kid/);
    assert.match(await reason(token, { secret: "" }), /empty/);
    assert.match(await reason(`${part({ alg: "ES256", crit: ["b64"] })}.e30.AAAA`, { key: jwk }), /crit/);
    assert.match(await reason(`${part({ alg: "constructor" })}.e30.AAAA`, { key: jwk }), /not one of/);
    for (const key of ["not-a-key-at-all", "12", "[1]", { keys: [] }]) {
      const { code, message } = await server.failure("jwt_decode", { token, key });
      assert.deepEqual([code, message], ["invalid_input", "The key holds no readable PEM, JWK or JWKS key"]);
    }
  });

  await t.step("names what is wrong with a malformed token", async () => {
    const header = part({ alg: "HS256" });
    for (
      const [token, cause] of [
        [`${header}.e30`, /3 parts.*has 2/],
        [`${header}.e3*.AAAA`, /payload is not base64url/],
        [`${header}.${part([1])}.AAAA`, /payload is not a JSON object/],
        [`${header.slice(0, -4)}.e30.AAAA`, /header is not JSON/],
        [`${header}.e30.A+A/`, /signature is not base64url/],
      ]
    ) assert.match((await server.failure("jwt_decode", { token })).message, cause);
  });

  await t.step("does not judge an expiry that is no number", async () => {
    const { expired, notes } = await decode(`${part({ alg: "none" })}.${part({ exp: "2020-01-01" })}.`);
    assert.equal(expired, undefined);
    assert.match(notes[0], /not a number/);
  });

  await t.step("a packed payload is unpacked up to a bound, and a broken one is named", async () => {
    const packed = (zip, bytes) => `${part({ alg: "HS256", zip })}.${jose.base64url.encode(bytes)}.`;
    assert.deepEqual((await decode(packed("DEF", deflateSync('{"sub":"a"}')))).payload, { sub: "a" });
    const huge = `{"a":"${"0".repeat(5e6)}"}`;
    for (
      const [zip, bytes, code] of [
        ["DEF", deflateRawSync(huge), "too_large"],
        ["GZIP", gzipSync(huge), "too_large"],
        ["GZIP", gzipSync("{}").subarray(0, 12), "invalid_input"],
        ["BR", "{}", "unsupported"],
      ]
    ) assert.equal((await server.failure("jwt_decode", { token: packed(zip, bytes) })).code, code, zip);
  });

  await t.step("a long payload comes only where maxBytes allows it", async () => {
    const token = `${part({ alg: "none" })}.${part({ photo: "x".repeat(20_000) })}.`;
    assert.match((await server.failure("jwt_decode", { token })).hint, /maxBytes/);
    assert.equal((await decode(token, { maxBytes: 30_000 })).payload.photo.length, 20_000);
  });

  await t.step("a short RSA key verifies nothing, and the reason says so", async () => {
    const key = generateKeyPairSync("rsa", { modulusLength: 1024 }).publicKey.export({ type: "spki", format: "pem" });
    assert.match(await reason(`${part({ alg: "RS256" })}.e30.AAAA`, { key }), /2048 bits/);
  });
});
