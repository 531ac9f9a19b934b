import type { Relation, Value } from "../../engine.ts";
import type { Ask, Catalog } from "../server/catalog.ts";
import { dialect } from "./dialect.ts";

/** Each estimate is a statement of its own, and on some connectors a slow one. */
const MOST_ESTIMATES = 20;

/** The tables of the URL's catalog or, where it names none, of every catalog. */
export function catalogOf([catalog, home]: (string | undefined)[], ask: Ask): Catalog {
  let estimates = 0;
  const shown = (row: Value[]): Value[] => {
    const [itsCatalog, schema, ...rest] = row;
    return [!catalog ? `${itsCatalog}.${schema}` : schema === home?.toLowerCase() ? null : schema, ...rest];
  };
  const placeOf = ({ schema }: Relation) =>
    (catalog ? [catalog, schema ?? home!] : schema!.split(".")).map((part) => part.toLowerCase());
  const inScope = `table_schem <> 'information_schema' AND table_cat ${catalog ? "=" : "<>"} ?`;
  const scope = catalog?.toLowerCase() ?? "system";
  return {
    async relations({ pattern = "%", column }) {
      const having = `AND (table_cat, table_schem, table_name) IN
        (SELECT table_cat, table_schem, table_name FROM system.jdbc.columns WHERE ${inScope} AND column_name LIKE lower(?) ESCAPE '\\')`;
      const rows = await ask(
        `SELECT table_cat, table_schem, table_name, table_type LIKE '%VIEW' FROM system.jdbc.tables WHERE ${inScope}
          AND ${pattern.includes(".") ? "table_schem || '.' || " : ""}table_name LIKE lower(?) ESCAPE '\\'
          ${column === undefined ? "" : having} ORDER BY table_schem <> ?, 1, 2, 3`,
        ...[scope, pattern, ...column === undefined ? [] : [scope, column], home?.toLowerCase() ?? ""],
      );
      return rows.map(shown);
    },
    async details(relations) {
      const places = relations.map((relation) => [...placeOf(relation), relation.name]);
      const parts = [0, 1, 2].map((at) => [...new Set(places.map((place) => place[at]))]);
      const among = (...columns: string[]) =>
        columns.map((column, at) => `${column} IN (${parts[at].map(() => "?")})`).join(" AND ");
      const columns = await ask(
        `SELECT table_cat, table_schem, table_name, column_name, type_name, false, remarks FROM system.jdbc.columns
          WHERE ${among("table_cat", "table_schem", "table_name")} ORDER BY ordinal_position`,
        ...parts.flat(),
      );
      const comments = await ask(
        `SELECT catalog_name, schema_name, table_name, comment FROM system.metadata.table_comments
          WHERE ${among("catalog_name", "schema_name", "table_name")}`,
        ...parts.flat(),
      );
      const tables = [];
      for (const [at, place] of places.entries()) {
        const comment = comments.find((row) => place.every((part, at) => part === row[at]))?.[3] ?? null;
        const rows = !relations[at].isView && estimates++ < MOST_ESTIMATES ? await estimate(ask, place) : null;
        tables.push(shown([...place, rows, comment]));
      }
      return { tables, columns: columns.map(shown), keys: [] };
    },
  };
}

/** The row of SHOW STATS that names no column has the table's count. */
async function estimate(ask: Ask, place: string[]): Promise<Value> {
  const rows = await ask(`SHOW STATS FOR ${place.map(dialect.spell).join(".")}`).catch(() => []);
  return rows.find(([column]) => column === null)?.[4] ?? null;
}
