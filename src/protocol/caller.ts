import { CLIENT_CAPABILITIES_META_KEY, type Server, type ServerContext } from "@modelcontextprotocol/server";
import type { Caller, Question } from "../core/call.ts";
import type { Keeper, SampleRequest } from "../core/context.ts";
import { ToolError } from "../core/errors.ts";
import type { Loose } from "../core/module.ts";
import { toMessages } from "./prompts.ts";

export interface Connection {
  server: Server;
  era: "legacy" | "modern";
  session?: Keeper;
}

/** The call's own deadline ends the wait, so the SDK's must not. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * Runs a handler for one request. Before 2026 a question goes straight to the client. From 2026 the request ends with
 * the question, and the client sends it again with the answer, so the handler runs from the top.
 */
export async function withCaller<T>(
  { server, era, session }: Connection,
  { mcpReq }: ServerContext,
  handler: (caller: Caller) => Promise<T>,
): Promise<Loose> {
  const progressToken = mcpReq._meta?.progressToken;
  const ignore = () => {};
  const inputRequests: Record<string, unknown> = {};
  let answers: Record<string, unknown> | undefined, asked = 0, lastProgress = -Infinity;

  async function ask(question: Question, request: Loose): Promise<unknown> {
    const offered: Loose = era === "modern"
      ? (mcpReq.envelope as Loose)?.[CLIENT_CAPABILITIES_META_KEY]
      : server.getClientCapabilities();
    if (!offers(offered, question)) return undefined;
    const wire = toWire(question, request);
    if (era === "legacy") return await mcpReq.send(wire as Loose, { signal: mcpReq.signal, timeout: NO_TIMEOUT_MS });
    answers ??= { ...earlierAnswers(mcpReq.requestState()), ...mcpReq.inputResponses };
    // A user's yes counts only for the very question that was shown.
    const key = `${question}-${++asked}${question === "elicit" ? await digest(request.message) : ""}`;
    if (answers[key]) return answers[key];
    inputRequests[key] = wire;
    throw new ToolError("input_required", "The call goes on when the client has answered");
  }

  const outcome = await Promise.allSettled([handler({
    signal: mcpReq.signal,
    session,
    ask,
    log: (level, data) => void mcpReq.log(level === "warn" ? "warning" : level, data).catch(ignore),
    progress(progress) {
      // The protocol has progress only rise, while a call may have several phases that each count from zero.
      if (progressToken === undefined || progress.progress <= lastProgress) return;
      lastProgress = progress.progress;
      mcpReq.notify({ method: "notifications/progress", params: { progressToken, ...progress } }).catch(ignore);
    },
  })]).then(([outcome]) => outcome);
  if (Object.keys(inputRequests).length) {
    return { resultType: "input_required", inputRequests, requestState: JSON.stringify(answers) };
  }
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

function offers(capabilities: Loose, question: Question): boolean {
  if (question === "sample") return Boolean(capabilities?.sampling);
  const elicitation = capabilities?.elicitation;
  return Boolean(elicitation && (elicitation.form || !elicitation.url));
}

function toWire(question: Question, request: Loose): { method: string; params: unknown } {
  if (question === "elicit") {
    return { method: "elicitation/create", params: { message: request.message, requestedSchema: request.schema } };
  }
  const { messages, ...rest } = request as SampleRequest;
  return { method: "sampling/createMessage", params: { ...rest, messages: toMessages(messages) } };
}

/** The state holds only the client's own earlier answers, so it needs no signature. */
function earlierAnswers(state: unknown): Record<string, unknown> {
  try {
    return typeof state === "string" ? JSON.parse(state) : {};
  } catch {
    throw new ToolError("invalid_input", "The requestState is not the one that the server sent");
  }
}

async function digest(text: string): Promise<string> {
  return "-" + new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)), 0, 16).toHex();
}
