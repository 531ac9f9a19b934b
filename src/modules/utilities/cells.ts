import { defineCell } from "../../core/cell.ts";

/** It is granted nothing, and can be killed however long a sum or a search for a key takes. */
export const compute = defineCell({ name: "compute", needs: {}, load: () => import("./service.ts") });

export const signer = defineCell({
  name: "tencent",
  needs: { env: ["TC3_SECRET_ID", "TC3_SECRET_KEY", "TC3_ALLOW"] },
  load: () => import("./tencent/service.ts"),
});
