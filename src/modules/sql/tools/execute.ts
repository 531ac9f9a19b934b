import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { sourceInput, writeInput } from "../inputs.ts";
import { announceSchema } from "../resources.ts";
import { onSource } from "../selection.ts";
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
  run: (args, call) =>
    onSource(args, call, async (source) => {
      const outcome = await superviseWrite(source, args, call);
      // The resource has row counts, so any write may change it.
      if ("value" in outcome && !args.dryRun) announceSchema(call, source.dbPath);
      return outcome;
    }),
});
