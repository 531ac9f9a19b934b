import { ResourceNotFoundError, UriTemplate } from "@modelcontextprotocol/server";
import { RESOURCE_UPDATED } from "../core/context.ts";
import { invalid, isToolError, ToolError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { quote } from "../core/json.ts";
import { sizeChecked } from "../core/reply_size.ts";
import { type Connection, withCaller } from "./caller.ts";
import { withHint } from "./errors.ts";
import { variablesIn } from "./uri_template.ts";

const MAX_SUBSCRIPTIONS = 1000;
/** A template is matched in the host, in a time that can grow as the square of a URI's length. */
const MAX_URI = 8192;

export function serveResources(host: Host, connection: Connection): void {
  const { server } = connection;
  const list = (templates: boolean) =>
    [...host.registry.resources.values()]
      .filter(({ resource }) => UriTemplate.isTemplate(resource.uri) === templates)
      .map(({ resource: { uri, name, description, mimeType } }) => ({ uri, name, description, mimeType }));

  server.setRequestHandler("resources/list", () => ({ resources: list(false) }));
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: list(true).map(({ uri, ...rest }) => ({ uriTemplate: uri, ...rest })),
  }));
  server.setRequestHandler(
    "resources/read",
    ({ params: { uri } }, ctx) =>
      withCaller(connection, ctx, async (caller) => {
        const { resource, variables } = match(host, uri);
        const body = await host.run(caller, (call) => resource.read(variables, call))
          .catch((error) => {
            // A client knows a missing resource by the shape of this error.
            throw isToolError(error) && error.code === "not_found"
              ? new ResourceNotFoundError(uri, withHint(error))
              : error;
          });
        const content = typeof body === "string" ? { text: body } : body;
        return sizeChecked({ contents: [{ uri, mimeType: resource.mimeType, ...content }] });
      }),
  );
  if (connection.session) serveSubscriptions(host, connection);
}

/** Calls `listener` with each URI that a module says has changed. Returns the way to stop. */
export function onResourceUpdated({ events }: Host, listener: (uri: string) => unknown): () => void {
  const relay = ({ uri }: { uri: string }) => listener(uri);
  events.on(RESOURCE_UPDATED, relay);
  return () => events.off(RESOURCE_UPDATED, relay);
}

/** From 2026 the SDK keeps the subscriptions, and passes on only the updates that they ask for. */
function serveSubscriptions(host: Host, connection: Connection): void {
  const { server, era } = connection;
  const subscribed = new Set<string>();
  server.onclose = onResourceUpdated(
    host,
    (uri) => (era === "modern" || subscribed.has(uri)) && server.sendResourceUpdated({ uri }),
  );
  if (era === "modern") return;
  server.setRequestHandler("resources/subscribe", ({ params: { uri } }, ctx) =>
    withCaller(connection, ctx, () => {
      if (subscribed.size >= MAX_SUBSCRIPTIONS) {
        throw new ToolError("too_large", `A session may subscribe to ${MAX_SUBSCRIPTIONS} URIs`);
      }
      match(host, uri);
      subscribed.add(uri);
      return Promise.resolve({});
    }));
  server.setRequestHandler("resources/unsubscribe", ({ params: { uri } }) => {
    subscribed.delete(uri);
    return {};
  });
}

function match({ registry }: Host, uri: string) {
  if (uri.length > MAX_URI) throw new ToolError("too_large", `A URI may have ${MAX_URI} characters`);
  const exact = registry.resources.get(uri);
  if (exact && !UriTemplate.isTemplate(uri)) return { ...exact, variables: {} };
  for (const entry of registry.resources.values()) {
    try {
      const variables = UriTemplate.isTemplate(entry.resource.uri) && variablesIn(uri, entry.resource.uri);
      if (variables) return { ...entry, variables };
    } catch {
      throw invalid(`The URI ${quote(uri)} has a broken % escape`);
    }
  }
  throw new ResourceNotFoundError(uri);
}
