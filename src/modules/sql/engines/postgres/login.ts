/** A member can take a role's powers with SET ROLE, so every role that the login belongs to counts. */
const POWERS = `
  SELECT CASE WHEN rolsuper THEN 'superuser' WHEN rolreplication THEN 'REPLICATION' ELSE rolname::text END AS power
  FROM pg_catalog.pg_roles WHERE pg_has_role(session_user, oid, 'MEMBER') AND (rolsuper OR rolreplication OR rolname IN
    ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program', 'pg_signal_backend'))
  UNION
  SELECT 'EXECUTE on ' || proname FROM pg_catalog.pg_proc
  WHERE proname IN ('pg_read_file', 'pg_read_binary_file', 'pg_ls_dir', 'lo_import', 'lo_export')
    AND has_function_privilege(session_user, oid, 'EXECUTE')`;

/** The version, the login's own limit on a statement, the database, some of its schemas, and the login's powers. */
export const LOGIN_FACTS = `SELECT
  current_setting('server_version'),
  extract(epoch FROM current_setting('statement_timeout')::interval) * 1000,
  quote_ident(current_database()),
  array_to_string(ARRAY(SELECT quote_ident(nspname) FROM pg_catalog.pg_namespace
    WHERE nspname !~ '^(pg_|information_schema$)' ORDER BY nspname <> 'public', nspname LIMIT 20), ', '),
  (SELECT CASE WHEN bool_or(power = 'superuser') THEN 'superuser' ELSE string_agg(power, ',') END FROM (${POWERS}) held)`;

export function readingLogin(database: string, schemas: string): string {
  return `CREATE ROLE holdall_reader LOGIN PASSWORD 'choose-one'; GRANT CONNECT ON DATABASE ${database} TO holdall_reader; ` +
    `GRANT USAGE ON SCHEMA ${schemas} TO holdall_reader; GRANT SELECT ON ALL TABLES IN SCHEMA ${schemas} TO holdall_reader;`;
}
