import { isSpecType, type Server, type ServerContext } from "@modelcontextprotocol/server";
import type { State } from "../core/call.ts";
import type { Client } from "../core/host.ts";
import { toProtocolError } from "./errors.ts";
import { ProgressSender } from "./progress.ts";
import { askDirectly, Round } from "./questions.ts";
import { inRevision, revisionOf } from "./revisions.ts";
import type { RootWatch } from "./roots.ts";

export interface Connection {
  server: Server;
  era: "legacy" | "modern";
  session?: State;
  roots?: RootWatch;
}

const ignore = () => {};

/** Runs a handler for one request, with a way back to its client. What it throws becomes the protocol's error. */
export async function withCaller<Result>(
  { server, era, session, roots }: Connection,
  ctx: ServerContext,
  handler: (caller: Client) => Promise<object>,
): Promise<Result> {
  const { mcpReq } = ctx;
  const revision = revisionOf(server, ctx);
  const progress = new ProgressSender(mcpReq._meta?.progressToken, (report) => mcpReq.notify(report).catch(ignore));
  try {
    const round = era === "modern" ? new Round(mcpReq) : undefined;
    const caller: Client = {
      signal: mcpReq.signal,
      session,
      ask: (question, request) =>
        round?.ask(question, request) ?? askDirectly(server, mcpReq, question, inRevision(revision, request)),
      log: (level, data) => sendLog(mcpReq, level, data),
      progress: progress.report,
    };
    const rooted = round ? roots?.askWithin(caller, mcpReq.inputResponses) : roots?.pending;
    const outcome = rooted ? rooted.then(() => handler(caller)) : handler(caller);
    return inRevision(revision, await (round?.finish(outcome) ?? outcome)) as Result;
  } catch (error) {
    throw toProtocolError(error);
  } finally {
    if (era === "legacy") await progress.gap();
  }
}

function sendLog(mcpReq: ServerContext["mcpReq"], given: unknown, data: unknown): void {
  const level = given === "warn" ? "warning" : given;
  // A plug-in has no types to stop `ctx.log("text")`, and a client refuses an unknown level.
  if (isSpecType.LoggingLevel(level)) mcpReq.log(level, data ?? null).catch(ignore);
  else mcpReq.log("info", data === undefined ? given : [given, data]).catch(ignore);
}
