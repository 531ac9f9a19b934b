import { lazy, type Module } from "../core/module.ts";
import type { Policy } from "../core/policy.ts";

/** Every built-in module, in the order of the tool list. */
const BUILT_IN = new Map<string, () => Promise<{ default: Module }>>([
  ["sqlite", lazy(() => import("./sql/mod.ts"))],
  ["sqlite-write", lazy(() => import("./sql/write_module.ts"))],
  ["web", lazy(() => import("./documents/web/mod.ts"))],
  ["text", lazy(() => import("./documents/text/mod.ts"))],
  ["time", lazy(() => import("./utilities/time/mod.ts"))],
  ["math", lazy(() => import("./utilities/math/mod.ts"))],
  ["jwt", lazy(() => import("./utilities/jwt/mod.ts"))],
  ["tencent", lazy(() => import("./utilities/tencent/mod.ts"))],
  ["travel", lazy(() => import("./utilities/travel/mod.ts"))],
  ["health", lazy(() => import("./utilities/health/mod.ts"))],
  ["recall", lazy(() => import("./memory/recall/mod.ts"))],
  ["patterns", lazy(() => import("./memory/graph/mod.ts"))],
  ["beacon", lazy(() => import("./memory/search/mod.ts"))],
  ["query", lazy(() => import("./memory/query/mod.ts"))],
  ["export", lazy(() => import("./memory/export/mod.ts"))],
  ["diff", lazy(() => import("./memory/diff/mod.ts"))],
  ["stats", lazy(() => import("./memory/stats/mod.ts"))],
  ["scanner", lazy(() => import("./code/mod.ts"))],
  ["refactor", lazy(() => import("./code/refactor/mod.ts"))],
  ["prompt", lazy(() => import("./code/prompt/mod.ts"))],
]);

const OFF_BY_DEFAULT = ["patterns", "export", "diff", "stats"];

export const BUILT_IN_NAMES = [...BUILT_IN.keys()];
export const DEFAULT_NAMES = BUILT_IN_NAMES.filter((name) => !OFF_BY_DEFAULT.includes(name));

export async function findBuiltIn(name: string): Promise<Module | undefined> {
  return (await BUILT_IN.get(name)?.())?.default;
}

/** The named modules. sqlite-write comes with sqlite, and only where something is writable. */
export async function selectBuiltIns(names: string[], { writable }: Policy): Promise<Module[]> {
  const wanted = (name: string) =>
    name === "sqlite-write"
      ? writable.length > 0 && (names.includes("sqlite") || names.includes(name))
      : names.includes(name);
  return await Promise.all(BUILT_IN_NAMES.filter(wanted).map(findBuiltIn)) as Module[];
}
