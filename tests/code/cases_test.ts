import { testCases } from "../support/cases.ts";

testCases("code.json");
