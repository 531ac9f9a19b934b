import * as z from "zod";
import type { Call } from "../../../core/call.ts";
import { invalid, mayHaveKilled } from "../../../core/errors.ts";
import { defineTool } from "../../../core/module.ts";
import { painter, writer } from "../cells.ts";
import type { Target } from "../export/draft.ts";
import { chartInput, sourceInput, sqlInput } from "../inputs.ts";
import { onSource } from "../selection.ts";

const CLEAN_UP_MS = 5000;

const input = z.strictObject({
  ...sqlInput,
  sql: z.string().optional(),
  sheets: z.array(z.strictObject({ name: z.string(), sql: z.string() })).min(1).max(200).optional()
    .describe("For xlsx, in place of sql"),
  path: z.string(),
  overwrite: z.boolean().optional(),
  formats: z.record(z.string(), z.string()).optional().describe('For xlsx, by column: {"total": "#,##0.00"}'),
  chart: z.strictObject(chartInput).optional().describe("For png and svg"),
  ...sourceInput,
});

export const exportRows = defineTool({
  name: "sqlite_export",
  description:
    "Save every row of a query as .csv, .tsv, .json, .jsonl, .xlsx or .parquet, or its chart as .png or .svg.",
  effect: "destroy",
  input,
  async run(args, call) {
    const target = { id: crypto.randomUUID(), path: args.path, overwrite: args.overwrite };
    try {
      return await save(args, target, call);
    } catch (error) {
      // A cell that was killed could not remove its own draft.
      const signal = (call.signal.aborted || mayHaveKilled(error)) && AbortSignal.timeout(CLEAN_UP_MS);
      if (signal) await call.in(writer, { signal }).discardDraft(target).catch(() => {});
      throw error;
    }
  },
});

async function save(args: z.output<typeof input>, target: Target, call: Call) {
  const { sql = "", sheets, params, formats, chart } = args;
  const ending = args.path.split(".").pop()!.toLowerCase(), isPicture = ending === "png" || ending === "svg";
  if ((args.sql === undefined) === !sheets) throw invalid("Give either sql or sheets");
  if ((sheets || formats) && ending !== "xlsx") throw invalid("sheets and formats need a path that ends in .xlsx");
  if (chart && !isPicture) throw invalid("chart needs a path that ends in .png or .svg");
  if (!isPicture) {
    const request = { ...target, formats, sheets: sheets ?? [{ name: "Sheet1", sql }] };
    return await onSource(args, call, (source) => call.in(writer).saveRows(source, request, params));
  }
  if (!chart) throw invalid(`A .${ending} file needs chart`, 'Pass such as chart: {"kind": "bar"}');
  const { picture, filesRead, summary: { rowCount, notes } } = await onSource(
    args,
    call,
    (source) => call.in(painter).chart(source, { ...chart, sql, params }, ending),
  );
  return { ...await call.in(writer).savePicture(target, picture, filesRead), rowCount, notes };
}
