import * as z from "zod";
import { defineTool, lazy } from "../../../core/module.ts";
import { WRITER } from "../recovery.ts";
import { onSelectedDatabase, sourceInput } from "../selection.ts";
import { paramsInput } from "./query.ts";
import type { ExportRequest } from "../export/export.ts";
import { mayHaveKilled } from "../supervise.ts";

const exporter = lazy(() => import("../export/export.ts"));
const CLEAN_UP_MS = 5000;

export const exportRows = defineTool({
  name: "sqlite_export",
  description: "Write every row of a query to a .csv, .json, .jsonl or .xlsx file.",
  effect: "destroy",
  input: z.strictObject({
    sql: z.string(),
    params: paramsInput,
    path: z.string(),
    overwrite: z.boolean().optional(),
    ...sourceInput,
  }),
  host: (args, host, next) =>
    onSelectedDatabase(args, host, async (source) => {
      const request = { ...source, id: crypto.randomUUID() };
      try {
        return await next(request);
      } catch (error) {
        // A cell that was killed could not remove its own draft.
        if (host.signal.aborted || mayHaveKilled(error)) {
          await host.job(WRITER, "discardDraft", request, { signal: AbortSignal.timeout(CLEAN_UP_MS) }).catch(() => {});
        }
        throw error;
      }
    }),
  run: async (args, ctx) => (await exporter()).exportQuery(args as ExportRequest, ctx),
});
