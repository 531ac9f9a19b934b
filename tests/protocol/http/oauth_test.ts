// Against a real issuer on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { decodeJwt, exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import Provider from "oidc-provider";
import { eventually, runCli, scratch } from "../../support/holdall.ts";
import { KEY, startHttp } from "../../support/http.ts";

const PUBLIC_URL = "https://mcp.example.com/mcp";

async function newKey(kid) {
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  return { kid, privateKey, jwk: { ...await exportJWK(privateKey), kid } };
}

async function startIssuer() {
  let handle;
  const server = createServer((request, response) => handle(request, response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const client = { client_secret: "s", grant_types: ["client_credentials"], redirect_uris: [], response_types: [] };
  return {
    url,
    useKey({ jwk }) {
      const getResourceServerInfo = (_, audience) => ({ audience, scope: "holdall other", accessTokenFormat: "jwt" });
      handle = new Provider(url, {
        clients: ["ann", "bob"].map((client_id) => ({ client_id, ...client })),
        jwks: { keys: [jwk] },
        ttl: { ClientCredentials: 600 },
        features: {
          devInteractions: { enabled: false },
          clientCredentials: { enabled: true },
          resourceIndicators: { enabled: true, getResourceServerInfo },
        },
      }).callback();
    },
    goDown: () => handle = (request) => request.socket.destroy(),
    async token(who, { resource = PUBLIC_URL, scope = "other" } = {}) {
      const response = await fetch(`${url}/token`, {
        method: "POST",
        headers: { authorization: `Basic ${btoa(`${who}:s`)}` },
        body: new URLSearchParams({ grant_type: "client_credentials", resource, scope }),
      });
      return (await response.json()).access_token ?? assert.fail("The issuer gave no token");
    },
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

Deno.test("OAuth", async (test) => {
  using issuer = await startIssuer();
  const key = await newKey("first");
  issuer.useKey(key);
  const good = await issuer.token("ann");
  const allow = ["ann", "cy@example.com", "scope:holdall"].flatMap((who) => ["--oauth-allow", who]);
  await using server = await startHttp({
    options: ["--oauth-issuer", issuer.url, "--public-url", PUBLIC_URL, ...allow],
  });
  const send = (token) => server.rest("health_ping", {}, { headers: { authorization: token && `Bearer ${token}` } });
  const status = async (token) => (await send(token)).status;
  const signed = (claims, { privateKey } = key) =>
    new SignJWT({ ...decodeJwt(good), ...claims }).setProtectedHeader({ alg: "RS256", kid: "first" }).sign(privateKey);

  await test.step("an issuer that is down is named, locks out no key, and is tried again", async () => {
    issuer.goDown();
    const { status: code, json } = await send(good);
    assert.deepEqual([code, json.error.includes(issuer.url)], [500, true]);
    assert.equal(await status(KEY), 200);
    issuer.useKey(key);
    await eventually(async () => await status(good) === 200, "the token is let in");
  });

  await test.step("the metadata and each 401 point to the issuer", async () => {
    const headers = { authorization: undefined, host: "mcp.example.com" };
    const { json } = await server.send("/.well-known/oauth-protected-resource/mcp", { headers });
    assert.deepEqual([json.resource, json.authorization_servers], [PUBLIC_URL, [issuer.url]]);
    for (const token of [undefined, "wrong"]) {
      const { status, headers } = await send(token);
      assert.equal(status, 401);
      const where = 'Bearer resource_metadata="https://mcp.example.com/.well-known/oauth-protected-resource/mcp"';
      assert.ok(headers["www-authenticate"].startsWith(where));
    }
  });

  await test.step("a subject, a verified email or a scope lets in, and nothing else", async () => {
    assert.equal(await status(await issuer.token("bob", { scope: "holdall" })), 200);
    assert.equal(await status(await signed({ sub: "cy", email: "Cy@example.com", email_verified: true })), 200);
    const others = [
      await issuer.token("bob"),
      await signed({ sub: "cy", email: "cy@example.com", email_verified: false }),
      await signed({ sub: "scope:holdall", scope: "holdall2" }),
    ];
    for (const token of others) {
      const { status, headers } = await send(token);
      assert.deepEqual([status, /insufficient_scope/.test(headers["www-authenticate"])], [403, true]);
    }
  });

  await test.step("a wrong audience, issuer, signature or expiry is 401", async () => {
    const tokens = {
      audience: await issuer.token("ann", { resource: "https://other.example.com/mcp" }),
      issuer: await signed({ iss: "https://other.example.com" }),
      signature: await signed({}, await newKey("first")),
      unsigned: new UnsecuredJWT(decodeJwt(good)).encode(),
      expired: await signed({ exp: Math.floor(Date.now() / 1000) - 60 }),
      endless: await signed({ exp: undefined }),
    };
    assert.equal(await status(await signed({})), 200);
    for (const [fault, token] of Object.entries(tokens)) assert.equal(await status(token), 401, fault);
  });

  await test.step("a new key is taken up, and the one that it replaced is dropped", async () => {
    issuer.useKey(await newKey("second"));
    const fresh = await issuer.token("ann");
    await eventually(async () => await status(fresh) === 200, "the new key works");
    assert.equal(await status(good), 401);
  });
});

Deno.test("an issuer with nobody named, or reached in the clear, stops start-up", async () => {
  using place = scratch();
  const run = (issuer, ...more) =>
    runCli(["http", "--public-url", PUBLIC_URL, "--oauth-issuer", issuer, ...more], place);
  assert.match((await run("https://id.example.com")).stderr, /needs --oauth-allow/);
  assert.match((await run("http://id.example.com", "--oauth-allow", "ann")).stderr, /takes an https URL/);
});
