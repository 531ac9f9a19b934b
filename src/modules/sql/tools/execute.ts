import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { announceSchema } from "../resources.ts";
import { onSelectedDatabase, sourceInput } from "../selection.ts";
import { paramsInput } from "./query.ts";
import { superviseWrite } from "../supervise.ts";

export const execute = defineTool({
  name: "sqlite_execute",
  description: "Change a database. Several statements run in one transaction, all or none.",
  effect: "destroy",
  input: z.strictObject({
    sql: z.string(),
    params: paramsInput,
    dryRun: z.boolean().optional().describe("Report what would change, and roll back"),
    maxChanges: z.int().min(0).optional().describe("If more rows would change, commit nothing"),
    foreignKeys: z.boolean().default(true).describe(
      "false: no cascades, and one check at the end. For rebuilding a table",
    ),
    ...sourceInput,
  }),
  host: (args, host) =>
    onSelectedDatabase(args, host, async (source) => {
      const result = await superviseWrite(source, host);
      // The resource has row counts, so any write may change it.
      if (!args.dryRun) announceSchema(host, source.dbPath);
      return result;
    }),
});
