// The arguments that several SQL tools share.
import * as z from "zod";
import { pagingInput } from "../../core/paging.ts";

const entry = z.looseObject({}).meta({ properties: undefined, additionalProperties: undefined });

export const sourceInput = {
  dbPath: z.string().optional().describe("Database, data file or folder. Default: the open one"),
  files: z.array(z.union([z.string(), entry])).max(200).meta({ maxItems: undefined }).optional()
    .describe("More files to join: paths, or {path, as, sheet, headerRow, delimiter, decimal, dateOrder}"),
  encoding: z.string().optional(),
};

export const sqlInput = {
  sql: z.string(),
  params: z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]).optional()
    .describe("An array for ?, or an object for :name"),
};

export const queryInput = {
  ...sqlInput,
  ...pagingInput(200),
  maxBytes: z.int().min(1).max(1_048_576).default(24_000),
  rowFormat: z.enum(["arrays", "objects"]).default("arrays"),
};

export const schemaInput = { pattern: z.string().optional().describe("SQL LIKE on names"), ...pagingInput(200) };

export const writeInput = {
  ...sqlInput,
  dryRun: z.boolean().optional().describe("Report what would change, and roll back"),
  maxChanges: z.int().min(0).optional().describe("If more rows would change, commit nothing"),
};
