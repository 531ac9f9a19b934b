import { defineModule } from "../../core/module.ts";
import { compute, signer } from "./cells.ts";
import { healthPing } from "./tools/health_ping.ts";
import { hotspotRank } from "./tools/hotspot_rank.ts";
import { jwtDecode } from "./tools/jwt_decode.ts";
import { addNumbers, calculate } from "./tools/math.ts";
import { tc3Sign } from "./tools/tc3_sign.ts";
import { dateCalc, getCurrentTime } from "./tools/time.ts";

export const time = defineModule({ name: "time", cells: [compute], tools: [getCurrentTime, dateCalc] });
export const math = defineModule({ name: "math", cells: [compute], tools: [addNumbers, calculate] });
export const jwt = defineModule({ name: "jwt", cells: [compute], tools: [jwtDecode] });
export const tencent = defineModule({ name: "tencent", cells: [signer], tools: [tc3Sign] });
export const travel = defineModule({ name: "travel", cells: [compute], tools: [hotspotRank] });
export const health = defineModule({ name: "health", tools: [healthPing] });
