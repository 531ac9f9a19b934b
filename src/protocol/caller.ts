import { isSpecType, type Server, type ServerContext } from "@modelcontextprotocol/server";
import type { State } from "../core/call.ts";
import type { Caller } from "../core/channel.ts";
import type { Client } from "../core/host.ts";
import { toProtocolError } from "./errors.ts";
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
const NUDGE = 0.001;
/** The 1.x client drops progress that it reads together with the result, so the result keeps this far behind. */
const AFTER_PROGRESS_MS = 20;

/** Runs a handler for one request, with a way back to its client. What it throws becomes the protocol's error. */
export async function withCaller<Result>(
  { server, era, session, roots }: Connection,
  ctx: ServerContext,
  handler: (caller: Client) => Promise<object>,
): Promise<Result> {
  const { mcpReq } = ctx;
  const revision = revisionOf(server, ctx);
  let reportedAt = -Infinity;
  try {
    const round = era === "modern" ? new Round(mcpReq) : undefined;
    const caller: Client = {
      signal: mcpReq.signal,
      session,
      ask: (question, request) =>
        round?.ask(question, request) ?? askDirectly(server, mcpReq, question, inRevision(revision, request)),
      log: (level, data) => sendLog(mcpReq, level, data),
      progress: progressSender(mcpReq, () => reportedAt = performance.now()),
    };
    const rooted = round ? roots?.askWithin(caller, mcpReq.inputResponses) : roots?.pending;
    const outcome = rooted ? rooted.then(() => handler(caller)) : handler(caller);
    return inRevision(revision, await (round?.finish(outcome) ?? outcome)) as Result;
  } catch (error) {
    throw toProtocolError(error);
  } finally {
    const gapMs = reportedAt + AFTER_PROGRESS_MS - performance.now();
    if (gapMs > 0 && era === "legacy") await new Promise((resolve) => setTimeout(resolve, gapMs));
  }
}

function sendLog(mcpReq: ServerContext["mcpReq"], given: unknown, data: unknown): void {
  const level = given === "warn" ? "warning" : given;
  // A plug-in has no types to stop `ctx.log("text")`, and a client refuses an unknown level.
  if (isSpecType.LoggingLevel(level)) mcpReq.log(level, data ?? null).catch(ignore);
  else mcpReq.log("info", data === undefined ? given : [given, data]).catch(ignore);
}

/** The protocol has progress only rise, while a call may have several phases that each count from zero. */
function progressSender(mcpReq: ServerContext["mcpReq"], onSent: () => void): Caller["progress"] {
  const progressToken = mcpReq._meta?.progressToken;
  let last = -Infinity;
  return (report) => {
    if (progressToken === undefined || !Number.isFinite(report.progress)) return;
    const rises = report.progress > last;
    // A message may be part of a streamed text, so it goes out all the same.
    if (!rises && !report.message) return;
    last = rises ? report.progress : last + NUDGE;
    // A client drops a report that has a field of the wrong type.
    const total = rises && Number.isFinite(report.total) ? report.total : undefined;
    const params = { progressToken, progress: last, total, message: report.message?.toString() };
    mcpReq.notify({ method: "notifications/progress", params }).catch(ignore);
    onSent();
  };
}
