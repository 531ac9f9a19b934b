import { testCases } from "../support/cases.ts";

// These cover the time, jwt, tencent and travel modules too.
testCases("utilities.json");
