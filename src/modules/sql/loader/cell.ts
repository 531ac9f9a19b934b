import { defineCell } from "../../../core/cell.ts";

/** Loads large data files. It is a cell of its own so that none that runs a caller's SQL can write to the cache. */
export const loader = defineCell({
  name: "loader",
  needs: { read: true, cache: "write" },
  // Time to remove its draft.
  graceMs: 1000,
  load: () => import("./store.ts"),
});
