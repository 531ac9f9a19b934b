// deno task test:databases: the servers that are too heavy for every run. Their programs must be on PATH.
import mysql from "./mysql_checks.ts";
import postgres from "./postgres_checks.ts";
import { testOn } from "./targets.ts";
import trino from "./trino_checks.ts";

testOn("pgbouncer", postgres, true);
testOn("mysql", mysql, true);
testOn("trino", trino, true);
