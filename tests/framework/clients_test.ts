// What a plug-in can do with its client, in both eras and on both transports.
import assert from "node:assert/strict";
import {
  CreateMessageRequestSchema,
  ElicitRequestSchema,
  ResourceUpdatedNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { eventually } from "../support/holdall.ts";
import { startHttp } from "../support/http.ts";
import { pluginOf, startWith } from "./support.ts";

const TALKER = pluginOf(
  "talker",
  {
    interview: async (_, ctx) => {
      const schema = { type: "object", required: ["age"], properties: { age: { type: "integer", minimum: 0 } } };
      const { content } = await ctx.elicit({ message: "How old?", schema });
      return (await ctx.sample({ messages: `I am ${content.age}`, maxTokens: 9 })).content.text;
    },
    guess: (_, ctx) => ctx.sample({ messages: "Guess" }),
    stream: async function* () {
      for (const part of ["a", "b", "c"]) {
        yield part;
        await new Promise((resolve) => setTimeout(resolve, 30));
      }
    },
    picture: (_, ctx) => ctx.content([{ type: "image", data: new Uint8Array([0, 255]), mimeType: "image/png" }]),
    touch: ({ uri }, ctx) => ctx.resourceUpdated(uri),
  },
  `
  resources: [
    { uri: "t://bytes", name: "Bytes", read: () => new Uint8Array([0, 255]) },
    { uri: "t://odd", name: "Odd", read: () => ({}) },
    { uri: "t://echo/{word}", name: "Echo", read: ({ word }) => word,
      complete: { word: (typed) => Array.from({ length: 150 }, (_, at) => typed + at) } },
  ],
  prompts: [{ name: "hello", arguments: [{ name: "who", required: true }], get: ({ who }) => "Hello " + who,
    complete: { who: (typed) => [typed + "ne"] } }],`,
);

async function connect(transport, modern, how) {
  const plugins = { "talker.js": TALKER };
  if (transport === "stdio") return await startWith(plugins, { modern, ...how });
  const http = await startHttp({ files: plugins, options: ["--modules", "health", "--plugin", "talker.js"] });
  return { ...await http.connect({ modern, ...how }), [Symbol.asyncDispose]: http[Symbol.asyncDispose] };
}

for (const transport of ["stdio", "HTTP"]) {
  for (const modern of [false, true]) {
    Deno.test(`a plug-in and a ${modern ? "2026" : "2025"} client on ${transport}`, async (t) => {
      const updated = [];
      let age = 41;
      await using server = await connect(transport, modern, {
        capabilities: { sampling: {}, elicitation: {} },
        prepare(client) {
          client.setRequestHandler(modern ? "sampling/createMessage" : CreateMessageRequestSchema, ({ params }) => ({
            role: "assistant",
            model: "test",
            content: { type: "text", text: `${params.messages[0].content.text}, in ${params.maxTokens}` },
          }));
          client.setRequestHandler(
            modern ? "elicitation/create" : ElicitRequestSchema,
            () => ({ action: "accept", content: { age } }),
          );
          client.setNotificationHandler(
            modern ? "notifications/resources/updated" : ResourceUpdatedNotificationSchema,
            ({ params }) => void updated.push(params.uri),
          );
        },
      });
      const { client, call } = server;

      await t.step("asks the user and then the model, and an answer must fit its form", async () => {
        assert.deepEqual((await call("interview")).structuredContent, { result: "I am 41, in 9" });
        age = -1;
        assert.match((await call("interview")).content[0].text, /invalid_input.*does not fit.*age/);
      });

      await t.step("streams text, and gives blocks", async () => {
        const parts = [];
        const result = await call("stream", {}, { onprogress: ({ message }) => parts.push(message) });
        assert.deepEqual([parts, result.structuredContent], [["a", "b", "c"], { result: "abc" }]);
        assert.deepEqual((await call("picture")).content, [{ type: "image", data: "AP8=", mimeType: "image/png" }]);
      });

      await t.step("serves resources, and tells subscribers alone of a change", async () => {
        const read = async (uri) => (await client.readResource({ uri })).contents[0];
        assert.equal((await read("t://bytes")).blob, "AP8=");
        assert.equal((await read("t://echo/caf%C3%A9%20noir")).text, "café noir");
        await assert.rejects(read("t://odd"), /string or a Uint8Array/);
        await assert.rejects(read("t://none"), /t:\/\/none/);
        if (modern) await client.listen({ resourceSubscriptions: ["t://echo/x"] });
        else await client.subscribeResource({ uri: "t://echo/x" });
        await call("touch", { uri: "t://echo/y" });
        await eventually(async () => (await call("touch", { uri: "t://echo/x" }), updated.length), "an update comes");
        assert.deepEqual([...new Set(updated)], ["t://echo/x"]);
      });

      await t.step("serves prompts and completions", async () => {
        const { messages } = await client.getPrompt({ name: "hello", arguments: { who: "Anne" } });
        assert.deepEqual(messages, [{ role: "user", content: { type: "text", text: "Hello Anne" } }]);
        await assert.rejects(client.getPrompt({ name: "hello" }), /"who" is required/);
        await assert.rejects(client.getPrompt({ name: "helo" }), /Did you mean "hello"/);
        const complete = async (ref, name) =>
          (await client.complete({ ref, argument: { name, value: "An" } })).completion;
        assert.deepEqual((await complete({ type: "ref/prompt", name: "hello" }, "who")).values, ["Anne"]);
        const { values, total, hasMore } = await complete({ type: "ref/resource", uri: "t://echo/{word}" }, "word");
        assert.deepEqual([values.length, total, hasMore], [100, 150, true]);
      });
    });
  }
}

Deno.test("a caller without sampling gets a clear error", async () => {
  await using http = await startHttp({ files: { "talker.js": TALKER }, options: ["--plugin", "talker.js"] });
  const message = /needs sampling, which the client does not support/;
  for (const result of [await (await http.connect()).call("guess"), (await http.rest("guess")).json]) {
    assert.equal(JSON.parse(result.content[0].text).code, "unsupported");
    assert.match(result.content[0].text, message);
  }
  await assert.rejects((await http.connect({ modern: true })).call("guess"), { code: -32021, message });
});

Deno.test("from 2026, a user's yes does not count for another message", async () => {
  const shown = [];
  const ask = async (_, ctx) => {
    globalThis.round = (globalThis.round ?? 0) + 1;
    const message = globalThis.round === 1 ? "Delete one?" : "Delete all?";
    return (await ctx.elicit({ message, schema: { type: "object", properties: {} } })).action;
  };
  await using server = await startWith({ "ask.js": pluginOf("asker", { ask }) }, {
    modern: true,
    capabilities: { elicitation: {} },
    prepare: (client) =>
      client.setRequestHandler("elicitation/create", ({ params }) => ({
        action: shown.push(params.message) === 1 ? "accept" : "decline",
      })),
  });
  assert.deepEqual([await server.value("ask"), shown], [{ result: "decline" }, ["Delete one?", "Delete all?"]]);
});
