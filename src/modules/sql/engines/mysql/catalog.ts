import type { Ask, Catalog } from "../server/catalog.ts";

export const IS_USER_SCHEMA =
  "(table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema') OR table_schema = DATABASE())";
const schemaOf = (column: string) => `IF(CAST(${column} AS BINARY) = DATABASE(), NULL, ${column})`;
const NAME = `${schemaOf("table_schema")}, table_name`;

const RELATIONS = `SELECT ${NAME}, table_type LIKE '%VIEW' FROM information_schema.tables
  WHERE ${IS_USER_SCHEMA}
    AND (LOWER(table_name) LIKE LOWER(?) OR LOWER(CONCAT(table_schema, '.', table_name)) LIKE LOWER(?))`;
const WITH_COLUMN = `SELECT DISTINCT ${NAME} FROM information_schema.columns
  WHERE ${IS_USER_SCHEMA} AND LOWER(column_name) LIKE LOWER(?)`;

const WRITING_GRANT =
  /^GRANT (?:[^`]*, )?(ALL|INSERT|UPDATE|DELETE|CREATE(?! TEMP)|DROP|ALTER|INDEX|TRIGGER|EXECUTE)\b/;

export const catalog = (ask: Ask): Catalog => ({
  mayWrite: async () =>
    (await ask("SHOW GRANTS")).some(([grant]) => WRITING_GRANT.test(String(grant).replace(/ \(.*?\)/g, ""))),
  async relations({ pattern = "%", column }) {
    const rows = await ask(
      `${RELATIONS} ORDER BY 1, 2, CAST(CONCAT(table_schema, table_name) AS BINARY)`,
      pattern,
      pattern.includes(".") ? pattern : "",
    );
    if (column === undefined) return rows;
    // MariaDB joins these tables without any index.
    const having = new Set((await ask(WITH_COLUMN, column)).map((row) => JSON.stringify(row)));
    return rows.filter((row) => having.has(JSON.stringify(row.slice(0, 2))));
  },
  async details(relations) {
    const names = relations.map(({ name }) => name);
    // MariaDB takes names that differ only in case for one name, and then opens only the first.
    if (names.length > 1) names.push("");
    const from = (table: string) => `FROM information_schema.${table} WHERE table_name IN (${names.map(() => "?")})`;
    const parts = await ask(
      `SELECT ${NAME}, constraint_name, column_name, ${schemaOf("referenced_table_schema")}, referenced_table_name,
        referenced_column_name ${from("key_column_usage")} AND referenced_table_name IS NOT NULL
        ORDER BY constraint_name, ordinal_position`,
      ...names,
    );
    const columns = await ask(
      `SELECT ${NAME}, column_name, column_type, column_key = 'PRI', column_comment ${from("columns")}
        ORDER BY ordinal_position`,
      ...names,
    );
    return {
      tables: await ask(
        `SELECT ${NAME}, table_rows, IF(table_type LIKE '%VIEW', '', table_comment) ${from("tables")}`,
        ...names,
      ),
      // MariaDB gives integers a width that limits nothing. tinyint(1) is its boolean.
      columns: columns.map((row) => row.with(3, String(row[3]).replace(/^(\w*int)\((?!1\))\d+\)/, "$1"))),
      keys: parts,
    };
  },
});
