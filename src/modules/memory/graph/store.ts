import type { ModuleContext } from "../../../core/context.ts";
import { type Store, storeFor } from "../../../store/store.ts";
import { onlyGranted } from "./withdrawn.ts";

export type StoreContext = Pick<ModuleContext, "policy" | "paths" | "emit">;

/** The store, without what was scanned from folders that are no longer granted. */
export function graphStore({ policy, paths }: Pick<StoreContext, "policy" | "paths">): Store {
  const store = storeFor(policy);
  store.rule ??= onlyGranted(paths);
  return store;
}
