import { defineModule } from "../../../core/module.ts";
import { dateCalc } from "./tools/date_calc.ts";
import { getCurrentTime } from "./tools/get_current_time.ts";

// Every operation is a formula over input of bounded size, so none needs a cell.
export default defineModule({ name: "time", tools: [getCurrentTime, dateCalc] });
