import type { Ask, Catalog } from "../server/catalog.ts";

const schemaOf = (table: string, schema: string) =>
  `CASE WHEN NOT pg_table_is_visible(${table}.oid) THEN ${schema}.nspname END`;
const NAME = `${schemaOf("c", "n")}, c.relname`;
const CLASSES = "pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace";
const IS_WANTED = `c.relname = ANY ($2::name[])
  AND (coalesce(${schemaOf("c", "n")}, ''), c.relname) IN (SELECT * FROM unnest($1::name[], $2::name[]))`;
const COLUMNS = "pg_attribute a WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped";

/** A partition is read through its parent. */
const RELATIONS = `SELECT ${NAME}, c.relkind IN ('v', 'm') FROM ${CLASSES}
  WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm') AND NOT c.relispartition AND n.nspname !~ '^(pg_|information_schema$)'
    AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT, INSERT, UPDATE')
    AND (c.relname ILIKE $1 OR (strpos($1, '.') > 0 AND n.nspname || '.' || c.relname ILIKE $1))
    AND ($2::text IS NULL OR EXISTS (SELECT FROM ${COLUMNS} AND a.attname ILIKE $2))
  ORDER BY 1 NULLS FIRST, 2`;

/** A table that was never analysed has only the running count of its statistics. */
const TABLES = `SELECT ${NAME}, (
    WITH RECURSIVE part(oid) AS (SELECT c.oid UNION ALL SELECT inhrelid FROM pg_inherits, part WHERE inhparent = part.oid)
    SELECT sum(CASE WHEN p.reltuples > 0 THEN p.reltuples::float8 WHEN pg_stat_get_live_tuples(p.oid) > 0
      THEN pg_stat_get_live_tuples(p.oid) WHEN p.reltuples = 0 THEN 0 END)
    FROM pg_class p WHERE p.oid = ANY (ARRAY(SELECT oid FROM part)) AND p.relkind <> 'p'
  ), obj_description(c.oid, 'pg_class') FROM ${CLASSES} WHERE ${IS_WANTED}`;

const COLUMN_DETAILS = `SELECT ${NAME}, a.attname,
    coalesce(
      (SELECT 'enum(' || string_agg(quote_literal(enumlabel), ',' ORDER BY enumsortorder) || ')' FROM pg_enum
        WHERE enumtypid = a.atttypid HAVING count(*) <= 20),
      format_type(a.atttypid, a.atttypmod)),
    EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary AND a.attnum = ANY (indkey[0:indnkeyatts - 1])),
    col_description(c.oid, a.attnum)
  FROM ${CLASSES}, ${COLUMNS} AND ${IS_WANTED} AND has_column_privilege(c.oid, a.attnum, 'SELECT, INSERT, UPDATE')
  ORDER BY a.attnum`;

const KEYS = `SELECT ${NAME}, k.conname, a.attname, ${schemaOf("t", "tn")}, t.relname, ta.attname
  FROM ${CLASSES} JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'f' AND k.conparentid = 0
    JOIN pg_class t ON t.oid = k.confrelid JOIN pg_namespace tn ON tn.oid = t.relnamespace
    CROSS JOIN unnest(k.conkey, k.confkey) WITH ORDINALITY part(own, other, place)
    JOIN pg_attribute a ON (a.attrelid, a.attnum) = (c.oid, own)
    JOIN pg_attribute ta ON (ta.attrelid, ta.attnum) = (t.oid, other)
  WHERE ${IS_WANTED} ORDER BY k.conname, place`;

const MAY_WRITE = `SELECT has_database_privilege(current_database(), 'CREATE')
  OR EXISTS (SELECT FROM pg_namespace WHERE nspname !~ '^pg_' AND has_schema_privilege(oid, 'CREATE'))
  OR EXISTS (SELECT FROM ${CLASSES} WHERE n.nspname !~ '^pg_' AND c.relkind IN ('r', 'p', 'f', 'v', 'S')
    AND (has_table_privilege(c.oid, 'DELETE, TRUNCATE') OR has_any_column_privilege(c.oid, 'INSERT, UPDATE')))`;

/** PostgreSQL's own shorter names for its types. */
function shorten(type: string): string {
  return type.replace(/^character varying/, "varchar").replace(/^character\b/, "char").replace(/^integer\b/, "int")
    .replace(/^double precision/, "float8").replace(/^(time(?:stamp)?(?:\(\d\))?) without time zone/, "$1")
    .replace(/^(time(?:stamp)?)(\(\d\))? with time zone/, "$1tz$2");
}

export const catalog = (ask: Ask): Catalog => ({
  mayWrite: async () => Boolean((await ask(MAY_WRITE))[0][0]),
  relations: ({ pattern = "%", column }) => ask(RELATIONS, pattern, column ?? null),
  async details(relations) {
    const wanted = [relations.map(({ schema = "" }) => schema), relations.map(({ name }) => name)];
    return {
      tables: await ask(TABLES, ...wanted),
      columns: (await ask(COLUMN_DETAILS, ...wanted)).map((row) => row.with(3, shorten(String(row[3])))),
      keys: await ask(KEYS, ...wanted),
    };
  },
});
