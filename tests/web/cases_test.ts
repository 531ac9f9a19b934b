import { testCases } from "../support/cases.ts";

testCases("web.json");
