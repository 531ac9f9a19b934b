import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { sourceInput, writeInput } from "../inputs.ts";
import { announceSchema } from "../resources.ts";
import { currentPath, onSource } from "../selection.ts";
import { superviseWrite } from "../supervise.ts";

export const execute = defineTool({
  name: "sqlite_execute",
  description: "Change a database. Several statements run in one transaction, all or none.",
  effect: "destroy",
  input: z.strictObject({
    ...writeInput,
    foreignKeys: z.boolean().default(true).describe("false: no cascades, one check at the end. To rebuild a table"),
    ...sourceInput,
  }),
  async run(args, call) {
    // With files alone, a write would go to a database in memory and be lost.
    const dbPath = args.dbPath || await currentPath(call);
    return await onSource(dbPath ? { ...args, dbPath } : {}, call, async (source) => {
      const outcome = await superviseWrite(source, args, call);
      // The resource has row counts, so any write may change it.
      if ("value" in outcome && !args.dryRun) announceSchema(call, source.dbPath);
      return outcome;
    });
  },
});
