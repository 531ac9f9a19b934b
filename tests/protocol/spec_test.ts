// Rules of the specification that the SDK leaves to the server.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { pluginOf, startWith } from "../plugins/support.ts";
import { HOLDALL, runCli, scratch } from "../support/holdall.ts";
import { startHttp } from "../support/http.ts";

const AUDIO = { type: "audio", data: "AP8=", mimeType: "audio/wav" };
const LINK = { type: "resource_link", uri: "t://fails/x", name: "X" };

const FILES = {
  "echo.js": pluginOf(
    "echo",
    {
      blocks: ({ blocks = [{ type: "video" }] }, ctx) => ctx.content(blocks),
      sample: ({ block }, ctx) => ctx.sample({ messages: [{ role: "user", content: block }] }),
      form: ({ properties }, ctx) => ctx.elicit({ message: "Well?", schema: { type: "object", properties } }),
      // It stays until it is cancelled, since a client drops progress that it reads together with the reply.
      report: ({ reports }, ctx) => {
        for (const report of reports) ctx.progress(...report);
        return new Promise((resolve) => ctx.signal.addEventListener("abort", resolve));
      },
    },
    `resources: [{ uri: "t://fails/{code}", name: "Fails", read({ code }, ctx) {
      throw new ctx.ToolError(code, "It failed", { hint: "Try another" });
    } }],
    prompts: [{ name: "block", arguments: [{ name: "json" }],
      get: ({ json }) => [{ role: "user", content: JSON.parse(json) }] }],`,
  ),
};
const OPTIONS = ["--modules", "health", "--plugin", "echo.js"];

const prompted = async (client, block) =>
  (await client.getPrompt({ name: "block", arguments: { json: JSON.stringify(block) } })).messages[0].content;

for (const modern of [false, true]) {
  Deno.test(`a ${modern ? "2026" : "2025"} client`, async (t) => {
    await using server = await startWith(FILES, { modern, capabilities: { sampling: {}, elicitation: {} } });
    const { client } = server;

    await t.step("can tell a missing resource from a refused or a failed one", async () => {
      const read = (uri) => client.readResource({ uri });
      await assert.rejects(read("t://none"), { code: -32602, data: { uri: "t://none" } });
      const uri = "t://fails/not_found";
      await assert.rejects(read(uri), { code: -32602, data: { uri }, message: /It failed\. Try another/ });
      for (const [code, number] of [["permission_denied", -32602], ["upstream_error", -32603]]) {
        const data = { code, message: "It failed", hint: "Try another" };
        await assert.rejects(read(`t://fails/${code}`), { code: number, data });
      }
    });

    await t.step("is refused a cursor that it was never given", async () => {
      for (const list of ["listTools", "listResources", "listResourceTemplates", "listPrompts"]) {
        await assert.rejects(client[list]({ cursor: "2" }), { code: -32602, message: /cursor/ });
        assert.deepEqual(await client[list]({ cursor: "" }), await client[list]());
      }
    });

    await t.step("gets no malformed progress", async () => {
      const seen = [], abort = new AbortController();
      const onprogress = (report) => (seen.push(report), report.progress === 3 && abort.abort());
      const reports = [[1, "many", null], [2, null, 7], [3, 3, "done"]];
      await assert.rejects(server.call("report", { reports }, { onprogress, signal: abort.signal }));
      assert.deepEqual(seen, [{ progress: 1 }, { progress: 2, message: "7" }, {
        progress: 3,
        total: 3,
        message: "done",
      }]);
    });

    await t.step("is asked no question that the protocol cannot carry", async () => {
      const nested = await server.failure("form", { properties: { address: { type: "object" } } });
      assert.match(`${nested.code} ${nested.message}`, /^internal_error ctx\.elicit/);
      const linked = await server.failure("sample", { block: LINK });
      assert.match(`${linked.code} ${linked.message}`, /^internal_error ctx\.sample/);
    });
  });
}

Deno.test("a 2026 client that shows only URLs is told that the call needs forms", async () => {
  await using server = await startWith(FILES, { modern: true, capabilities: { elicitation: { url: {} } } });
  const data = { requiredCapabilities: { elicitation: { form: {} } } };
  await assert.rejects(server.call("form", { properties: {} }), { code: -32021, data });
});

Deno.test("a 2026 client on stdio has the revision of each request checked", async () => {
  await using server = await startWith(FILES, { modern: true });
  await server.value("health_ping");
  const _meta = { "io.modelcontextprotocol/protocolVersion": "2099-01-01" };
  const refusal = { code: -32022, data: { supported: ["2026-07-28"], requested: "2099-01-01" } };
  await assert.rejects(server.client.callTool({ name: "health_ping", _meta }), refusal);
  await assert.rejects(server.client.listPrompts({ _meta }), refusal);
});

Deno.test("a faulty block is its author's error, on every route", async () => {
  await using http = await startHttp({ files: FILES, options: OPTIONS });
  const { client, call } = await http.connect();
  const faulty = [
    [{ type: "video" }, /types are/],
    [{ type: "text", text: 1 }, /needs text/],
    [{ ...AUDIO, mimeType: undefined }, /needs .*mimeType/],
    [{ type: "image", data: "data:image/png;base64,AP8=", mimeType: "image/png" }, /base64/],
    [{ type: "resource", resource: { uri: "t://x" } }, /text or blob/],
    [{ ...LINK, name: undefined }, /needs uri and name/],
  ];
  for (const [block, message] of faulty) {
    const args = { blocks: ["fine", block] };
    for (const { content } of [await call("blocks", args), (await http.rest("blocks", args)).json]) {
      assert.match(content[0].text, /internal_error.*content\[1\]/);
      assert.match(content[0].text, message);
    }
    await assert.rejects(prompted(client, block), { code: -32603, message });
  }
  using place = scratch(FILES);
  const { code, stdout } = await runCli(["call", "blocks", ...OPTIONS], place);
  assert.deepEqual([code, /types are/.test(stdout)], [1, true], stdout);
});

const AUDIO_AS_TEXT = { type: "text", text: "[audio/wav was left out: this client's revision of MCP has no audio]" };
const LINK_AS_TEXT = { type: "text", text: JSON.stringify(LINK) };

for (
  const [revision, audio, link] of [
    ["2024-11-05", AUDIO_AS_TEXT, LINK_AS_TEXT],
    ["2025-03-26", AUDIO, LINK_AS_TEXT],
    ["2025-06-18", AUDIO, LINK],
  ]
) {
  Deno.test(`a ${revision} client gets only blocks that its revision has`, async () => {
    using place = scratch(FILES);
    const client = new Client({ name: "tests", version: "1" }, {
      capabilities: { sampling: {} },
      supportedProtocolVersions: [revision],
    });
    client.setRequestHandler("sampling/createMessage", ({ params }) => ({ ...params.messages[0], model: "echo" }));
    const [command, ...args] = [...HOLDALL, ...OPTIONS];
    await client.connect(
      new StdioClientTransport({ command, args, cwd: place.root, env: place.env, stderr: "ignore" }),
    );
    await using _ = { [Symbol.asyncDispose]: () => client.close() };
    const call = (name, args) => client.callTool({ name, arguments: args });

    assert.deepEqual((await call("blocks", { blocks: [AUDIO, LINK] })).content, [audio, link]);
    assert.deepEqual([await prompted(client, AUDIO), await prompted(client, LINK)], [audio, link]);
    assert.deepEqual((await call("sample", { block: AUDIO })).structuredContent.content, audio);
  });
}

Deno.test("a request with no session is of the revision in its header, or else of 2025-03-26", async () => {
  await using http = await startHttp({ files: FILES, options: OPTIONS });
  const message = { id: 1, method: "tools/call", params: { name: "blocks", arguments: { blocks: [LINK] } } };
  for (const [revision, link] of [["2025-06-18", LINK], [undefined, LINK_AS_TEXT]]) {
    const { text } = await http.rpc(message, { headers: { "mcp-protocol-version": revision } });
    assert.deepEqual(JSON.parse(/^data: (.+)/m.exec(text)[1]).result.content, [link]);
  }
});
