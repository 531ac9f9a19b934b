// The tools, resources and prompts that the conformance suites ask for by name, as an ordinary plug-in.
import type { Context, Module, Tool } from "../../src/mod.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const WAV = "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=";
const image = { type: "image", data: PNG, mimeType: "image/png" };
const embedded = (uri: string) => ({ type: "resource", resource: { uri, mimeType: "text/plain", text: "Embedded" } });
const pause = () => new Promise((resolve) => setTimeout(resolve, 50));

const object = (properties: Record<string, object>, required = Object.keys(properties)) =>
  ({ type: "object", properties, required }) as Parameters<Context["elicit"]>[0]["schema"];
const STRING = { type: "string" };
const askName = (ctx: Context) =>
  ctx.elicit({ key: "user_name", message: "Your name?", schema: object({ name: STRING }) });
const askToConfirm = (ctx: Context) => ctx.elicit({ message: "Go on?", schema: object({ ok: { type: "boolean" } }) });
const askModel = (ctx: Context, messages = "Say hello") => ctx.sample({ messages, maxTokens: 100 });
const choices = (...values: string[]) => values.map((value) => ({ const: value, title: value.toUpperCase() }));

const WITH_DEFAULTS = object({
  name: { type: "string", default: "John Doe" },
  age: { type: "integer", default: 30 },
  score: { type: "number", default: 95.5 },
  status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
  verified: { type: "boolean", default: true },
}, []);
const OPTIONS = { type: "string", enum: ["option1", "option2", "option3"] };
const WITH_ENUMS = object({
  untitledSingle: OPTIONS,
  titledSingle: { type: "string", oneOf: choices("value1", "value2", "value3") },
  legacyEnum: { type: "string", enum: ["opt1", "opt2", "opt3"], enumNames: ["One", "Two", "Three"] },
  untitledMulti: { type: "array", items: OPTIONS },
  titledMulti: { type: "array", items: { anyOf: choices("value1", "value2", "value3") } },
}, []);

function tool(name: string, run: (ctx: Context, args: Record<string, string>) => unknown, input?: Tool["input"]): Tool {
  return { name: `test_${name}`, description: name, effect: "read", input, run: (args, ctx) => run(ctx, args) };
}

async function logThrice(ctx: Context): Promise<void> {
  for (const line of ["Tool execution started", "Tool processing data", "Tool execution completed"]) {
    ctx.log("info", line);
    await pause();
  }
}

const tools = [
  tool("simple_text", (ctx) => ctx.content([{ type: "text", text: "This is a simple text response for testing." }])),
  tool("image_content", (ctx) => ctx.content([image])),
  tool("audio_content", (ctx) => ctx.content([{ type: "audio", data: WAV, mimeType: "audio/wav" }])),
  tool("embedded_resource", (ctx) => ctx.content([embedded("test://embedded-resource")])),
  tool(
    "multiple_content_types",
    (ctx) => ctx.content([{ type: "text", text: "All" }, image, embedded("test://mixed")]),
  ),
  tool("tool_with_logging", logThrice),
  tool("logging_tool", logThrice),
  tool("tool_with_progress", async (ctx) => {
    for (const done of [0, 50, 100]) await pause().then(() => ctx.progress(done, 100));
  }),
  tool("error_handling", () => Promise.reject(new Error("This tool always fails"))),
  tool("header", (_, args) => args, object({ region: { type: "string", "x-mcp-header": "Region" } })),

  tool("sampling", (ctx, { prompt }) => askModel(ctx, prompt), object({ prompt: STRING })),
  tool("missing_capability", (ctx) => askModel(ctx)),
  tool(
    "elicitation",
    (ctx, { message }) => ctx.elicit({ message, schema: object({ username: STRING, email: STRING }) }),
    object({ message: STRING }),
  ),
  tool("elicitation_sep1034_defaults", (ctx) => ctx.elicit({ message: "Check these", schema: WITH_DEFAULTS })),
  tool("elicitation_sep1330_enums", (ctx) => ctx.elicit({ message: "Choose", schema: WITH_ENUMS })),
  tool("streaming_elicitation", askName),

  tool("input_required_result_elicitation", askName),
  tool("input_required_result_sampling", (ctx) => askModel(ctx)),
  tool("input_required_result_capabilities", (ctx) => Promise.allSettled([askName(ctx), askModel(ctx)]).then(() => {})),
  tool("input_required_result_list_roots", (ctx) => ctx.clientRoots()),
  tool("input_required_result_request_state", (ctx) => askToConfirm(ctx).then(() => "state-ok")),
  tool("input_required_result_tampered_state", askToConfirm),
  tool("input_required_result_multiple_inputs", (ctx) => Promise.all([askName(ctx), askModel(ctx), ctx.clientRoots()])),
  tool("input_required_result_multi_round", async (ctx) => [
    await askName(ctx),
    await ctx.elicit({ message: "Your colour?", schema: object({ color: STRING }) }),
  ]),
];

const resource = (name: string, mimeType: string, read: (variables: Record<string, string>) => string | Uint8Array) => (
  { uri: `test://${name}`, name, description: name, mimeType, read }
);
const required = (...names: string[]) => names.map((name) => ({ name, required: true }));

const fixture: Module = {
  name: "conformance",
  tools,
  resources: [
    resource("static-text", "text/plain", () => "This is the content of the static text resource."),
    resource("static-binary", "image/png", () => Uint8Array.fromBase64(PNG)),
    resource("watched-resource", "text/plain", () => "Watched"),
    resource("template/{id}/data", "application/json", ({ id }) => JSON.stringify({ id })),
  ],
  prompts: [
    { name: "test_simple_prompt", description: "Plain", get: () => "This is a simple prompt for testing." },
    {
      name: "test_prompt_with_arguments",
      description: "With arguments",
      arguments: required("arg1", "arg2"),
      complete: { arg1: (typed) => ["paris", "park", "party"].filter((word) => word.startsWith(typed)) },
      get: ({ arg1, arg2 }) => `Prompt with arguments: arg1='${arg1}', arg2='${arg2}'`,
    },
    {
      name: "test_prompt_with_embedded_resource",
      description: "With a resource",
      arguments: required("resourceUri"),
      get: ({ resourceUri }) => [{ role: "user", content: embedded(resourceUri) }],
    },
    { name: "test_prompt_with_image", description: "With an image", get: () => [{ role: "user", content: image }] },
    {
      name: "test_input_required_result_prompt",
      description: "Asks first",
      get: async (_, ctx) =>
        JSON.stringify(await ctx.elicit({ message: "About?", schema: object({ context: STRING }) })),
    },
  ],
};

export default fixture;
