import { defineModule } from "../../../core/module.ts";
import { IN_MEMORY_CELL } from "../../../store/declare.ts";
import { get, query, remove, save } from "./tools.ts";

export default defineModule({
  name: "recall",
  ...IN_MEMORY_CELL,
  instructions: () => "What you save with recall_save outlasts this conversation, and is shared within this project.",
  tools: [save, get, remove, query],
  init: async (ctx) => new (await import("./api.ts")).Recall(ctx),
});
