import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { compute } from "../cells.ts";
import { addAsWritten } from "../math/add.ts";

export const addNumbers = defineTool({
  name: "add_numbers",
  description: "Add two numbers as written: 0.1 and 0.2 give 0.3.",
  effect: "read",
  input: z.strictObject({ a: z.number(), b: z.number() }),
  // One sum of two checked numbers costs less than the trip to a cell.
  run: ({ a, b }) => addAsWritten(a, b),
});

export const calculate = defineTool({
  name: "calculate",
  description: "Exact arithmetic on decimals, fractions and big integers: + - * / % (remainder) ^ ! sqrt abs " +
    "round(x,places) floor ceil min max gcd lcm ln log10 log2 exp sin cos tan (radians) pi e.",
  effect: "read",
  whole: true,
  input: z.strictObject({
    expression: z.string(),
    precision: z.int().min(1).max(1000).default(34).describe("Significant digits"),
  }),
  run: ({ expression, precision }, call) => call.in(compute).calculate(expression, precision),
});
