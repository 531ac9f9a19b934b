import type { Server, ServerContext } from "@modelcontextprotocol/server";
import type { Caller } from "../core/call.ts";
import type { Keeper } from "../core/context.ts";
import type { Loose } from "../core/module.ts";
import { toProtocolError } from "./errors.ts";
import { askDirectly, Round } from "./questions.ts";

export interface Connection {
  server: Server;
  era: "legacy" | "modern";
  session?: Keeper;
}

const ignore = () => {};

/** Runs a handler for one request, with a line back to its client. What it throws becomes the protocol's error. */
export async function withCaller(
  { server, era, session }: Connection,
  { mcpReq }: ServerContext,
  handler: (caller: Caller) => Promise<unknown>,
): Promise<Loose> {
  const progressToken = mcpReq._meta?.progressToken;
  let lastProgress = -Infinity;
  try {
    const round = era === "modern" ? new Round(mcpReq) : undefined;
    const outcome = handler({
      signal: mcpReq.signal,
      session,
      ask: (question, request) => round?.ask(question, request) ?? askDirectly(server, mcpReq, question, request),
      log: (level, data) => void mcpReq.log(level === "warn" ? "warning" : level, data).catch(ignore),
      progress(progress) {
        // The protocol has progress only rise, while a call may have several phases that each count from zero.
        if (progressToken === undefined || !(progress.progress > lastProgress)) return;
        lastProgress = progress.progress;
        mcpReq.notify({ method: "notifications/progress", params: { progressToken, ...progress } }).catch(ignore);
      },
    });
    return await (round?.finish(outcome) ?? outcome);
  } catch (error) {
    throw toProtocolError(error);
  }
}
