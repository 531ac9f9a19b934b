import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { addAsWritten } from "../math/add.ts";

export const addNumbers = defineTool({
  name: "add_numbers",
  description: "Add two numbers as written: 0.1 and 0.2 give 0.3.",
  effect: "read",
  input: z.strictObject({ a: z.number(), b: z.number() }),
  // One sum of two checked numbers costs less than the trip to a cell.
  run: ({ a, b }) => addAsWritten(a, b),
});
