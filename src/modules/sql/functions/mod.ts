// Functions that models expect of SQLite, and that Deno's build leaves out.
import type { DatabaseSync } from "node:sqlite";
import { addMath } from "./math.ts";
import { addStatistics } from "./statistics.ts";
import { addTextFunctions } from "./text.ts";

export function addFunctions(db: DatabaseSync): void {
  addMath(db);
  addTextFunctions(db);
  addStatistics(db);
}
