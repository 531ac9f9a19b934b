// The arguments that several SQL tools share.
import * as z from "zod";
import { BUDGET_BYTES } from "../../core/budget.ts";
import { pagingInput } from "../../core/paging_input.ts";

const entry = z.looseObject({}).meta({ properties: undefined, additionalProperties: undefined });

export const sourceInput = {
  dbPath: z.string().optional().describe("Database, data file or folder. Default: the open one"),
  files: z.array(z.union([z.string(), entry])).max(200).meta({ maxItems: undefined }).optional()
    .describe("More tables: paths (* joins many), or entries as in sqlite_manual"),
  encoding: z.string().optional().describe("Of text files"),
};

export const sqlInput = {
  sql: z.string(),
  params: z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]).optional()
    .describe("An array for ?, or an object for :name"),
};

export const queryInput = {
  ...sqlInput,
  ...pagingInput(200),
  maxBytes: z.int().min(1).max(1_048_576).default(BUDGET_BYTES),
  rowFormat: z.enum(["arrays", "objects"]).default("arrays"),
};

/** For a list that the reply's budget pages, unless the caller sets a limit. */
export const pageInput = { limit: z.int().min(1).max(10_000).optional(), offset: z.int().min(0).default(0) };

export const schemaInput = {
  pattern: z.string().optional().describe("SQL LIKE on table names"),
  column: z.string().optional().describe("SQL LIKE: tables with such a column"),
  ...pageInput,
};

export const chartInput = {
  kind: z.enum(["bar", "line", "area", "scatter", "pie", "histogram", "heatmap"]),
  x: z.string().optional().describe("Default: first column"),
  y: z.union([z.string(), z.array(z.string())]).optional().describe("Default: other numeric columns"),
  series: z.string().optional().describe("Column that splits rows into colours, or a heatmap's rows"),
  title: z.string().optional(),
  stacked: z.boolean().optional(),
};

export const writeInput = {
  ...sqlInput,
  dryRun: z.boolean().optional().describe("Report what would change, and roll back"),
  maxChanges: z.int().min(0).optional().describe("If more rows would change, commit nothing"),
};
