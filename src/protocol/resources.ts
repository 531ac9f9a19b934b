import { ResourceNotFoundError, UriTemplate } from "@modelcontextprotocol/server";
import { ToolError } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { quote } from "../core/json.ts";
import { type Connection, withCaller } from "./caller.ts";
import { rethrow, toProtocolError } from "./errors.ts";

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
  server.setRequestHandler("resources/read", ({ params: { uri } }, ctx) => {
    const { owner, resource, variables } = match(host, uri);
    return withCaller(connection, ctx, async (caller) => {
      const body = await host.perform(owner, { kind: "resource", name: resource.uri }, variables, caller);
      return { contents: [{ uri, mimeType: resource.mimeType, ...body as object }] };
    }).catch(rethrow);
  });
}

function match({ registry }: Host, uri: string) {
  const exact = registry.resources.get(uri);
  if (exact && !UriTemplate.isTemplate(uri)) return { ...exact, variables: {} };
  for (const entry of registry.resources.values()) {
    const found = UriTemplate.isTemplate(entry.resource.uri) && new UriTemplate(entry.resource.uri).match(uri);
    if (!found) continue;
    try {
      const decoded = Object.entries(found).map(([name, value]) => [name, decodeURIComponent(String(value))]);
      return { ...entry, variables: Object.fromEntries(decoded) };
    } catch {
      throw toProtocolError(new ToolError("invalid_input", `The URI ${quote(uri)} has a broken % escape`));
    }
  }
  throw new ResourceNotFoundError(uri);
}
