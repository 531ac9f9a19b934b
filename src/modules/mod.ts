import { lazy, type Module } from "../core/module.ts";
import type { Policy } from "../core/policy.ts";

/** Every built-in module, in the order of the tool list. A cell loads only those that it is asked for. */
const BUILT_IN = new Map<string, () => Promise<{ default: Module }>>([
  ["sqlite", lazy(() => import("./sqlite/mod.ts"))],
  ["sqlite-write", lazy(() => import("./sqlite-write/mod.ts"))],
  ["web", lazy(() => import("./web/mod.ts"))],
  ["text", lazy(() => import("./text/mod.ts"))],
  ["time", lazy(() => import("./time/mod.ts"))],
  ["math", lazy(() => import("./math/mod.ts"))],
  ["jwt", lazy(() => import("./jwt/mod.ts"))],
  ["tencent", lazy(() => import("./tencent/mod.ts"))],
  ["travel", lazy(() => import("./travel/mod.ts"))],
  ["health", lazy(() => import("./health/mod.ts"))],
  ["recall", lazy(() => import("./recall/mod.ts"))],
  ["patterns", lazy(() => import("./patterns/mod.ts"))],
  ["beacon", lazy(() => import("./beacon/mod.ts"))],
  ["query", lazy(() => import("./query/mod.ts"))],
  ["export", lazy(() => import("./export/mod.ts"))],
  ["diff", lazy(() => import("./diff/mod.ts"))],
  ["stats", lazy(() => import("./stats/mod.ts"))],
  ["scanner", lazy(() => import("./scanner/mod.ts"))],
  ["refactor", lazy(() => import("./refactor/mod.ts"))],
  ["prompt", lazy(() => import("./prompt/mod.ts"))],
]);

/** Has no tools, and no user names it: it comes with sqlite, whose own grant must hold no write permission. */
const LOADER = { name: "sqlite-load", load: lazy(() => import("./sqlite/loader/mod.ts")) };

const OFF_BY_DEFAULT = ["patterns", "export", "diff", "stats"];

export const BUILT_IN_NAMES = [...BUILT_IN.keys()];
export const DEFAULT_NAMES = BUILT_IN_NAMES.filter((name) => !OFF_BY_DEFAULT.includes(name));

export async function findBuiltIn(name: string): Promise<Module | undefined> {
  return (await (name === LOADER.name ? LOADER.load : BUILT_IN.get(name))?.())?.default;
}

/** The named modules. sqlite-write comes with sqlite, and only where something is writable. */
export async function selectBuiltIns(names: string[], { writable }: Policy): Promise<Module[]> {
  const wanted = (name: string) =>
    name === "sqlite-write"
      ? writable.length > 0 && (names.includes("sqlite") || names.includes(name))
      : names.includes(name);
  const loader = wanted("sqlite") || wanted("sqlite-write") ? [LOADER.name] : [];
  return await Promise.all([...BUILT_IN_NAMES.filter(wanted), ...loader].map(findBuiltIn)) as Module[];
}
