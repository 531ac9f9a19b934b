import { join } from "node:path";
import { StartupError } from "../core/errors.ts";
import { didYouMean } from "../core/near.ts";
import { parseRules } from "../modules/documents/web/guard/rules.ts";
import { type Listed, LISTING_FILE, shapeOf } from "../modules/listing.ts";
import { BUILT_IN_NAMES, DEFAULT_NAMES, findBuiltIn, listedNames } from "../modules/mod.ts";
import type { Module } from "../plugins/module.ts";
import { readLogins } from "../sandbox/databases.ts";
import { isScoped, keepOnly } from "../sandbox/permissions.ts";
import { createPolicy, rootFollower } from "../sandbox/policy.ts";
import { FROM_SOURCE, ownFolder } from "../sandbox/self.ts";
import { Startup } from "../start.ts";
import type { Options } from "./options.ts";

/** A server that is built on the library. */
export interface OwnServer {
  name: string;
  version: string;
  /** Each is a module, or a function that returns one. */
  modules: (Module | (() => Module | Promise<Module>))[];
}

export interface HostOptions extends Options {
  own?: OwnServer;
}

/** Prepares a host, and closes it when `work` ends. `kept` is a permission that `work` needs: "net" to serve others. */
export async function withStartup<T>(
  { own, ...options }: HostOptions,
  work: (startup: Startup) => T | Promise<T>,
  kept?: "net" | "write",
): Promise<T> {
  const policy = createPolicy(options, { shared: kept === "net" });
  // So that a malformed host stops start-up.
  parseRules(policy);
  const modules = own ? await ownModules(own, options) : { builtIn: moduleNames(options.modules) };
  const startup = new Startup({
    name: own?.name,
    version: own?.version,
    policy,
    logins: readLogins(options.database),
    // A server of one's own has given its modules their policy, and Deno's flags name their folders.
    withRoots: own || kept || isScoped() ? undefined : rootFollower(options, policy),
    ...modules,
    builtIn: listedNames(modules.builtIn, policy),
    plugins: options.plugin,
  });
  try {
    if (own || options.plugin) await startup.load();
    // From here the host only starts cells and loads its own code. It keeps what it has under scoped flags, where its
    // Workers inherit from it, and where it runs someone's own modules.
    if (!isScoped() && !own) keepOnly("run", "read", ...kept ? [kept] : []);
    return await work(startup);
  } finally {
    await startup.close();
  }
}

/** The tools that are listed, where the build has written them all down. */
export function knownTools({ spec: { policy, builtIn = [], own, plugins } }: Startup): Listed[] | undefined {
  if (FROM_SOURCE || own || plugins) return undefined;
  const all: Listed[] = JSON.parse(Deno.readTextFileSync(join(ownFolder(), LISTING_FILE)));
  return all.filter(({ module, shapes }) => builtIn.includes(module) && shapes.includes(shapeOf(policy)));
}

/** Resolves on SIGINT, SIGTERM or one of `more`, which then no longer end the process by themselves. */
export function stopSignal(...more: Deno.Signal[]): Promise<void> {
  return new Promise((resolve) => {
    Deno.addSignalListener("SIGINT", resolve);
    if (Deno.build.os === "windows") return;
    for (const signal of ["SIGTERM" as const, ...more]) Deno.addSignalListener(signal, resolve);
  });
}

/** Its built-in modules follow the usual rules, and `--modules` adds to them. */
async function ownModules({ modules }: OwnServer, options: Options): Promise<{ builtIn: string[]; own: Module[] }> {
  // TypeScript calls an assertion only through a name with a declared type.
  const checkShape: (module: unknown) => void = (await import("../plugins/shape.ts")).checkShape;
  const builtIn = options.modules ? [...moduleNames(options.modules)] : [];
  const others = [];
  for (const given of modules) {
    const module = typeof given === "function" ? await given() : given;
    if (module && Object.is(module, await findBuiltIn(module.name))) builtIn.push(module.name);
    else {
      checkShape(module);
      others.push(module);
    }
  }
  return { builtIn, own: others };
}

function moduleNames(given: string[] = []): string[] {
  const names = given.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const unknown = names.find((name) => name !== "all" && !BUILT_IN_NAMES.includes(name));
  if (unknown) {
    const hint = didYouMean(unknown, BUILT_IN_NAMES, `The modules are: ${BUILT_IN_NAMES.join(", ")}`);
    throw new StartupError(`--modules names "${unknown}", which does not exist. ${hint}`);
  }
  return names.includes("all") ? BUILT_IN_NAMES : names.length ? names : DEFAULT_NAMES;
}
