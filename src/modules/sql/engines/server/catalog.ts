// Reads a server's schema through its own catalog, a page of tables at a time.
import type { Filter, Outline, Relation, Value } from "../../engine.ts";
import type { Param } from "./values.ts";

/** Runs one of our own statements, and gives all its rows. */
export type Ask = (sql: string, ...params: Param[]) => Promise<Value[][]>;

export interface Catalog {
  /** Whether the login itself may change anything. Trino does not tell. */
  mayWrite?(): Promise<boolean>;
  /** Rows of schema (null where the name alone finds it), name, and whether it is a view. */
  relations(filter: Filter): Promise<Value[][]>;
  /** Every row starts with the schema and name of its relation, as above. */
  details(relations: Relation[]): Promise<{
    /** Then the estimated rows and the comment. */
    tables: Value[][];
    /** Then the name, the type, whether it is in the primary key, and the comment. In their order. */
    columns: Value[][];
    /** Then the key's name, its column, and the schema, table and column that it refers to. In their order. */
    keys: Value[][];
  }>;
}

const text = (value: Value) => value ? String(value) : undefined;
const idOf = ([schema, name]: (Value | undefined)[]) => JSON.stringify([schema, name]);

export async function readRelations(catalog: Catalog, filter: Filter): Promise<Relation[]> {
  const rows = await catalog.relations(filter);
  return rows.map(([schema, name, isView]) => ({ schema: text(schema), name: String(name), isView: Boolean(isView) }));
}

export async function readOutlines(
  catalog: Catalog,
  relations: Relation[],
): Promise<(Outline | { unreadable: string })[]> {
  if (!relations.length) return [];
  const details = await catalog.details(relations);
  const [tables, columns, keys] = [details.tables, details.columns, details.keys].map((rows) =>
    Map.groupBy(rows, idOf)
  );
  return relations.map(({ schema, name, isView }) => {
    const id = idOf([schema, name]), [, , rows = null, comment = null] = tables.get(id)?.[0] ?? [];
    if (!columns.has(id)) return { unreadable: "the server shows this login none of its columns" };
    return {
      columns: columns.get(id)!.map(([, , name, type, isKey, comment]) => (
        { name: String(name), type: String(type), isKey: Boolean(isKey), remark: text(comment) }
      )),
      foreignKeys: [...Map.groupBy(keys.get(id) ?? [], (row) => row[2]).values()].map((parts) => ({
        columns: parts.map((part) => String(part[3])),
        schema: text(parts[0][4]),
        table: String(parts[0][5]),
        references: parts.map((part) => String(part[6])),
      })),
      ...rows !== null && !isView && { rowCount: Math.round(Number(rows)), isEstimate: true },
      remark: text(comment),
    };
  });
}
