import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { compute } from "../cells.ts";

export const jwtDecode = defineTool({
  name: "jwt_decode",
  description: "Decode a JWT and, given secret or key, check its signature. `verified` says nothing of `expired`.",
  effect: "read",
  input: z.strictObject({
    token: z.string(),
    secret: z.string().optional(),
    secretEncoding: z.enum(["utf8", "base64", "hex"]).default("utf8"),
    key: z.union([z.string(), z.record(z.string(), z.unknown())]).optional().describe("PEM, JWK or JWKS"),
  }),
  run: ({ token, ...keys }, call) => call.in(compute).decodeJwt(token, keys),
});
