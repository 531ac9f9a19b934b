import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { withImage } from "../../../core/result.ts";
import { painter } from "../cells.ts";
import { chartInput, sourceInput, sqlInput } from "../inputs.ts";
import { onSource } from "../selection.ts";

export const chart = defineTool({
  name: "sqlite_chart",
  description: "Draw every row of a query as a PNG chart, locally. Aggregate, order and name columns in the SQL.",
  effect: "read",
  input: z.strictObject({ ...sqlInput, ...chartInput, ...sourceInput }),
  async run(args, call) {
    const { summary, picture } = await onSource(args, call, (source) => call.in(painter).chart(source, args, "png"));
    return withImage(summary, picture, "image/png");
  },
});
