import assert from "node:assert/strict";
import { connect } from "node:net";
import zlib from "node:zlib";
import { peakMemoryMb } from "../../../../scripts/lib/processes.ts";
import { start } from "../../../support/holdall.ts";
import { selfSigned } from "./certificate.ts";
import { redirect, send, serve, startFor, TOOL } from "./site.ts";

const packed = (coding, bytes) => send(bytes, "text/plain", { "content-encoding": coding });

function endless(response) {
  const chunk = "x".repeat(1 << 16);
  const fill = () => {
    while (!response.destroyed && response.write(chunk));
  };
  response.on("drain", fill);
  fill();
}

function dripping(response) {
  const timer = setInterval(() => response.write("x"), 50);
  response.on("close", () => clearInterval(timer));
}

Deno.test("bad input ends in a clear error within 300 MB, and the next call works", async (t) => {
  const zeros = new Uint8Array(33 << 20), member = zlib.gzipSync(zeros);
  const quick = { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } };
  const faults = {
    "/gzip-bomb": [
      packed("gzip", new Uint8Array(await new Blob(Array(32).fill(member)).arrayBuffer())),
      "too_large",
      /20 MB/,
    ],
    "/brotli-bomb": [packed("br", zlib.brotliCompressSync(zeros, quick)), "too_large", /20 MB/],
    "/endless": [endless, "too_large", /20 MB/],
    "/dripping": [dripping, "timeout", /500 ms/, 500],
    "/slow-redirects": [(response) => setTimeout(redirect("/slow-redirects"), 200, response), "timeout", /500 ms/, 500],
    "/loop": [redirect("/loop"), "upstream_error", /redirect loop/],
    "/deep": ["<div>".repeat(100_000) + "Hello", "too_large", /deep/],
    "/cut": [
      (response) => response.writeHead(200, { "content-length": 99 }).write("Half", () => response.destroy()),
      "upstream_error",
      /broke off/,
    ],
    "/cut-gzip": [packed("gzip", member.subarray(0, 100)), "upstream_error", /damaged/],
    "/binary": [send(new Uint8Array([1, 0, 2]), "application/octet-stream"), "unsupported", /binary/],
    "/spans": [
      `<table><tr><th rowspan=0>${"word ".repeat(20_000)}${"<tr><td>a".repeat(2_000)}`,
      "too_large",
      /longer than/,
    ],
  };
  using site = await serve(Object.fromEntries(Object.entries(faults).map(([path, [route]]) => [path, route])));
  await using server = await startFor(site);
  for (const [path, [, code, pattern, timeoutMs]] of Object.entries(faults)) {
    await t.step(path, async () => {
      const work = async () => {
        const failure = await server.failure(TOOL, { url: site.url(path), timeoutMs });
        assert.equal(failure.code, code, failure.message);
        assert.match(failure.message, pattern);
      };
      if (Deno.build.os !== "linux") await work();
      else {
        const peak = await peakMemoryMb(server.pid, work);
        assert.ok(peak < 300, `${peak} MB`);
      }
      assert.equal((await server.value(TOOL, { url: site.url("/"), refresh: true })).title, "Any page");
    });
  }
  assert.equal((await server.value(TOOL, { url: site.url("/deep"), mode: "raw" })).textLength, 500_005);
});

Deno.test("each compression is read, and the request says who sends it", async () => {
  const routes = {
    "/gzip": packed("gzip", zlib.gzipSync("Holdall/")),
    "/br": packed("br", zlib.brotliCompressSync("Holdall/")),
    "/deflate": packed("deflate", zlib.deflateSync("Holdall/")),
    "/bare-deflate": packed("deflate", zlib.deflateRawSync("Holdall/")),
    "/agent": (response, request) => send(request.headers["user-agent"], "text/plain")(response),
  };
  using site = await serve(routes);
  await using server = await startFor(site);
  for (const path in routes) assert.match((await server.value(TOOL, { url: site.url(path) })).text, /^Holdall\//, path);
});

Deno.test("paging and fragments download once, and refresh downloads again", async () => {
  const part = (id, name) => `<h2 id="${id}">${name}</h2><p>${`All about ${name} 🌿. `.repeat(30)}</p>`;
  using site = await serve({
    "/old": redirect("/guide#soil"),
    "/guide": part("intro", "Seeds") + part("soil", "Good soil") + part("x", "浇水"),
  });
  await using server = await startFor(site);
  const read = (path, more) => server.value(TOOL, { url: site.url(path), ...more });
  assert.match((await read("/old")).text, /^## Good soil/);
  const whole = (await read("/guide")).text;
  assert.match(whole, /^## Seeds/);
  assert.match((await read("/guide#good-soil")).text, /^## Good soil/);
  assert.match((await read("/guide#浇水")).text, /^## 浇水/);
  assert.match((await read("/guide#none%")).notes[0], /no part called "none%"/);

  let text = "";
  for (let offset = 0; offset !== undefined;) {
    const reply = await read("/guide#soil", { offset, maxChars: 35 });
    assert.ok(reply.text.isWellFormed());
    text += reply.text;
    offset = reply.nextOffset;
  }
  assert.equal(text, whole.slice(whole.indexOf("## Good soil")));
  assert.deepEqual(site.requests, ["/old", "/guide"]);
  await read("/guide", { refresh: true });
  assert.equal(site.requests.length, 3);
});

Deno.test("https trusts the certificate that a variable names, directly and through a proxy", async () => {
  const { cert, key } = await selfSigned();
  await using secure = Deno.serve(
    { hostname: "127.0.0.1", port: 0, cert, key, onListen() {} },
    () => new Response("Safe"),
  );
  const host = `localhost:${secure.addr.port}`, url = `https://${host}/`;
  using proxy = await serve();
  proxy.server.on("connect", (request, client) => {
    proxy.requests.push(request.url);
    const upstream = connect(secure.addr.port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const socket of [client, upstream]) socket.on("error", () => {});
    upstream.pipe(client).pipe(upstream);
  });
  // Deno's own check for updates would use the proxy too.
  const launch = (env) =>
    start({
      files: { "ca.crt": cert },
      options: ["--allow-private", host],
      env: { ...env, DENO_NO_UPDATE_CHECK: "1" },
    });
  {
    await using server = await launch({});
    assert.match((await server.failure(TOOL, { url })).hint, /NODE_EXTRA_CA_CERTS/);
  }
  for (const name of ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"]) {
    await using server = await launch({ [name]: "ca.crt" });
    assert.equal((await server.value(TOOL, { url })).text, "Safe");
  }
  await using server = await launch({ DENO_CERT: "ca.crt", https_proxy: proxy.url(""), HTTP_PROXY: proxy.host });
  assert.equal((await server.value(TOOL, { url })).text, "Safe");
  assert.equal((await server.value(TOOL, { url: `http://${host}/plain` })).title, "Any page");
  assert.equal((await server.failure(TOOL, { url: `http://localhost:${proxy.port}/` })).code, "permission_denied");
  assert.deepEqual(proxy.requests, [host, `http://${host}/plain`]);
});
