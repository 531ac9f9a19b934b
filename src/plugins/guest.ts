// A plug-in as its own cell sees it.
import type { Context, ModuleContext } from "../core/context.ts";
import { framesOf, messageOf, ToolError } from "../core/errors.ts";
import { log } from "../core/log.ts";
import { entryUrl } from "../sandbox/self.ts";
import { Instances } from "./instances.ts";
import type { Module } from "./module.ts";
import { serviceOf } from "./service.ts";
import { checkShape } from "./shape.ts";

export type Guest = Awaited<ReturnType<typeof loadGuest>>;

/** `files` are the imported plug-in files, the cell's own last. A cell with no `name` only reads the plug-in's needs. */
export async function loadGuest(files: { default?: unknown }[], name: string, base: ModuleContext) {
  const modules = await Promise.all(files.map((file) => moduleOf(file.default))).catch(withPlace);
  const own = modules.at(-1)!;

  // A timer that throws belongs to a call that may have ended, and must not cost the one that runs now.
  addEventListener("error", (event) => {
    event.preventDefault();
    log("warn", { module: own.name, uncaught: event.message });
  });

  const instances = new Instances(modules, base);
  const service = serviceOf(own.name, instances);
  // It starts unasked, so that it hears events after a restart too. A failure here is tried again by each call.
  const starting = name ? instances.start(own.name).catch(withPlace) : undefined;
  starting?.catch(() => {});
  return {
    ...service,
    identify: (): Pick<Module, "name" | "depends" | "needs"> => ({
      name: own.name,
      depends: own.depends,
      needs: own.needs,
    }),
    describe: async (ctx: Context) => (await starting, service.describe(ctx)),
  };
}

async function moduleOf(exported: unknown): Promise<Module> {
  if (exported === undefined) throw new Error("It has no default export");
  const module = typeof exported === "function" ? await exported() : exported;
  checkShape(module);
  return module;
}

/** Adds the file and line of the innermost frame that is not Holdall's own. */
function withPlace(error: unknown): never {
  const ours = new URL(".", entryUrl("worker")).href;
  const places = framesOf(error).flatMap((frame) => /file:.*:\d+(?=:\d+\)?$)/.exec(frame)?.[0] ?? []);
  const place = places.find((one) => !one.startsWith(ours));
  throw new ToolError("internal_error", messageOf(error) + (place ? ` (${place})` : ""));
}
