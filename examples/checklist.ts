// A plug-in: holdall --plugin examples/checklist.ts
// The import is of types alone, so the file also works without it, anywhere.
import type { Module } from "../src/mod.ts";

const LIST = "checklist://items";

// A plug-in's cell stays, so this lasts from call to call. For what must outlive the server, depend on "recall".
const items = new Map<string, boolean>();
const lines = () => [...items].map(([title, done]) => `- [${done ? "x" : " "}] ${title}\n`);

const titleInput = {
  type: "object",
  required: ["title"],
  properties: { title: { type: "string", minLength: 1, maxLength: 200 } },
};

export default {
  name: "checklist",
  tools: [{
    name: "checklist_add",
    description: "Add an item to the checklist",
    effect: "write",
    input: titleInput,
    run({ title }, ctx) {
      items.set(title, false);
      ctx.resourceUpdated(LIST);
      return { count: items.size };
    },
  }, {
    name: "checklist_tick",
    description: "Mark an item as done",
    effect: "write",
    input: titleInput,
    run({ title }, ctx) {
      if (!items.has(title)) {
        throw new ctx.ToolError("not_found", `No item is called "${title}"`, { hint: "Call checklist_show" });
      }
      items.set(title, true);
      ctx.resourceUpdated(LIST);
      return { left: [...items.values()].filter((done) => !done).length };
    },
  }, {
    name: "checklist_show",
    description: "Show the checklist",
    effect: "read",
    async *run() {
      yield* lines();
    },
  }],
  resources: [{ uri: LIST, name: "Checklist", mimeType: "text/markdown", read: () => lines().join("") }],
  prompts: [{
    name: "plan_item",
    description: "Plan how to do one item",
    arguments: [{ name: "title", required: true }],
    complete: { title: (typed) => [...items.keys()].filter((title) => title.startsWith(typed)) },
    get: ({ title }) => `List the steps that it takes to do this: ${title}`,
  }],
} satisfies Module;
