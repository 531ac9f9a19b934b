import type { Session } from "../server/session.ts";

const POWERS = /\b(ALL PRIVILEGES|FILE|SUPER|SHUTDOWN|SYSTEM_VARIABLES_ADMIN)\b/g;

/** `grants` is SHOW GRANTS, which covers the roles in force. No statement that would take up another is run. */
export function powersOf(grants: string[], database = "DATABASE"): Session["powers"] {
  const held = grants.flatMap((grant) => /^GRANT ([A-Z_, ]+) ON \*\.\* TO /.exec(grant)?.[1].match(POWERS) ?? []);
  const remedy = "CREATE USER holdall_reader IDENTIFIED BY 'choose-one'; " +
    `GRANT SELECT, SHOW VIEW ON \`${database.replaceAll("`", "``")}\`.* TO holdall_reader;`;
  return held.length ? { held: [...new Set(held)], remedy } : undefined;
}
