import { testCases } from "../support/cases.ts";

testCases("data.json");
