// Both guards end to end, on loopback alone.
import assert from "node:assert/strict";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { LeakGuard } from "../../../../src/modules/documents/web/guard/leak_guard.ts";
import { parseRules } from "../../../../src/modules/documents/web/guard/rules.ts";
import { PETS, runCli, scratch, start } from "../../../support/holdall.ts";
import { redirect, send, serve, startFor, TOOL } from "./site.ts";

/** A range opens loopback without naming a host, so the leak guard still applies. */
const withData = (options = [], how = {}) =>
  start({
    files: { "pets.db": PETS },
    options: ["--db", "pets.db", "--allow-private", "127.0.0.1/32", ...options],
    ...how,
  });
const readData = (server) => server.value("sqlite_query", { sql: "SELECT name FROM pets" });

Deno.test("loopback is closed by default, by name and in any spelling", async () => {
  using site = await serve();
  await using server = await start();
  for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
    const { code, hint } = await server.failure(TOOL, { url: `http://${host}:${site.port}/` });
    assert.equal(code, "permission_denied", host);
    assert.match(hint, /--allow-private/);
  }
  assert.deepEqual(site.requests, []);
});

for (const option of ["--allow-private", "--only-host"]) {
  Deno.test(`a redirect to a port that ${option} does not name is never requested`, async () => {
    using closed = await serve();
    using site = await serve({ "/a": redirect(closed.url("/")), "/b": redirect(`http://localhost:${closed.port}/`) });
    await using server = await start({ options: [option, site.host] });
    for (const path of ["/a", "/b"]) {
      const { code, message } = await server.failure(TOOL, { url: site.url(path) });
      assert.equal(code, "permission_denied");
      assert.match(message, /redirects to/);
    }
    assert.deepEqual([site.requests, closed.requests], [["/a", "/b"], []]);
  });
}

Deno.test("a malformed host stops start-up", async () => {
  using place = scratch();
  const { code, stderr } = await runCli(["--trust-host", "*.example.com"], place);
  assert.notEqual(code, 0);
  assert.match(stderr, /--trust-host takes one host/);
});

Deno.test("after a SQL result only known addresses are requested, where the user cannot be asked", async () => {
  using site = await serve({
    "/": `<nav><a href="/menu">Menu</a></nav><p>See <a href="/moved#top">this</a>.</p>`,
    "/moved": redirect("/list.md"),
    "/list.md": send("- [Guide](guide.md)", "text/markdown"),
  });
  await using server = await withData();
  await server.value(TOOL, { url: site.url("/") });
  await readData(server);
  for (const path of ["/?name=Ash", "/menu?Ash", "/menu/Ash"]) {
    const { code, hint } = await server.failure(TOOL, { url: site.url(path) });
    assert.equal(code, "permission_denied");
    assert.ok(hint.includes(`--trust-host ${site.host}`) && hint.includes("--web open"), hint);
  }
  for (const path of ["/", "/menu#Ash", "/moved", "/guide.md"]) {
    await server.value(TOOL, { url: site.url(path), refresh: true });
  }
  assert.deepEqual(site.requests, ["/", "/", "/menu", "/moved", "/list.md", "/guide.md"]);
});

Deno.test("the command in the hint makes the running server trust that host, until it is removed", async () => {
  using site = await serve();
  await using server = await withData();
  await readData(server);
  const { hint } = await server.failure(TOOL, { url: site.url("/a") });
  const words = / (trust .*)\n/.exec(hint)[1].split(" ").map((word) => word.replaceAll("'", ""));
  using elsewhere = scratch();
  assert.equal((await runCli(words, elsewhere)).code, 0);
  await server.value(TOOL, { url: site.url("/a") });
  await runCli([...words, "--remove"], elsewhere);
  await server.failure(TOOL, { url: site.url("/b") });
  assert.deepEqual(site.requests, ["/a"]);
});

for (const modern of [false, true]) {
  Deno.test(`a new URL waits for the user's consent, ${modern ? "from" : "before"} 2026`, async () => {
    using other = await serve();
    using site = await serve({ "/out": redirect(other.url("/?name=Ash")) });
    const questions = [];
    let answer;
    const prepare = (client) =>
      client.setRequestHandler(modern ? "elicitation/create" : ElicitRequestSchema, ({ params }) => {
        questions.push({ message: params.message, requestsSoFar: site.requests.length });
        return answer;
      });
    await using server = await withData([], { modern, prepare, capabilities: { elicitation: { form: {} } } });
    const open = async (path) => !(await server.call(TOOL, { url: site.url(path) })).isError;
    await readData(server);

    for (const [action, cause] of [["decline", /user did not agree/], ["cancel", /closed unanswered/]]) {
      answer = { action };
      const { code, message, hint } = await server.failure(TOOL, { url: site.url("/?name=Ash") });
      assert.match(message, cause);
      assert.deepEqual([code, hint.includes(` trust ${site.host}`)], ["permission_denied", action === "cancel"]);
    }
    answer = { action: "accept", content: { trust: false } };
    assert.ok(await open("/?name=Ash"));
    assert.ok(questions[2].message.includes(site.url("/?name=Ash")));
    answer = { action: "accept", content: { trust: true } };
    assert.ok(await open("/second") && await open("/third"));
    assert.deepEqual(questions.map(({ requestsSoFar }) => requestsSoFar), [0, 0, 0, 1]);

    // The trusted host may not pass a made-up address on.
    answer = { action: "decline" };
    assert.equal(await open("/out"), false);
    assert.ok(questions[4].message.includes(other.url("/?name=Ash")));
    assert.deepEqual(other.requests, []);
  });
}

Deno.test("calls that reach a new host together wait for one answer", async () => {
  const rules = parseRules({ onlyHosts: [], allowPrivate: [], trustHosts: [] });
  for (const [trust, wanted] of [[true, 1], [false, 3]]) {
    let questions = 0;
    const guard = new LeakGuard();
    const user = {
      policy: { web: "guarded" },
      signal: new AbortController().signal,
      slow: (work) => work(),
      disclosed: () => true,
      elicit() {
        questions++;
        return Promise.resolve({ action: "accept", content: { trust } });
      },
    };
    await Promise.all(
      ["a", "b", "c"].map((path) => guard.startTrip(rules, user).admit(new URL(path, "https://a.test"))),
    );
    assert.equal(questions, wanted);
  }
});

Deno.test("from 2026 a refusal holds, though the answer to another call has trusted the host", async () => {
  using site = await serve();
  const secretAsked = Promise.withResolvers(), hostTrusted = Promise.withResolvers();
  const prepare = (client) =>
    client.setRequestHandler("elicitation/create", async ({ params }) => {
      if (!params.message.includes("name=Ash")) return { action: "accept", content: { trust: true } };
      secretAsked.resolve();
      await hostTrusted.promise;
      return { action: "decline" };
    });
  await using server = await withData([], { modern: true, prepare, capabilities: { elicitation: { form: {} } } });
  await readData(server);
  const refused = server.call(TOOL, { url: site.url("/?name=Ash") });
  await secretAsked.promise;
  await server.value(TOOL, { url: site.url("/plain") });
  hostTrusted.resolve();
  assert.ok((await refused).isError);
  assert.deepEqual(site.requests, ["/plain"]);
});

Deno.test("--trust-host, a named private host and --web open ask nothing", async () => {
  using site = await serve();
  for (const options of [["--trust-host", "127.0.0.1"], ["--allow-private", site.host], ["--web", "open"]]) {
    await using server = await withData(options);
    await readData(server);
    await server.value(TOOL, { url: site.url("/new") });
  }
  assert.equal(site.requests.length, 3);
});

Deno.test("reference sites are read over https, and a link that one may have echoed is not trusted", async () => {
  const guard = new LeakGuard(), rules = parseRules({ onlyHosts: [], allowPrivate: [], trustHosts: [] });
  const user = {
    policy: { web: "guarded" },
    disclosed: () => true,
    elicit: () => Promise.resolve({ action: "decline" }),
  };
  // The guard alone, which makes no request.
  const admits = (href, links = []) => {
    const trip = guard.startTrip(rules, user);
    return trip.admit(new URL(href)).then(() => (trip.arrive(links), true), () => false);
  };
  assert.ok(await admits("https://docs.python.org/3/", ["https://a.test/"]) && await admits("https://a.test/"));
  const links = ["https://b.test/Ash", "https://c.test/"];
  assert.ok(await admits("https://docs.python.org/search?q=https%3A%2F%2FB%2Etest%2FAsh", links));
  assert.deepEqual([await admits(links[0]), await admits(links[1])], [false, true]);
  for (const href of ["http://docs.python.org/", "https://ash.docs.python.org/", "https://docs.python.org:444/"]) {
    assert.ok(!await admits(href), href);
  }
});

Deno.test("nothing that a page names is requested", async () => {
  using site = await serve({
    "/": `<link rel=stylesheet href=/a><script src=/b></script><meta http-equiv=refresh content="0;url=/c">
      <img src=/d><iframe src=/e></iframe>${
      "<p>The gate by the orchard closes at dusk, and opens again at dawn.".repeat(20)
    }`,
  });
  await using server = await startFor(site);
  assert.deepEqual((await server.value(TOOL, { url: site.url("/"), mode: "full" })).links, ["/e", "/c"].map(site.url));
  await server.value(TOOL, { url: site.url("/") });
  assert.deepEqual(site.requests, ["/", "/"]);
});
