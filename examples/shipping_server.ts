// A server of one's own, with one tool beside Holdall's SQL tools:
//   deno run -A examples/shipping_server.ts --root DIR
//   deno run -A examples/shipping_server.ts http --root DIR
//   deno run -A examples/shipping_server.ts call shipping_quote grams=1200 zone=abroad
import * as z from "zod";
import { defineModule, defineTool, serve, sqlite, ToolError } from "../src/mod.ts";

const CENTS_PER_KILO = { home: 450, abroad: 1200 };
const MAX_GRAMS = 20_000;

const quote = defineTool({
  name: "shipping_quote",
  description: "Price a parcel, in cents. Each kilo that is begun counts whole",
  effect: "read",
  input: z.strictObject({ grams: z.int().min(1), zone: z.enum(["home", "abroad"]).default("home") }),
  run({ grams, zone }) {
    if (grams > MAX_GRAMS) {
      throw new ToolError("too_large", `A parcel may weigh ${MAX_GRAMS} g, not ${grams} g`, { hint: "Split it" });
    }
    return { cents: Math.ceil(grams / 1000) * CENTS_PER_KILO[zone] };
  },
});

await serve({
  name: "shipping",
  version: "1.0.0",
  modules: [sqlite, defineModule({ name: "shipping", tools: [quote] })],
});
