// What the SDK leaves undone in keeping to a client's revision.
import {
  DEFAULT_NEGOTIATED_PROTOCOL_VERSION,
  PROTOCOL_VERSION_META_KEY,
  type Server,
  type ServerContext,
  UnsupportedProtocolVersionError,
} from "@modelcontextprotocol/server";
import type { Block, Message } from "../core/result.ts";
import { LISTS } from "./cursors.ts";

const AUDIO_SINCE = "2025-03-26";
const LINKS_SINCE = "2025-06-18";
const METHODS = [...LISTS, "server/discover", "tools/call", "resources/read", "prompts/get", "completion/complete"];

/** From 2026 each request names its revision, but on stdio the SDK checks only the first. */
export function refuseOtherRevisions(server: Server): void {
  for (const method of METHODS) {
    server.use(method, (request, ctx, next) => {
      const served = server.getNegotiatedProtocolVersion()!;
      const requested = (ctx.mcpReq.envelope as Record<string, string>)[PROTOCOL_VERSION_META_KEY];
      if (requested === served) return next(request, ctx);
      throw new UnsupportedProtocolVersionError({ supported: [served], requested });
    });
  }
}

/** A request that had no `initialize` goes by its HTTP header. On stdio its revision is unknown. */
export function revisionOf(server: Server, { http }: ServerContext): string | undefined {
  return server.getNegotiatedProtocolVersion() ??
    (http?.req && (http.req.headers.get("mcp-protocol-version") ?? DEFAULT_NEGOTIATED_PROTOCOL_VERSION));
}

/** Puts text in place of each block that the revision lacks, for which a client would refuse the whole message. */
export function inRevision(revision: string | undefined, value: { content?: Block[]; messages?: Message[] }): object {
  if (!revision || revision >= LINKS_SINCE) return value;
  const fit = (block: Block): Block => {
    if (block.type === "resource_link") return { type: "text", text: JSON.stringify(block) };
    if (block.type !== "audio" || revision >= AUDIO_SINCE) return block;
    return { type: "text", text: `[${block.mimeType} was left out: this client's revision of MCP has no audio]` };
  };
  if (value.content) return { ...value, content: value.content.map(fit) };
  if (!value.messages) return value;
  return { ...value, messages: value.messages.map(({ role, content }) => ({ role, content: fit(content) })) };
}
