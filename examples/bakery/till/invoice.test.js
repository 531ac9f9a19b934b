import assert from "node:assert/strict";
import { test } from "node:test";
import { invoiceTotal } from "./invoice.js";

test("each line is rounded before the sum", () => {
  const line = { kilos: 0.5, centsPerKilo: 333 };
  assert.equal(invoiceTotal([line, line]), 334);
});
