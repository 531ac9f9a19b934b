import { defineModule, lazy } from "../../../core/module.ts";
import { execute } from "../tools/execute.ts";
import { exportRows } from "../tools/export.ts";

const database = lazy(() => import("../engines/sqlite/write/database.ts"));

export default defineModule({
  name: "sqlite-write",
  depends: ["sqlite"],
  needs: { write: true },
  tools: [execute, exportRows],
  warmUp: ({ writable }) => writable.length ? "sweep" : undefined,
  jobs: {
    execute: async (input, ctx) => (await import("../engines/sqlite/write/execute.ts")).execute(input, ctx),
    create: async (input, ctx) => (await database()).create(input, ctx),
    rollBack: async (input, ctx) => (await database()).rollBack(input, ctx),
    discardDraft: async (input, ctx) => (await import("../export/draft.ts")).discardDraft(input, ctx),
    sweep: async (_input, ctx) => (await import("../sweep.ts")).sweep(ctx),
  },
});
