import { defineCell } from "../../core/cell.ts";

export { database } from "./database/cells.ts";
export { loader } from "./loader/cell.ts";

export const reader = defineCell({
  name: "sql",
  needs: { read: true, cache: "read" },
  load: () => import("./reader.ts"),
  startsEarly: ({ db }) => db !== undefined,
});

export const writer = defineCell({
  name: "sql-write",
  needs: { read: true, write: true, cache: "read" },
  load: () => import("./writer.ts"),
});

/** It reads as `reader` does. The drawing libraries and fonts would make that cell too large to keep. */
export const painter = defineCell({
  name: "chart",
  needs: { read: true, cache: "read", memoryMb: 900 },
  load: () => import("./painter.ts"),
});
