// The operator's database servers. No message here quotes an option's value, which may hold a password.
import { type Address, parseAddress } from "../core/database_url.ts";
import { messageOf, StartupError } from "../core/errors.ts";
import type { Database, Logins } from "../core/policy.ts";
import { absolutePath } from "./places.ts";

export interface NamedDatabase {
  name: string;
  url: string;
  address: Address;
}

/** `given` are the values of `--database`. */
export function parseDatabases(given: string[] = []): NamedDatabase[] {
  const all = given.map((text) => {
    const [, name, url] = /^\s*([\w.-]{1,60})=(.*)$/s.exec(text) ?? [];
    if (!name) throw new StartupError("--database takes NAME=URL, such as shop=postgres://reader@localhost/shop");
    return { name, url, address: parseAddress(url) };
  });
  const twice = all.find(({ name }, at) => all.findIndex((other) => other.name === name) < at);
  if (twice) throw new StartupError(`--database names "${twice.name}" twice`);
  return all;
}

export function withoutSecrets(all: NamedDatabase[], writable: string[] = []): Database[] {
  if (writable.some((name) => !all.some((database) => database.name === name))) {
    throw new StartupError("--writable-database takes a NAME that a --database NAME=URL gives");
  }
  return all.map(({ name, address: { engine, host, port } }) => (
    { name, engine, host, port, writable: writable.includes(name) }
  ));
}

/** Their cell may read no file, so the host reads the certificates. */
export function readLogins(given?: string[]): Logins {
  return Object.fromEntries(
    parseDatabases(given).map(({ name, url, address: { sslrootcert } }) => {
      try {
        return [name, { url, ca: sslrootcert && Deno.readTextFileSync(absolutePath(sslrootcert)) }];
      } catch (error) {
        throw new StartupError(`Cannot read the sslrootcert of the database "${name}": ${messageOf(error)}`);
      }
    }),
  );
}
