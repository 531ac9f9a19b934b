import * as z from "zod";
import { BUDGET_BYTES } from "../../../core/budget.ts";
import { defineTool } from "../../../core/module.ts";
import { compute } from "../cells.ts";

export const jwtDecode = defineTool({
  name: "jwt_decode",
  description: "Decode a JWT and, given secret or key, check its signature. `verified` says nothing of `expired`.",
  effect: "read",
  input: z.strictObject({
    token: z.string(),
    secret: z.string().optional().describe("For HS256 to HS512"),
    secretEncoding: z.enum(["utf8", "base64", "hex"]).default("utf8"),
    key: z.union([z.string(), z.record(z.string(), z.unknown())]).optional().describe("PEM, JWK or JWKS"),
    maxBytes: z.int().min(1).optional().describe("Of the reply; 16000 by default"),
  }),
  run: ({ token, maxBytes, ...keys }, call) => call.in(compute).decodeJwt(token, keys, maxBytes ?? BUDGET_BYTES),
});
