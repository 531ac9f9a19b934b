// The command line that a client will run: from any folder, with no shell and almost no environment.
import { existsSync } from "node:fs";
import { StartupError } from "../../core/errors.ts";
import { type NamedDatabase, parseDatabases } from "../../sandbox/databases.ts";
import { readEnv } from "../../sandbox/permissions.ts";
import { absolutePath } from "../../sandbox/places.ts";
import { createPolicy } from "../../sandbox/policy.ts";
import { FROM_SOURCE, installedLauncher, selfCommand } from "../../sandbox/self.ts";
import { camelCase, OPTIONS, type Options, variableOf } from "../options.ts";
import { scopedFlags } from "./scoped_flags.ts";

export interface Launch {
  command: string[];
  env: Record<string, string>;
}

const PATH_VALUES = ["DIR", "FILE", "PATH"];

export async function launchFor(options: Options): Promise<Launch> {
  const policy = createPolicy(options);
  if (policy.db && !existsSync(policy.db.real)) {
    throw new StartupError(`--db takes a file that exists, and "${policy.db.typed}" is none`);
  }
  if (!options.deno) {
    const launcher = installedLauncher();
    return {
      command: [...launcher ? [launcher] : selfCommand(), ...flagsFor(options)],
      env: environment(options, !launcher),
    };
  }
  if (Deno.build.standalone) {
    throw new StartupError("--deno needs Deno and Holdall's bundle, and this is a compiled binary. Leave --deno out");
  }
  // Deno's flags name these folders, so they may not change with the client's working folder or environment.
  const fixed = { ...options, root: policy.roots.map(({ typed }) => typed), dataDir: policy.dataDir };
  return {
    command: [...selfCommand(await scopedFlags(policy, options)), ...flagsFor(fixed)],
    env: environment(options, true),
  };
}

/** Starts the entry once, so that a wrong option shows here and not in a client's log. */
export async function tryLaunch({ command: [program, ...args], env }: Launch): Promise<void> {
  const command = new Deno.Command(program, { args, env: { ...env, NO_COLOR: "1" }, stdin: "null" });
  const { success, stderr } = await command.output();
  if (!success) throw new StartupError(new TextDecoder().decode(stderr).trim().replace(/^holdall: /, ""));
}

/** Options that came from variables become flags too, since a client does not pass the shell's variables on. */
function flagsFor(options: Options): string[] {
  return Object.entries(OPTIONS).flatMap(([name, { value, command, isSecret }]) => {
    if (!value || command || isSecret) return [];
    return [options[camelCase(name)] ?? []].flat().map(String)
      .flatMap((given) => [`--${name}`, PATH_VALUES.includes(value) ? absolutePath(given) : given]);
  });
}

function environment(options: Options, startsDeno: boolean): Launch["env"] {
  const databases = parseDatabases(options.database).map(withAbsoluteCertificate);
  const env = {
    [variableOf("database")]: databases.length > 1 ? JSON.stringify(databases) : databases[0],
    DENO_NO_UPDATE_CHECK: startsDeno && !Deno.build.standalone ? "1" : undefined,
    DENO_DIR: FROM_SOURCE ? readEnv("DENO_DIR") : undefined,
    // Windows has no network without it, and not every client passes it on.
    SystemRoot: readEnv("SystemRoot"),
  };
  return Object.fromEntries(Object.entries(env).filter(([, value]) => value)) as Launch["env"];
}

function withAbsoluteCertificate({ name, url, address: { sslrootcert } }: NamedDatabase): string {
  if (!sslrootcert) return `${name}=${url}`;
  const path = encodeURIComponent(absolutePath(sslrootcert)).replaceAll("%2F", "/");
  return `${name}=${url.replace(/([?&]sslrootcert=)[^&]*/, (_, key) => key + path)}`;
}
