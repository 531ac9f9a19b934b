// Keeps the rows of a server's query in a file for the length of one call.
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Context } from "../../../core/context.ts";
import { Inserter } from "../data/inserter.ts";
import { quoteName } from "../engines/sqlite/sql_text.ts";
import { fromJson } from "../values.ts";

export interface ServerRows {
  columns: { name: string; type: string }[];
  rows: unknown[][];
}

export function append({ policy }: Context, file: string, table: string, { columns, rows }: ServerRows): void {
  const path = join(policy.cacheDir, basename(file));
  Deno.mkdirSync(policy.cacheDir, { recursive: true, mode: 0o700 });
  Deno.writeTextFileSync(path, "", { mode: 0o600, append: true });
  using db = new DatabaseSync(path);
  db.exec("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN");
  const inserter = Inserter.creating(db, quoteName(table), columns);
  for (const row of rows) {
    inserter.add(row.map((value, at) => {
      const { name, type } = columns[at];
      if (typeof value !== "string" || type === "TEXT") return fromJson(value, name);
      return type === "REAL" ? Number(value) : BigInt(value.split(".")[0]);
    }));
  }
  inserter.flush();
  db.exec("COMMIT");
}
