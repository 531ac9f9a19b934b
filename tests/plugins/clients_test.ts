// What a plug-in can do with its client, in both eras and on both transports.
import assert from "node:assert/strict";
import {
  CreateMessageRequestSchema,
  ElicitRequestSchema,
  LoggingMessageNotificationSchema,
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
    // From 2026 it runs twice, and asks in another order each time, as concurrent work may.
    survey: async (_, ctx) => {
      const words = (globalThis.words ??= ["a", "b"]).reverse();
      const ask = async (word) => [word, (await ctx.sample({ messages: word, maxTokens: 1 })).content.text];
      return Object.fromEntries(await Promise.all(words.map(ask)));
    },
    confirm: async (_, ctx) => {
      const message = (globalThis.rounds = (globalThis.rounds ?? 0) + 1) === 1 ? "Delete one?" : "Delete all?";
      await ctx.elicit({ message, schema: { type: "object", properties: {} } });
    },
    chatter: async (_, ctx) => {
      for (const entry of [["debug", "small"], ["warn", "big"], ["no level"]]) ctx.log(...entry);
      await new Promise((resolve) => setTimeout(resolve, 30));
    },
    blot: (_, ctx) => ctx.content(["text", { type: "image", data: "AP8=" }]),
    stream: async function* (_, ctx) {
      ctx.progress(50, 100, "begun");
      yield* ["a", "b", "c"];
      // A client that a busy machine holds up would read the last piece together with the result.
      await new Promise((resolve) => setTimeout(resolve, 400));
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

const SETUP = { files: { "talker.js": TALKER }, options: ["--modules", "health", "--plugin", "talker.js"] };

async function connect(transport, modern, how) {
  if (transport === "stdio") return await startWith(SETUP.files, { modern, ...how });
  const http = await startHttp(SETUP);
  return { ...await http.connect({ modern, ...how }), http, [Symbol.asyncDispose]: http[Symbol.asyncDispose] };
}

for (const transport of ["stdio", "HTTP"]) {
  for (const modern of [false, true]) {
    Deno.test(`a plug-in and a ${modern ? "2026" : "2025"} client on ${transport}`, async (t) => {
      const updated = [], logged = [], shown = [];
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
            ({ params }) => (shown.push(params.message), { action: "accept", content: { age } }),
          );
          client.setNotificationHandler(
            modern ? "notifications/message" : LoggingMessageNotificationSchema,
            ({ params }) => void logged.push(`${params.level}: ${params.data}`),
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

      await t.step("gets each answer for its own question", async () => {
        assert.deepEqual((await call("survey")).structuredContent, { a: "a, in 1", b: "b, in 1" });
        shown.length = 0;
        await call("confirm");
        assert.deepEqual(shown, modern ? ["Delete one?", "Delete all?"] : ["Delete one?"]);
      });

      await t.step("logs at the level that the client chose", async () => {
        if (!modern) await client.setLoggingLevel("info");
        await client.callTool({ name: "chatter", _meta: modern ? { "io.modelcontextprotocol/logLevel": "info" } : {} });
        assert.deepEqual(logged, ["warning: big", "info: no level"]);
      });

      await t.step("streams text, and gives blocks", async () => {
        const parts = [];
        const result = await call("stream", {}, { onprogress: ({ message }) => parts.push(message) });
        assert.deepEqual([parts, result.structuredContent], [["begun", "a", "b", "c"], { result: "abc" }]);
        assert.deepEqual((await call("picture")).content, [{ type: "image", data: "AP8=", mimeType: "image/png" }]);
        assert.match((await call("blot")).content[0].text, /internal_error.*content\[1\]/);
      });

      await t.step("serves resources, and tells subscribers alone of a change", async () => {
        const read = async (uri) => (await client.readResource({ uri })).contents[0];
        assert.equal((await read("t://bytes")).blob, "AP8=");
        assert.equal((await read("t://echo/caf%C3%A9%20noir")).text, "café noir");
        await assert.rejects(read("t://odd"), /string or a Uint8Array/);
        await assert.rejects(read("t://none"), /t:\/\/none/);
        await assert.rejects(read(`t://echo/${"x".repeat(9000)}`), /8192 characters/);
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

      if (!server.http) return;
      await t.step("gets a clear error where the caller has no sampling", async () => {
        const message = /needs sampling, which the client does not support/;
        const guess = (await server.http.connect({ modern })).call("guess");
        if (modern) return await assert.rejects(guess, { code: -32021, message });
        for (const result of [await guess, (await server.http.rest("guess")).json]) {
          assert.equal(JSON.parse(result.content[0].text).code, "unsupported");
          assert.match(result.content[0].text, message);
        }
      });
    });
  }
}
