// Reads a data file into a table of a connection.
import type { DatabaseSync } from "node:sqlite";
import { readTable } from "../../../formats/tables/mod.ts";
import { type Sink, type Table, valueAt } from "../../../formats/tables/table.ts";
import { Inserter } from "./inserter.ts";
import type { FileSpec } from "./spec.ts";
import { refuseChanged } from "./version.ts";

/** `table` is quoted, with its schema. */
export async function fillTable(db: DatabaseSync, table: string, spec: FileSpec, onBatch: () => void): Promise<Table> {
  let inserter: Inserter | undefined;
  const sink: Sink = {
    start(columns) {
      db.prepare(`DROP TABLE IF EXISTS ${table}`).run();
      inserter = Inserter.creating(db, table, columns);
    },
    add({ length, vectors }) {
      for (let row = 0; row < length; row++) inserter!.add(vectors.map((vector) => valueAt(vector, row)));
      onBatch();
    },
  };
  const about = await readTable(spec.source, sink).finally(() => refuseChanged(spec));
  inserter!.flush();
  return about;
}
