import { defineModule } from "../../core/module.ts";
import { addNumbers } from "./tools/add_numbers.ts";

export default defineModule({ name: "math", cell: "compute", tools: [addNumbers] });
