import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";

export const LISTS = ["tools/list", "resources/list", "resources/templates/list", "prompts/list"];

/** Every list comes whole, so no cursor is ours. An empty one passes, since it can only mean the start. */
export function refuseCursors(server: Server): void {
  for (const method of LISTS) {
    server.use(method, (request, ctx, next) => {
      if (!request.params?.cursor) return next(request, ctx);
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, "Unknown cursor. The list comes whole: ask without one");
    });
  }
}
