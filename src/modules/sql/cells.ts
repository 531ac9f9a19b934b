import { defineCell } from "../../core/cell.ts";

export { loader } from "./loader/cell.ts";

export const reader = defineCell({
  name: "sql",
  needs: { read: true, cache: "read" },
  load: () => import("./reader.ts"),
});

export const writer = defineCell({
  name: "sql-write",
  needs: { read: true, write: true, cache: "read" },
  load: () => import("./writer.ts"),
});
