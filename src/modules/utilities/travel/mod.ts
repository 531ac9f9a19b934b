import { defineModule } from "../../../core/module.ts";
import { hotspotRank } from "./tools/hotspot_rank.ts";

export default defineModule({ name: "travel", cell: "compute", tools: [hotspotRank] });
