import checks from "./postgres_checks.ts";
import { testOn } from "./targets.ts";

testOn("postgres", checks, Deno.env.has("CI"));
