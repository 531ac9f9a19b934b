import checks from "./mysql_checks.ts";
import { testOn } from "./targets.ts";

testOn("mariadb", checks, Deno.env.has("CI"));
