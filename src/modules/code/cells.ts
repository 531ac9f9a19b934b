import { defineCell } from "../../core/cell.ts";

export const code = defineCell({
  name: "code",
  needs: { read: true, state: true, memoryMb: 4096 },
  load: () => import("./service.ts"),
});
