import * as z from "zod";

const text = z.string().optional();

export const input = z.strictObject({
  service: text,
  action: text,
  version: text,
  payload: z.record(z.string(), z.unknown()).optional(),
  body: text.describe("Exact text, in place of payload"),
  method: z.enum(["POST", "GET"]).default("POST"),
  query: text,
  host: text,
  region: text,
  contentType: text,
  timestamp: z.int().optional().describe("Unix seconds"),
  signAction: z.boolean().default(true),
  secretId: text,
  secretKey: text,
  token: text,
});

export type SignArguments = z.output<typeof input>;
