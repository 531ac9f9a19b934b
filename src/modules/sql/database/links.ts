// The cell's connections: one for each database, made on first use.
import type { Context } from "../../../core/context.ts";
import { parseAddress } from "../../../core/database_url.ts";
import { invalid, ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { Link } from "../engines/server/link.ts";

// The drivers look for their settings in variables, which this cell may not read.
globalThis.process.env = {};

export const DRIVERS = {
  postgres: () => import("../engines/postgres/session.ts"),
  mysql: () => import("../engines/mysql/session.ts"),
  trino: () => import("../engines/trino/session.ts"),
};

const links = new Map<string, Link>();

/** The name may be left out where there is one database. */
export async function linkTo({ policy: { databases }, logins }: Context, wanted?: string): Promise<Link> {
  const found = wanted === undefined && databases.length === 1
    ? databases[0]
    : databases.find(({ name }) => name === wanted);
  if (!found) {
    const hint = databases.length
      ? `Pass database: ${databases.map(({ name }) => quote(name)).join(" or ")}`
      : "The operator names one with --database NAME=URL";
    // What was given is not quoted back, since it may be a URL with a password.
    throw wanted === undefined && databases.length
      ? invalid("There are several databases, and none was named", hint)
      : new ToolError("not_found", "The operator has named no such database", { hint });
  }
  const { name, engine, writable } = found;
  if (!links.has(name)) {
    const { url, ca } = logins![name];
    links.set(name, new Link({ ...parseAddress(url), name, writable, ca }, (await DRIVERS[engine]()).connect));
  }
  return links.get(name)!;
}

export function closeLinks(): void {
  for (const link of links.values()) link.close();
}
