import { parseArgs } from "node:util";
import { StartupError } from "../core/errors.ts";
import { didYouMean } from "../core/near.ts";
import type { HttpOptions } from "../protocol/http/settings.ts";
import type { Settings } from "../sandbox/policy.ts";

export interface Option {
  /** The value's name in the help. An option without one is a switch. */
  value?: string;
  repeats?: boolean;
  /** A variable that is read when neither the flag nor `HOLDALL_<NAME>` is set. */
  also?: string;
  /** Kept off command lines that Holdall writes, which every user of the machine can read. */
  isSecret?: boolean;
  /** The one command that takes it. */
  command?: string;
  help: string;
}

export const OPTIONS: Record<string, Option> = {
  "root": { value: "DIR", repeats: true, also: "MCP_SQLITE_ROOT", help: "A folder that tools may read" },
  "db": { value: "FILE", also: "SQLITE_PATH", help: "Serve this one database (fixed mode)" },
  "writable": { value: "PATH", repeats: true, help: "A file or folder that tools may read and change" },
  "database": { value: "NAME=URL", repeats: true, isSecret: true, help: "A PostgreSQL, MySQL or Trino server to read" },
  "writable-database": { value: "NAME", repeats: true, help: "A database that tools may change too" },
  "only-host": { value: "HOST[:PORT]", repeats: true, help: "The web module reaches these hosts alone" },
  "allow-private": {
    value: "HOST[:PORT]|CIDR",
    repeats: true,
    help: "A private address that the web module may reach",
  },
  "trust-host": {
    value: "HOST",
    repeats: true,
    help: "A host that is fetched without asking, even after data was read",
  },
  "web": { value: "guarded|open", help: "Whether new URLs need a yes once data was read (default guarded)" },
  "modules": { value: "a,b|all", repeats: true, help: "Whose tools are listed" },
  "plugin": { value: "FILE", repeats: true, help: "Load a module from a .ts or .js file" },
  "data-dir": { value: "DIR", help: "Where memory and the graph live (default: the user data folder)" },
  "store": { value: "NAME", help: "Which store to use there (default: one for each first root or --db)" },
  "timeout": { value: "SECONDS", help: "Deadline for one call (default 30)" },
  "log-level": { value: "LEVEL", help: "debug, info, warn or error (default info)" },
  "port": { value: "N", also: "PORT", command: "http", help: "Port to listen on (default 3000)" },
  "host": { value: "ADDRESS", command: "http", help: "Address to listen on (default 127.0.0.1)" },
  "allow-origin": { value: "ORIGIN", repeats: true, command: "http", help: "A browser origin to serve, or *" },
  "allow-host": { value: "NAME", repeats: true, command: "http", help: "A Host header to accept on loopback" },
  "rate-limit": { value: "N", command: "http", help: "Calls a minute, 0 for no limit (default 6000)" },
  "oauth-issuer": { value: "URL", command: "http", help: "Also let in this issuer's access tokens" },
  "public-url": { value: "URL", command: "http", help: "The URL that clients are given, and tokens are issued for" },
  "oauth-allow": { value: "WHO", repeats: true, command: "http", help: "A subject, a verified email or scope:NAME" },
  "json": { command: "call", help: "Print JSON on a terminal too" },
  "out": { value: "FILE", command: "call", help: "Save the result's image" },
  "remove": { command: "trust", help: "Stop trusting the host" },
  "write": { command: "config", help: "Merge the entry into the client's file" },
  "deno": { command: "config", help: "Give a `deno run` entry with scoped flags" },
  "help": { help: "Show this help" },
  "version": { help: "Show the version" },
};

/** Each option's value, under its name in camelCase. */
export interface Options extends Settings, HttpOptions {
  modules?: string[];
  plugin?: string[];
  json?: boolean;
  out?: string;
  remove?: boolean;
  write?: boolean;
  deno?: boolean;
  help?: boolean;
  version?: boolean;
}

export interface CommandLine {
  command?: string;
  operands: string[];
  options: Options;
}

export function camelCase(name: string): keyof Options {
  return name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()) as keyof Options;
}

export function variableOf(name: string): string {
  return `HOLDALL_${name.toUpperCase().replaceAll("-", "_")}`;
}

/** Flags beat `HOLDALL_<NAME>`, which beats the other variables. An empty value is unset. */
export function parseCommandLine(
  args: string[],
  commands: string[],
  env: (name: string) => string | undefined,
): CommandLine {
  const { flags, command, operands } = readFlags(args, commands);
  const options: Record<string, unknown> = {};
  for (const [name, option] of Object.entries(OPTIONS)) {
    if (flags.has(name) && option.command && option.command !== command) {
      throw new StartupError(`--${name} belongs to "holdall ${option.command}"`);
    }
    if (!option.value) {
      if (flags.has(name)) options[camelCase(name)] = true;
      continue;
    }
    let values = flags.get(name)?.filter(isSet) ?? [];
    if (!option.repeats && values.length > 1) throw new StartupError(`--${name} takes one value, and was given twice`);
    for (const variable of [variableOf(name), option.also]) {
      if (variable && !values.length) values = readVariable(variable, env(variable), option.repeats);
    }
    if (values.length) options[camelCase(name)] = option.repeats ? values : values[0];
  }
  return { command, operands, options };
}

/** An MCP bundle's host leaves the placeholder in for a setting that the user emptied. */
function isSet(value: string): boolean {
  return value !== "" && !/^\$\{user_config\.\w+\}$/.test(value);
}

function readFlags(args: string[], commands: string[]) {
  const options = Object.fromEntries(
    Object.entries(OPTIONS).map(([name, { value }]) => [name, { type: value ? "string" : "boolean" } as const]),
  );
  const flags = new Map<string, string[]>();
  const operands: string[] = [];
  let command: string | undefined, list: string[] | undefined;
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") {
      if (!command && commands.includes(token.value)) command = token.value;
      // An MCP bundle's host writes a list as `--root a b`.
      else if (!command && list) list.push(token.value);
      else if (command) operands.push(token.value);
      else {
        const hint = didYouMean(token.value, commands, "See holdall --help");
        throw new StartupError(`Unknown command "${token.value}". ${hint}`);
      }
    } else if (token.kind === "option") {
      const name = token.rawName === "-h" ? "help" : token.name;
      if (!Object.hasOwn(OPTIONS, name)) {
        const known = Object.keys(OPTIONS).map((name) => `--${name}`);
        throw new StartupError(
          `Unknown option ${token.rawName}. ${didYouMean(token.rawName, known, "See holdall --help")}`,
        );
      }
      const { value, repeats } = OPTIONS[name];
      if (value && (token.value === undefined || (!token.inlineValue && token.value.startsWith("--")))) {
        throw new StartupError(`--${name} needs a value: --${name} ${value}`);
      }
      if (!value && token.value !== undefined) throw new StartupError(`--${name} takes no value`);
      const values = [...flags.get(name) ?? [], token.value ?? ""];
      flags.set(name, values);
      list = repeats ? values : undefined;
    }
  }
  return { flags, command, operands };
}

function readVariable(name: string, text: string | undefined, isList = false): string[] {
  if (!text) return [];
  // "[::1]:80" is one value.
  if (!isList || !/^\s*\[\s*["\]]/.test(text)) return [text];
  try {
    const values: unknown[] = JSON.parse(text);
    if (values.every((value) => typeof value === "string")) return values.filter(Boolean);
  } catch {
    // Reported below.
  }
  throw new StartupError(`${name} must be one value or a JSON array of strings`);
}
