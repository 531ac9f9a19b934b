import { defineModule } from "../../../core/module.ts";
import { addNumbers } from "./tools/add_numbers.ts";
import { calculate } from "./tools/calculate.ts";

export default defineModule({ name: "math", cell: "compute", tools: [addNumbers, calculate] });
