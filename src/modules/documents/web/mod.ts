import { defineModule } from "../../../core/module.ts";
import { fetcher } from "../cells.ts";
import { extract } from "../tools/webpage_extract.ts";

export default defineModule({
  name: "web",
  cells: [fetcher],
  tools: [extract],
});
