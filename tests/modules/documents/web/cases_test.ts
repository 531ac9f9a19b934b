import { testCases } from "../../../support/cases.ts";

// Many steps share each case, since starting a server costs more than all of them.
testCases("web.json");
