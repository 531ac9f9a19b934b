import * as z from "zod";
import { defineTool, lazy } from "../../../../core/module.ts";

const signer = lazy(() => import("../sign.ts"));
const text = z.string().optional();

const input = z.strictObject({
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

export const tc3Sign = defineTool({
  name: "tc3_sign",
  description: "Sign a Tencent Cloud API request (default: sms SendSms). Gives the headers, url and body to send " +
    "unchanged. Omit both keys to use the operator's.",
  effect: "read",
  input,
  run: async (args) => (await signer()).signRequest(args, (name) => Deno.env.get(name)),
});
