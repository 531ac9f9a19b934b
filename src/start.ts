// Puts a host together: the only place that knows core, the sandbox and users' modules at once.
import { moduleContext } from "./core/context.ts";
import { StartupError } from "./core/errors.ts";
import { Events } from "./core/events.ts";
import { Host } from "./core/host.ts";
import { setLogLevel } from "./core/log.ts";
import type { Module } from "./core/module.ts";
import type { Logins, Policy } from "./core/policy.ts";
import { Registry } from "./core/registry.ts";
import { VERSION } from "./core/version.ts";
import { instructionsFor } from "./modules/instructions.ts";
import type { UserModules } from "./plugins/load.ts";
import type { Module as UserModule } from "./plugins/module.ts";
import { Cells } from "./sandbox/cells.ts";
import { createPaths } from "./sandbox/paths.ts";

export interface HostSpec {
  name?: string;
  version?: string;
  policy: Policy;
  logins?: Logins;
  /** Gives the policy for a client's roots, where they count. */
  withRoots?(folders: string[]): Policy;
  builtIn?: Module[];
  /** The modules of a user's own server, which run in the host. */
  own?: UserModule[];
  /** Paths of plug-in files. */
  plugins?: string[];
}

export async function startHost(spec: HostSpec): Promise<Host> {
  const { name = "holdall", version = VERSION, policy, withRoots, builtIn = [], own = [], plugins = [] } = spec;
  setLogLevel(policy.logLevel);
  const events = new Events();
  const base = moduleContext(policy, createPaths(policy), events);
  const cells = new Cells(policy, events, spec.logins);
  let users: UserModules | undefined;
  const close = () => cells.close().then(() => users?.close());

  try {
    if (own.length || plugins.length) {
      users = await (await import("./plugins/load.ts")).startUserModules(own, plugins, cells, base);
    }
    const names = builtIn.map((module) => module.name);
    const twice = users?.modules.find((module) => names.includes(module.name));
    if (twice) throw new StartupError(`Two modules are named "${twice.name}"`);
    const registry = new Registry([...builtIn, ...users?.modules ?? []], policy);
    events.emit("modules:ready", { modules: [...new Set([...names, ...users?.names ?? []])] });
    const rebase = withRoots && ((folders: string[]) => {
      const policy = withRoots(folders);
      cells.changePolicy(policy);
      return moduleContext(policy, createPaths(policy), events);
    });
    const instructions = [instructionsFor(names, policy, Boolean(withRoots)), ...users?.instructions ?? []].filter(
      Boolean,
    ).join("\n");
    return new Host({ name, version, instructions, registry, events, base, rebase, sandbox: cells, close });
  } catch (error) {
    await close();
    throw error;
  }
}
