import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { writer } from "../cells.ts";
import { sourceInput, sqlInput } from "../inputs.ts";
import { onSource } from "../selection.ts";
import { mayHaveKilled } from "../supervise.ts";

const CLEAN_UP_MS = 5000;

export const exportRows = defineTool({
  name: "sqlite_export",
  description: "Write every row of a query to a .csv, .json, .jsonl or .xlsx file.",
  effect: "destroy",
  input: z.strictObject({ ...sqlInput, path: z.string(), overwrite: z.boolean().optional(), ...sourceInput }),
  async run(args, call) {
    const request = { ...args, id: crypto.randomUUID() };
    try {
      return await onSource(args, call, (source) => call.in(writer).save(source, request));
    } catch (error) {
      // A cell that was killed could not remove its own draft.
      const signal = (call.signal.aborted || mayHaveKilled(error)) && AbortSignal.timeout(CLEAN_UP_MS);
      if (signal) await call.in(writer, { signal }).discardDraft(request).catch(() => {});
      throw error;
    }
  },
});
