// Puts a host together: the only place that knows core, sandbox and the built-in modules at once.
import { untilAborted } from "./core/call.ts";
import { StartupError } from "./core/errors.ts";
import { Events } from "./core/events.ts";
import { exactJson } from "./core/exact.ts";
import { Host } from "./core/host.ts";
import { Instances, moduleContext, type Runner } from "./core/instances.ts";
import { setLogLevel } from "./core/log.ts";
import type { Module } from "./core/module.ts";
import { inStartOrder, sumNeeds, withDependencies } from "./core/order.ts";
import type { Policy } from "./core/policy.ts";
import { type Placed, Registry } from "./core/registry.ts";
import { VERSION } from "./core/version.ts";
import { findBuiltIn } from "./modules/mod.ts";
import { Cells } from "./sandbox/cells.ts";
import { createPaths } from "./sandbox/paths.ts";
import { probePlugin, startPlugin } from "./sandbox/plugins.ts";

export interface HostSpec {
  name?: string;
  version?: string;
  policy: Policy;
  /** The modules whose tools are listed. One that is not built in runs in the host. */
  modules: Module[];
  /** Paths of plug-in files. */
  plugins?: string[];
}

export async function startHost(spec: HostSpec): Promise<Host> {
  const { name = "holdall", version = VERSION, policy } = spec;
  setLogLevel(policy.logLevel);
  const events = new Events();
  const base = moduleContext(policy, createPaths(policy), events);
  const cells = new Cells(policy, events);
  let all: Module[] = [];
  const instances = new Instances((wanted) => all.find(({ name }) => name === wanted), base);
  const close = () => cells.close().then(() => instances.close());

  try {
    const plugins = await Promise.all((spec.plugins ?? []).map((file) => probePlugin(file, cells)));
    const listed = [...spec.modules, ...plugins.map(({ module }) => module)];
    all = await inStartOrder(listed, findBuiltIn);
    const inHost: Runner = {
      invoke: (target, input, line) => untilAborted(instances.invoke(target, input, line), line.signal),
    };
    const pools = new Map<string, Runner>();

    const place = async (module: Module): Promise<Pick<Placed, "module" | "runner" | "validatesInCell">> => {
      const used = withDependencies(module, all);
      const plugin = plugins.find((plugin) => plugin.module === module);
      if (plugin) {
        const urls = used.flatMap((one) => plugins.find(({ module }) => module === one)?.url ?? []);
        return { ...await startPlugin(plugin, cells.pool(sumNeeds(used), urls)), validatesInCell: true };
      }
      if (module !== await findBuiltIn(module.name)) {
        return { module: await instances.start(module.name), runner: withExactResults(inHost) };
      }
      await refuseStandIns(module, used);
      const cell = module.cell ?? (Object.keys(sumNeeds(used)).length ? module.name : undefined);
      if (!cell) return { module: await instances.start(module.name), runner: inHost };
      if (!pools.has(cell)) {
        const sharing = all.filter((other) => (other.cell ?? other.name) === cell);
        pools.set(cell, cells.pool(sumNeeds(sharing.flatMap((other) => withDependencies(other, all)))));
      }
      return { module, runner: pools.get(cell)! };
    };

    const placed: Placed[] = [];
    for (const module of all) {
      const used = withDependencies(module, all);
      const uses = used.map(({ name }) => name);
      placed.push({
        ...await place(module),
        uses,
        needs: sumNeeds(used),
        listed: listed.includes(module) && !module.internal,
      });
    }
    const host = new Host({ name, version, registry: new Registry(placed, policy), events, base, close });
    events.emit("modules:ready", { modules: all.map(({ name }) => name) });
    return host;
  } catch (error) {
    await close();
    throw error;
  }
}

/** Built-in tools return plain JSON. Others may not. */
function withExactResults(runner: Runner): Runner {
  return { invoke: async (target, input, line) => exactJson(await runner.invoke(target, input, line)) };
}

/** A built-in module's cell loads the built-in dependency, whatever else took that name. */
async function refuseStandIns(module: Module, used: Module[]): Promise<void> {
  for (const other of used) {
    if (other === await findBuiltIn(other.name)) continue;
    throw new StartupError(`The name "${other.name}" is taken by a built-in module that "${module.name}" depends on`);
  }
}
