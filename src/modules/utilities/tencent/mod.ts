import { defineModule } from "../../../core/module.ts";
import { tc3Sign } from "./tools/tc3_sign.ts";

export default defineModule({
  name: "tencent",
  needs: { env: ["TC3_SECRET_ID", "TC3_SECRET_KEY", "TC3_ALLOW"] },
  tools: [tc3Sign],
});
