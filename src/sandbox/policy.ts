import system from "node:path";
import { StartupError } from "../core/errors.ts";
import { LOG_LEVELS, type Place, type Policy } from "../core/policy.ts";
import { expandHome, isFitRoot, namesBelow } from "./path_rules.ts";
import { readEnv } from "./permissions.ts";
import { realPath } from "./real_path.ts";

/** The operator's grants, as they were typed. */
export interface Settings {
  root?: string[];
  db?: string;
  writable?: string[];
  onlyHost?: string[];
  allowPrivate?: string[];
  trustHost?: string[];
  web?: string;
  dataDir?: string;
  store?: string;
  timeout?: string | number;
  logLevel?: string;
}

export function homeFolder(): string | undefined {
  return readEnv(Deno.build.os === "windows" ? "USERPROFILE" : "HOME");
}

export function absolutePath(path: string): string {
  return system.resolve(Deno.cwd(), expandHome(system, path, homeFolder()));
}

/** `shared` is for a server that others reach, which never takes its working folder as a root. */
export function createPolicy(settings: Settings, { shared = false } = {}): Policy {
  const home = homeFolder();
  const cwd = realPath(Deno.cwd());
  const db = settings.db === undefined ? undefined : place(settings.db);
  const roots = (settings.root ?? []).map(rootPlace);
  if (!roots.length && !db && !shared) {
    const temp = readEnv("TMPDIR") ?? readEnv("TEMP");
    const known = { home: home && realPath(home), temp: temp && realPath(temp) };
    if (isFitRoot(system, cwd, known)) roots.push({ typed: cwd, real: cwd });
  }
  const dataDir = place(settings.dataDir ?? system.join(userDataFolder(home ?? cwd), "holdall")).real;
  const timeout = Number(settings.timeout ?? 30);
  if (!(timeout > 0 && timeout <= 86_400)) {
    throw new StartupError(`--timeout takes seconds above 0 and up to 86400, not "${settings.timeout}"`);
  }
  return {
    roots,
    db,
    writable: (settings.writable ?? []).map(place),
    base: roots[0]?.real ?? (db && !namesBelow(system, cwd, db.real) ? system.dirname(db.real) : cwd),
    home,
    onlyHosts: settings.onlyHost ?? [],
    allowPrivate: settings.allowPrivate ?? [],
    trustHosts: settings.trustHost ?? [],
    web: oneOf("--web", settings.web ?? "guarded", ["guarded", "open"]),
    dataDir,
    storeDir: system.join(dataDir, "stores", storeName(settings.store, (roots[0] ?? db)?.real)),
    cacheDir: system.join(dataDir, "cache"),
    timeoutMs: timeout * 1000,
    logLevel: oneOf("--log-level", settings.logLevel ?? "info", LOG_LEVELS),
  };
}

function place(path: string): Place {
  const typed = absolutePath(path);
  return { typed, real: realPath(typed) };
}

function rootPlace(path: string): Place {
  const root = place(path);
  try {
    if (Deno.statSync(root.real).isDirectory) return root;
  } catch (error) {
    // Under scoped flags, each call says which flag is missing.
    if (error instanceof Deno.errors.NotCapable) return root;
  }
  throw new StartupError(`--root takes a folder that exists, and "${root.typed}" is none. For one database, use --db`);
}

function oneOf<T extends string>(option: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((choice) => choice === value.toLowerCase());
  if (!choice) throw new StartupError(`${option} takes one of ${choices.join(", ")}, not "${value}"`);
  return choice;
}

function userDataFolder(home: string): string {
  if (Deno.build.os === "windows") return readEnv("LOCALAPPDATA") ?? system.join(home, "AppData", "Local");
  if (Deno.build.os === "darwin") return system.join(home, "Library", "Application Support");
  return readEnv("XDG_DATA_HOME") ?? system.join(home, ".local", "share");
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
