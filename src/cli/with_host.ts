import { StartupError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { didYouMean } from "../core/near.ts";
import type { Policy } from "../core/policy.ts";
import { BUILT_IN_NAMES, DEFAULT_NAMES, selectBuiltIns } from "../modules/mod.ts";
import { isScoped, keepOnly } from "../sandbox/permissions.ts";
import { createPolicy } from "../sandbox/policy.ts";
import { startHost } from "../start.ts";
import type { Options } from "./options.ts";

/** Starts a host for the options, and closes it with all its cells when `work` ends. */
export async function withHost<T>(
  options: Options,
  work: (host: Host, policy: Policy) => Promise<T>,
  { listens = false } = {},
): Promise<T> {
  const policy = createPolicy(options, { shared: listens });
  const modules = await selectBuiltIns(moduleNames(options.modules), policy);
  const host = await startHost({ policy, modules, plugins: options.plugin });
  // From here the host only starts cells. Under scoped flags its Workers inherit from it, so it keeps what it has.
  if (!isScoped()) keepOnly("run", ...listens ? ["net" as const] : []);
  try {
    return await work(host, policy);
  } finally {
    await host.close();
  }
}

/** Resolves on SIGINT or SIGTERM, which then no longer end the process by themselves. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    Deno.addSignalListener("SIGINT", resolve);
    if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", resolve);
  });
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
