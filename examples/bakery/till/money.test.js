import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCents } from "./money.js";

test("cents have two digits", () => {
  assert.equal(formatCents(1250), "12.50");
});
