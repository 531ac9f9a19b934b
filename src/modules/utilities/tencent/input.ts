import * as z from "zod";

const text = z.string().optional();

export const input = z.strictObject({
  service: text.describe("Such as cvm"),
  action: text.describe("Such as DescribeInstances"),
  version: text.describe("Such as 2017-03-12"),
  payload: z.record(z.string(), z.unknown()).optional().describe("Sent as JSON"),
  body: text.describe("Exact text, in place of payload"),
  method: z.enum(["POST", "GET"]).default("POST"),
  query: text.describe("For GET: a=1&b=2"),
  host: text.describe("Default: SERVICE.tencentcloudapi.com"),
  region: text,
  contentType: text,
  timestamp: z.int().optional().describe("Unix seconds"),
  signAction: z.boolean().default(true).describe("Sign X-TC-Action too"),
  secretId: text,
  secretKey: text,
  token: text.describe("Of temporary keys"),
});

export type SignArguments = z.output<typeof input>;
