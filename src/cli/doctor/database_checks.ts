// Connects to each of the operator's databases, from the same cell as the tools do.
import { toFailure } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { database } from "../../modules/sql/database/cells.ts";
import { readLogins } from "../../sandbox/databases.ts";
import { createPolicy } from "../../sandbox/policy.ts";
import { startHost } from "../../start.ts";
import type { Options } from "../options.ts";

/** Prints a line for each, and returns how many failed. */
export async function checkDatabases(options: Options): Promise<number> {
  const policy = createPolicy({ ...options, logLevel: "error" });
  const host = await startHost({ policy, logins: readLogins(options.database) });
  let failed = 0;
  for (const { name, writable } of policy.databases) {
    try {
      const { engine, version, mayWrite } = await host.run({}, (call) => call.in(database).describeLogin(name));
      console.log(`  ok    ${quote(name)}: ${engine} ${version}. ${verdict(mayWrite, writable)}.`);
    } catch (error) {
      const { message, hint } = toFailure(error);
      failed++;
      console.log(`  FAIL  ${quote(name)}: ${message}${hint ? `\n        ${hint}` : ""}`);
    }
  }
  await host.close();
  return failed;
}

function verdict(mayWrite: boolean | undefined, writable: boolean): string {
  if (mayWrite === undefined) return "It does not tell whether its login could write: check its access control";
  if (!mayWrite) return `Its login cannot write${writable ? ", so --writable-database does nothing" : ""}`;
  return writable
    ? "Its login can write, and --writable-database allows that"
    : "Its login could write. Holdall refuses writes, but a login that can only SELECT is safer";
}
