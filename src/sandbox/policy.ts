import system from "node:path";
import { StartupError } from "../core/errors.ts";
import { LOG_LEVELS, type Place, type Policy } from "../core/policy.ts";
import { parseDatabases, withoutSecrets } from "./databases.ts";
import { isFitRoot, namesBelow } from "./path_rules.ts";
import { readEnv } from "./permissions.ts";
import { homeFolder, place, userDataFolder } from "./places.ts";
import { realPath } from "./real_path.ts";
import { userCommand } from "./self.ts";

/** The operator's grants, as they were typed. */
export interface Settings {
  root?: string[];
  db?: string;
  writable?: string[];
  database?: string[];
  writableDatabase?: string[];
  onlyHost?: string[];
  allowPrivate?: string[];
  trustHost?: string[];
  web?: string;
  dataDir?: string;
  store?: string;
  timeout?: string | number;
  logLevel?: string;
}

/** `shared` is for a server that others reach, which never takes its working folder as a root. */
export function createPolicy(settings: Settings, { shared = false } = {}): Policy {
  const home = homeFolder();
  const cwd = realPath(Deno.cwd());
  const db = settings.db === undefined ? undefined : place(settings.db);
  const roots = (settings.root ?? []).map(rootPlace);
  if (!roots.length && !db && !shared) roots.push(...fitRoots()([cwd]));
  const databases = parseDatabases(settings.database);
  const server = databases[0]?.address;
  const dataDir = place(settings.dataDir ?? system.join(userDataFolder(home ?? cwd), "holdall")).real;
  const timeout = Number(settings.timeout ?? 30);
  if (!(timeout > 0 && timeout <= 86_400)) {
    throw new StartupError(`--timeout takes seconds above 0 and up to 86400, not "${settings.timeout}"`);
  }
  return {
    roots,
    db,
    writable: (settings.writable ?? []).map(place),
    databases: withoutSecrets(databases, settings.writableDatabase),
    base: roots[0]?.real ?? (db && !namesBelow(system, cwd, db.real) ? system.dirname(db.real) : cwd),
    home,
    onlyHosts: settings.onlyHost ?? [],
    allowPrivate: settings.allowPrivate ?? [],
    trustHosts: settings.trustHost ?? [],
    web: oneOf("--web", settings.web ?? "guarded", ["guarded", "open"]),
    dataDir,
    storeDir: storeDir(
      dataDir,
      settings.store,
      (roots[0] ?? db)?.real ?? (server && [`${server.host}:${server.port}`, ...server.path].join("/")),
    ),
    cacheDir: system.join(dataDir, "cache"),
    command: userCommand(),
    timeoutMs: timeout * 1000,
    logLevel: oneOf("--log-level", settings.logLevel ?? "info", LOG_LEVELS),
  };
}

/**
 * Gives the way to put a client's roots in place of the working folder, unless an option has said what to read. It
 * reads the environment now, since the host later gives that up.
 */
export function rootFollower(settings: Settings, policy: Policy): ((folders: string[]) => Policy) | undefined {
  if (settings.root?.length || settings.db !== undefined) return undefined;
  const fit = fitRoots();
  return (folders) => {
    const roots = fit(folders), base = roots[0]?.real;
    return base ? { ...policy, roots, base, storeDir: storeDir(policy.dataDir, settings.store, base) } : policy;
  };
}

/** Keeps, of folders that no option named, those that someone could have meant to share. */
function fitRoots(): (folders: string[]) => Place[] {
  const [home, temp] = [homeFolder(), readEnv("TMPDIR") ?? readEnv("TEMP")];
  const known = { home: home && realPath(home), temp: temp && realPath(temp) };
  return (folders) =>
    folders.map((typed) => ({ typed, real: realPath(typed) }))
      .filter(({ real }, at, all) => all.findIndex((other) => other.real === real) === at)
      .filter(({ real }) => isFitRoot(system, real, known) && isFolder(real));
}

function isFolder(path: string): boolean {
  try {
    return Deno.statSync(path).isDirectory;
  } catch (error) {
    // Under scoped flags, each call says which flag is missing.
    return error instanceof Deno.errors.NotCapable;
  }
}

function rootPlace(path: string): Place {
  const root = place(path);
  if (isFolder(root.real)) return root;
  throw new StartupError(`--root takes a folder that exists, and "${root.typed}" is none. For one database, use --db`);
}

function oneOf<T extends string>(option: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((choice) => choice === value.toLowerCase());
  if (!choice) throw new StartupError(`${option} takes one of ${choices.join(", ")}, not "${value}"`);
  return choice;
}

function storeDir(dataDir: string, given: string | undefined, path: string | undefined): string {
  return system.join(dataDir, "stores", storeName(given, path));
}

/** Stores are found again by this name, so the way it is made can never change. */
function storeName(given: string | undefined, path: string | undefined): string {
  if (given !== undefined) {
    if (/^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,79}$/u.test(given)) return given;
    throw new StartupError(`--store takes a name of letters, digits, "_", "." and "-", not "${given}"`);
  }
  if (path === undefined) return "default";
  // 64-bit FNV-1a.
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(path)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const label = [...system.basename(path).replace(/[^\p{L}\p{N}_-]+/gu, "_")].slice(0, 40).join("");
  return `${label}-${hash.toString(16).padStart(16, "0")}`;
}
