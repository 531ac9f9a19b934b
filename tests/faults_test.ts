import { testCases } from "./support/cases.ts";

testCases("faults.json");
