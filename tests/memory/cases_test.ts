import { testCases } from "../support/cases.ts";

testCases("memory.json");
