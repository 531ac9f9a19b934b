import { lazy, type Module } from "../core/module.ts";
import type { Policy } from "../core/policy.ts";

const memory = lazy(() => import("./memory/mod.ts"));
const utilities = lazy(() => import("./utilities/mod.ts"));

/** One of the several modules that a file declares. */
function oneOf<Name extends string>(load: () => Promise<Record<NoInfer<Name>, Module>>, name: Name) {
  return async () => ({ default: (await load())[name] });
}

/** Every built-in module, in the order of the tool list. */
const BUILT_IN = new Map<string, () => Promise<{ default: Module }>>([
  ["sqlite", lazy(() => import("./sql/mod.ts"))],
  ["sqlite-write", lazy(() => import("./sql/write_module.ts"))],
  ["database", lazy(() => import("./sql/database/mod.ts"))],
  ["web", lazy(() => import("./documents/web/mod.ts"))],
  ["document", lazy(() => import("./documents/local/mod.ts"))],
  ["text", lazy(() => import("./documents/text/mod.ts"))],
  ["time", oneOf(utilities, "time")],
  ["math", oneOf(utilities, "math")],
  ["jwt", oneOf(utilities, "jwt")],
  ["tencent", oneOf(utilities, "tencent")],
  ["travel", oneOf(utilities, "travel")],
  ["health", oneOf(utilities, "health")],
  ["recall", oneOf(memory, "recall")],
  ["patterns", oneOf(memory, "patterns")],
  ["beacon", oneOf(memory, "beacon")],
  ["query", oneOf(memory, "query")],
  ["export", oneOf(memory, "exporter")],
  ["diff", oneOf(memory, "diff")],
  ["stats", oneOf(memory, "stats")],
  ["scanner", lazy(() => import("./code/mod.ts"))],
  ["refactor", lazy(() => import("./code/refactor/mod.ts"))],
  ["prompt", lazy(() => import("./code/prompt/mod.ts"))],
  ["code", lazy(() => import("./code/navigate/mod.ts"))],
]);

const OFF_BY_DEFAULT = ["patterns", "export", "diff", "stats"];

export const BUILT_IN_NAMES = [...BUILT_IN.keys()];
export const DEFAULT_NAMES = BUILT_IN_NAMES.filter((name) => !OFF_BY_DEFAULT.includes(name));

export async function findBuiltIn(name: string): Promise<Module | undefined> {
  return (await BUILT_IN.get(name)?.())?.default;
}

/** The named modules, but for those that have nothing to work on. sqlite-write comes with sqlite. */
export function listedNames(names: string[], { writable, databases }: Policy): string[] {
  return BUILT_IN_NAMES.filter((name) => {
    if (name === "sqlite-write") return writable.length > 0 && (names.includes("sqlite") || names.includes(name));
    return names.includes(name) && (name !== "database" || databases.length > 0);
  });
}

export async function loadBuiltIns(names: string[]): Promise<Module[]> {
  return await Promise.all(names.map(findBuiltIn)) as Module[];
}
