import { defineModule } from "../../core/module.ts";
import { writer } from "./cells.ts";
import { execute } from "./tools/execute.ts";
import { exportRows } from "./tools/export.ts";

export default defineModule({
  name: "sqlite-write",
  depends: ["sqlite"],
  cells: [writer],
  tools: [execute, exportRows],
  atStart: (call) => call.in(writer).sweep(),
});
