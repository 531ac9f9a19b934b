import { defineCell } from "../../core/cell.ts";

export const memory = defineCell({ name: "memory", needs: { state: true }, load: () => import("./service.ts") });
