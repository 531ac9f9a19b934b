import { defineModule, lazy } from "../../../core/module.ts";
import { orphansIn } from "./orphans.ts";
import { LOADER } from "./signals.ts";

const store = lazy(() => import("./store.ts"));

/** Loads large data files into the cache. It is a module of its own so that no cell that runs SQL can write there. */
export default defineModule({
  name: LOADER,
  internal: true,
  needs: { read: true, cache: "write" },
  warmUp: ({ cacheDir }) => orphansIn(cacheDir).length ? "sweep" : undefined,
  jobs: {
    sweep: async (input, ctx) => (await store()).sweep(input, ctx),
    load: async (input, ctx) => (await store()).load(input, ctx),
    discard: async (input, ctx) => (await store()).discard(input, ctx),
  },
});
