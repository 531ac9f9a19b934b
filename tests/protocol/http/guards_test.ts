import assert from "node:assert/strict";
import { RateLimit } from "../../../src/protocol/http/rate_limit.ts";
import { httpSettings } from "../../../src/protocol/http/settings.ts";
import { eventually, runCli, scratch } from "../../support/holdall.ts";
import { AUTHORIZED, KEY, startHttp } from "../../support/http.ts";

const APP = "https://app.example.com";
const status = async (reply) => (await reply).status;

/** Sends a request's head alone. The reply that comes shows that the body was not waited for. */
async function announce(url, length) {
  const connection = await Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(url).port) });
  const head = `POST /mcp/tools/call HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${KEY}\r\n`;
  await connection.write(new TextEncoder().encode(`${head}Content-Length: ${length}\r\n\r\n{`));
  return connection;
}

Deno.test("over HTTP", async (t) => {
  await using http = await startHttp({
    options: ["--modules", "health,math,sqlite", "--allow-origin", `${APP}/`, "--allow-host", "MCP.example.com:443"],
  });

  await t.step("no key or a wrong one is 401 on every route but /health", async () => {
    for (const authorization of [undefined, "Bearer wrong", `Bearer ${KEY}x`, KEY, "Bearer "]) {
      for (const path of ["/mcp", "/mcp/", "/mcp/tools", "/mcp/tools/call"]) {
        const reply = await http.send(path, { body: "{}", headers: { authorization } });
        assert.deepEqual([reply.status, reply.headers["www-authenticate"]], [401, "Bearer"], path);
        assert.match(reply.json.error, /key/);
      }
    }
    assert.equal((await http.send("/health", { headers: { authorization: undefined } })).json.status, "healthy");
    assert.equal(await status(http.send("/mcp/tools", { headers: { authorization: `bearer ${KEY}` } })), 200);
  });

  await t.step("a foreign Origin is 403, and a named one gets CORS, on errors and streams too", async () => {
    for (const origin of ["https://other.example", `${APP}.other.example`, "http://localhost:1", "null"]) {
      const { status, headers, json } = await http.send("/mcp/tools", { headers: { origin } });
      assert.deepEqual([status, headers["access-control-allow-origin"]], [403, undefined]);
      assert.match(json.error, /--allow-origin/);
    }
    const keyless = { origin: APP, authorization: undefined, "access-control-request-headers": "authorization" };
    const preflight = await http.send("/mcp", { method: "OPTIONS", headers: keyless });
    assert.deepEqual([preflight.status, preflight.headers["access-control-allow-headers"]], [204, "authorization"]);
    const stream = await http.rpc({ id: 1, method: "ping" }, { headers: { origin: APP } });
    assert.equal(stream.headers["x-accel-buffering"], "no");
    for (const { headers } of [preflight, stream, await http.send("/mcp/tools", { headers: keyless })]) {
      assert.equal(headers["access-control-allow-origin"], APP);
      assert.match(headers["access-control-expose-headers"], /Mcp-Session-Id/);
    }
  });

  await t.step("a foreign Host is 403, except on /health", async () => {
    const asHost = (host, path = "/mcp/tools") => status(http.send(path, { headers: { host } }));
    assert.deepEqual(
      await Promise.all(
        ["other.example", "localhost.other.example", "localhost:9", "mcp.example.com"].map((host) => asHost(host)),
      ),
      [403, 403, 200, 200],
    );
    assert.equal(await asHost("other.example", "/health"), 200);
  });

  await t.step("bad JSON or arguments are 400, an unknown tool 404, and any other failure 200", async () => {
    const deep = `{"name":"health_ping","arguments":${"[".repeat(1e5)}${"]".repeat(1e5)}}`;
    const broken = new Uint8Array([...new TextEncoder().encode('{"name":"'), 255, 34, 125]);
    for (const body of ["{oops", "", "[]", "null", '{"name":1}', '{"name":"health_ping","args":{}}', deep, broken]) {
      const reply = await http.send("/mcp/tools/call", { body });
      assert.deepEqual([reply.status, typeof reply.json.error], [400, "string"]);
    }
    const unparsed = await http.send("/mcp", { body: "{oops" });
    assert.deepEqual([unparsed.status, unparsed.json.error.code], [400, -32700]);
    const invalid = await http.rest("add_numbers", { a: 1, b: [] });
    assert.deepEqual([invalid.status, invalid.json.code], [400, "invalid_input"]);
    assert.match(invalid.json.error, /"b"/);
    const unknown = await http.rest("add_number", {});
    assert.deepEqual([unknown.status, unknown.json.hint], [404, 'Did you mean "add_numbers"?']);
    const denied = await http.rest("sqlite_query", { dbPath: "../outside.db", sql: "SELECT 1" });
    assert.deepEqual([denied.status, denied.json.isError], [200, true]);
    assert.equal(await status(http.send("/mcp/tools/call", { body: '\ufeff{"name":"health_ping"}' })), 200);
  });

  await t.step("an oversized body is 413, unread if it states its length", async () => {
    using connection = await announce(http.url, (16 << 20) + 1);
    const head = new Uint8Array(12);
    await connection.read(head);
    assert.equal(new TextDecoder().decode(head), "HTTP/1.1 413");
    const body = ReadableStream.from([new Uint8Array(16 << 20), new Uint8Array(1)]);
    const chunked = await fetch(`${http.url}/tools/call`, { method: "POST", headers: AUTHORIZED, body });
    assert.deepEqual([chunked.status, await chunked.json()], [413, { error: "The body is over 16 MB" }]);
  });

  await t.step("large bodies take turns, and small ones do not wait", async () => {
    const large = () =>
      status(http.send("/mcp/tools/call", { body: '{"name":"health_ping"}'.padEnd(70_000) }).catch(() => ({})));
    const holders = [await announce(http.url, 16 << 20), await announce(http.url, (16 << 20) - 1000)];
    await eventually(async () => await large() === 429, "a third large body is refused");
    assert.equal(await status(http.rest("health_ping")), 200);
    for (const holder of holders) holder.close();
    await eventually(async () => await large() === 200, "it is served");
  });

  await t.step("requests are logged without keys, queries or unknown paths", async () => {
    assert.equal(await status(http.send("/secret-path?secret-query")), 404);
    await eventually(() => /"method":"GET","status":404/.test(http.stderr()), "the request is logged");
    assert.match(http.stderr(), /"method":"POST","path":"\/mcp\/tools\/call","status":400,"ms":/);
    assert.doesNotMatch(http.stderr(), new RegExp(`secret|${KEY}|"level":"error"`));
  });

  await t.step("a port that is taken is named", async () => {
    using place = scratch();
    const { code, stderr } = await runCli(["http", "--modules", "health", "--port", new URL(http.url).port], place);
    assert.equal(code, 2);
    assert.match(stderr, /Cannot listen.*--port/);
  });
});

Deno.test("calls and failed keys are limited apart, and a cancel always gets through", async () => {
  await using http = await startHttp({
    files: { key: `${KEY}\r\n` },
    env: { MCP_API_KEY: "", MCP_API_KEY_FILE: "key" },
    options: ["--modules", "health", "--rate-limit", "2"],
  });
  const thrice = async (send) => [await status(send()), await status(send()), await status(send())];
  assert.deepEqual(await thrice(() => http.send("/mcp/tools", { headers: { authorization: "Bearer x" } })), [
    401,
    401,
    429,
  ]);
  assert.deepEqual(await thrice(() => http.rest("health_ping")), [200, 200, 429]);
  const refused = await http.rpc({ id: 1, method: "ping" });
  assert.ok(refused.status === 429 && refused.headers["retry-after"] <= 60);
  assert.equal(await status(http.rpc({ method: "notifications/cancelled", params: { requestId: 1 } })), 202);
});

Deno.test("the rate limit starts afresh each minute", () => {
  const limit = new RateLimit(2, "calls");
  limit.take(2, 0);
  assert.throws(() => limit.take(1, 59_000), /in 1 s/);
  limit.take(2, 60_000);
});

Deno.test("with no key set the server makes one and prints it once, and an empty key file stops it", async () => {
  await using http = await startHttp({ env: { MCP_API_KEY: "" }, options: ["--modules", "health"] });
  const [key, ...again] = http.stderr().match(/\b[0-9a-f]{48}\b/g);
  assert.deepEqual(again, []);
  assert.equal(await status(http.send("/mcp/tools")), 401);
  assert.equal(await status(http.send("/mcp/tools", { headers: { authorization: `Bearer ${key}` } })), 200);

  using place = scratch({ key: "\n" });
  const { code, stderr } = await runCli(["http", "--port", "0"], {
    ...place,
    env: { ...place.env, MCP_API_KEY_FILE: "key" },
  });
  assert.equal(code, 2);
  assert.match(stderr, /must hold one key/);
});

Deno.test("HTTP options that cannot be meant are refused by name", () => {
  const wrong = { port: "80a", rateLimit: "1.5", host: "localhost:80", allowOrigin: ["example.com"], allowHost: ["*"] };
  for (const [name, value] of Object.entries(wrong)) {
    const flag = name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    assert.throws(() => httpSettings({ [name]: value }, KEY), new RegExp(`--${flag} takes`));
  }
  assert.ok(httpSettings({ host: "::1" }, KEY).hostNames.includes("localhost"));
  assert.equal(httpSettings({ host: "0.0.0.0" }, KEY).hostNames, undefined);
});
