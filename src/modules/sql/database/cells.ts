import { defineCell } from "../../../core/cell.ts";

export const database = defineCell({
  name: "database",
  needs: { databases: true },
  // Killing the cell would leave its statement running, so it gets time to cancel that first.
  graceMs: 2_000,
  load: () => import("./service.ts"),
});
