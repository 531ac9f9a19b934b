import * as z from "zod";
import { defineTool, lazy } from "../../../../core/module.ts";

const decoder = lazy(() => import("../decode.ts"));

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
  run: async ({ token, ...keys }) => (await decoder()).decodeJwt(token, keys),
});
