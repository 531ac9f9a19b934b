import { defineModule } from "../../../core/module.ts";
import { jwtDecode } from "./tools/jwt_decode.ts";

// A long key set can take long to try.
export default defineModule({ name: "jwt", cell: "compute", tools: [jwtDecode] });
