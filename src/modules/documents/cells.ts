import { defineCell } from "../../core/cell.ts";
import { NETWORK_VARIABLES } from "../../core/network_variables.ts";

export const fetcher = defineCell({
  name: "web",
  needs: { net: true, env: NETWORK_VARIABLES },
  load: () => import("./web/fetch/hop.ts"),
});

export const fileReader = defineCell({
  name: "document",
  needs: { read: true },
  load: () => import("./local/service.ts"),
});

/** For text that the caller gave, which discloses nothing. */
export const textWorker = defineCell({ name: "text", needs: {}, load: () => import("./text/service.ts") });
