// Reads a database's URL. No message quotes any of it, since a mistyped URL can put the password anywhere.
import { StartupError } from "./errors.ts";
import { isLoopback } from "./loopback.ts";

const ENGINES = {
  postgres: "postgres",
  postgresql: "postgres",
  mysql: "mysql",
  mariadb: "mysql",
  trino: "trino",
} as const;
const PORTS = { postgres: 5432, mysql: 3306, trino: 8080 };
/** libpq's modes, and MySQL's names for them. */
const SSL_MODES = {
  "disable": "disable",
  "allow": "prefer",
  "prefer": "prefer",
  "require": "require",
  "verify-ca": "verify-ca",
  "verify-full": "verify-full",
  "disabled": "disable",
  "preferred": "prefer",
  "required": "require",
  "verify_ca": "verify-ca",
  "verify_identity": "verify-full",
} as const;
const PARAMETERS = ["sslmode", "sslrootcert", "connect_timeout", "user", "password"];
/** Hosting services add these to the URLs that they hand out. */
const OTHER_PARAMETERS = ["ssl-mode", "options", "application_name", "channel_binding", "pgbouncer", "charset"];
/** The login runs to the last `@` before the host, so a password may hold `@`, `/`, `?` and `#` as they are. */
const URL_PARTS = /^(\w+):\/\/(?:([^:/?]*)(?::(.*))?@)?(\[[\da-f:.]+\]|[\w.-]+)(?::(\d{1,5}))?(?:\/([^?@]*))?$/is;
/** Only a name that we know starts the parameters, since their values may hold `@` too. */
const QUERY = new RegExp(`\\?((?:${[...PARAMETERS, ...OTHER_PARAMETERS].join("|")})=.*|[^@?]*)$`, "s");

export interface Address {
  engine: typeof ENGINES[keyof typeof ENGINES];
  /** An IPv6 address has no brackets. */
  host: string;
  port: number;
  user: string;
  password: string;
  /** The database or, for Trino, the catalog and the schema. */
  path: string[];
  sslmode: typeof SSL_MODES[keyof typeof SSL_MODES];
  /** The path of a PEM file, as it was typed. */
  sslrootcert?: string;
  connectMs: number;
  /** PostgreSQL's settings for the session. */
  options?: string;
}

export function parseAddress(url: string): Address {
  const [place, query] = url.trim().split(QUERY);
  const [, scheme = "", user = "", password = "", name, port, path = ""] = URL_PARTS.exec(place) ?? [];
  const engine = lookUp(ENGINES, scheme);
  if (!engine || Number(port) > 65_535) {
    throw new StartupError("A database's URL is postgres://, mysql:// or trino://, then USER:PASSWORD@HOST:PORT/NAME");
  }
  const given = new URLSearchParams(query?.replaceAll("+", "%2B"));
  if (given.keys().some((key) => !PARAMETERS.includes(key) && !OTHER_PARAMETERS.includes(key))) {
    throw new StartupError(`A database's URL has an unknown parameter. It takes ${PARAMETERS.join(", ")}`);
  }
  const host = name.replace(/^\[|\]$/g, "").toLowerCase();
  const root = given.get("sslrootcert");
  const sslmode = chooseMode(given.get("sslmode") ?? given.get("ssl-mode"), host, Boolean(root));
  const address = {
    engine,
    host,
    port: Number(port ?? (engine === "trino" && !["disable", "prefer"].includes(sslmode) ? 443 : PORTS[engine])),
    user: given.get("user") ?? decode(user),
    password: given.get("password") ?? decode(password),
    path: path.split("/").filter(Boolean).map(decode),
    sslmode,
    sslrootcert: root && root !== "system" ? root : undefined,
    connectMs: 1000 * (Number(given.get("connect_timeout")) || 10),
    options: given.get("options") ?? undefined,
  };
  if (!address.user) throw new StartupError("A database's URL names no user: put USER@ before the host");
  return address;
}

function chooseMode(asked: string | null, host: string, hasRoot: boolean): Address["sslmode"] {
  if (asked === null) return isLoopback(host) && !hasRoot ? "prefer" : "verify-full";
  const mode = lookUp(SSL_MODES, asked);
  if (!mode) throw new StartupError("sslmode is disable, allow, prefer, require, verify-ca or verify-full");
  // As in libpq, a root certificate that was named is used.
  return mode === "require" && hasRoot ? "verify-ca" : mode;
}

function lookUp<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key.toLowerCase()) ? table[key.toLowerCase()] : undefined;
}

/** A `%` that starts no escape stands for itself. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
