import { testCases } from "../support/cases.ts";

testCases("chunk.json");
