import { testCases } from "../support/cases.ts";

testCases("sql.json");
