import { ToolError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { quote } from "../core/json.ts";
import type { Resource } from "../core/module.ts";
import { type Connection, withCaller } from "./caller.ts";
import { findPrompt } from "./prompts.ts";

/** The protocol's limit. */
const MAX_VALUES = 100;

/** Completes a prompt's arguments and a resource's variables. */
export function serveCompletion(host: Host, connection: Connection): void {
  connection.server.setRequestHandler(
    "completion/complete",
    ({ params: { ref, argument } }, ctx) =>
      withCaller(connection, ctx, async (caller) => {
        const target = ref.type === "ref/prompt" ? findPrompt(host, ref.name) : findTemplate(host, ref.uri);
        // From 2026 this request cannot carry a question, so it carries none in any era.
        const all = await host.run({ ...caller, ask: undefined }, (call) => target.complete?.(argument, call) ?? []);
        return {
          completion: { values: all.slice(0, MAX_VALUES), total: all.length, hasMore: all.length > MAX_VALUES },
        };
      }),
  );
}

function findTemplate({ registry }: Host, uri: string): Resource {
  const entry = registry.resources.get(uri);
  if (entry) return entry.resource;
  throw new ToolError("not_found", `Unknown resource template ${quote(uri)}`, {
    hint: "List the templates to see them",
  });
}
