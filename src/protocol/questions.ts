// What a handler asks of its client: a model's reply, the user's answer, or the client's roots.
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  isSpecType,
  MissingRequiredClientCapabilityError,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { CAPABILITY_FOR, type Question, unsupported } from "../core/channel.ts";
import { messageOf, toFailure, ToolError } from "../core/errors.ts";
import { isRecord } from "../core/json.ts";
import { failureOf, type ToolResult } from "../core/result.ts";

type Request = ServerContext["mcpReq"];
/** As a handler gave it, not yet checked. */
type Asked = { key?: string; message?: unknown; schema?: unknown };

/** The call's own deadline ends the wait, so the SDK's must not. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/** Before 2026 a question goes straight to the client. */
export async function askDirectly(
  server: Server,
  mcpReq: Pick<Request, "signal" | "send">,
  question: Question,
  request: Asked,
): Promise<unknown> {
  if (!offers(server.getClientCapabilities(), question)) return undefined;
  const wire = toWire(question, request);
  try {
    return await mcpReq.send(wire as { method: "roots/list" }, { signal: mcpReq.signal, timeout: NO_TIMEOUT_MS });
  } catch (error) {
    throw new ToolError("upstream_error", `The client's ${CAPABILITY_FOR[question]} failed: ${messageOf(error)}`);
  }
}

/**
 * From 2026 a request ends with its questions, and the client sends it again with the answers, so the handler runs from
 * the top. Earlier answers travel in `requestState`, which lets any replica take the next round.
 */
export class Round {
  #answers: Record<string, unknown>;
  #open: Record<string, unknown> = {};
  #asking: Promise<unknown>[] = [];
  /** How often each request has been made, since each time gets an answer of its own. */
  #times = new Map<string, number>();
  #lacking = new Set<Question>();

  constructor(private mcpReq: Request) {
    this.#answers = { ...earlierAnswers(mcpReq.requestState()), ...mcpReq.inputResponses };
  }

  ask(question: Question, request: Asked): Promise<unknown> {
    const asking = this.#ask(question, request);
    this.#asking.push(asking);
    return asking;
  }

  /** The handler's outcome, unless it has open questions or failed for want of a capability. */
  async finish(outcome: Promise<object>): Promise<object> {
    const failure = await outcome.then((result) => failureOf(result as ToolResult), toFailure);
    if (this.#asking.length) await Promise.allSettled(this.#asking);
    if (Object.keys(this.#open).length) {
      return { resultType: "input_required", inputRequests: this.#open, requestState: JSON.stringify(this.#answers) };
    }
    const lacking = [...this.#lacking].find((question) => unsupported(question).message === failure?.message);
    if (!lacking) return outcome;
    const requiredCapabilities = { [CAPABILITY_FOR[lacking]]: lacking === "elicit" ? { form: {} } : {} };
    throw new MissingRequiredClientCapabilityError({ requiredCapabilities }, failure!.message);
  }

  async #ask(question: Question, request: Asked): Promise<unknown> {
    if (
      !offers(
        (this.mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY],
        question,
      )
    ) {
      this.#lacking.add(question);
      return undefined;
    }
    const wire = toWire(question, request);
    const key = request.key ?? await this.#keyFor(question, JSON.stringify(wire));
    if (isAnswer(question, this.#answers[key])) return this.#answers[key];
    this.#open[key] = wire;
    throw new ToolError("input_required", "The call goes on when the client has answered");
  }

  /** An answer counts only for the very question shown, since concurrent work may ask in a new order each round. */
  async #keyFor(question: Question, text: string): Promise<string> {
    const time = (this.#times.get(text) ?? 0) + 1;
    this.#times.set(text, time);
    return `${question}-${await digest(text)}-${time}`;
  }
}

function offers(capabilities: ClientCapabilities | undefined, question: Question): boolean {
  const offered: Record<string, unknown> | undefined = capabilities?.[CAPABILITY_FOR[question]];
  // A client that names only `url` shows no forms.
  return Boolean(offered && (question !== "elicit" || offered.form || !offered.url));
}

/** A question that the protocol cannot carry is its author's mistake, which would otherwise be laid on the client. */
function toWire(question: Question, { key: _, ...request }: Asked): { method: string; params: unknown } {
  switch (question) {
    case "elicit": {
      const params = { message: request.message, requestedSchema: request.schema };
      if (isSpecType.ElicitRequestFormParams(params)) return { method: "elicitation/create", params };
      throw new TypeError("ctx.elicit takes a message, and an object schema of strings, numbers, booleans and choices");
    }
    case "sample":
      if (isSpecType.CreateMessageRequestParams(request)) return { method: "sampling/createMessage", params: request };
      throw new TypeError("ctx.sample takes messages of text, images or audio, a whole maxTokens, and MCP's options");
    case "roots":
      return { method: "roots/list", params: {} };
  }
}

function isAnswer(question: Question, value: unknown): boolean {
  const { ElicitResult, CreateMessageResult, ListRootsResult } = isSpecType;
  return { elicit: ElicitResult, sample: CreateMessageResult, roots: ListRootsResult }[question](value);
}

/** The state holds only the client's own answers, which it could as well give anew, so it needs no signature. */
function earlierAnswers(state: unknown): Record<string, unknown> {
  try {
    const answers = typeof state === "string" ? JSON.parse(state) : {};
    if (isRecord(answers)) return answers;
  } catch {
    // Reported below.
  }
  throw new ToolError("invalid_input", "The requestState is not the one that the server sent");
}

async function digest(text: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)), 0, 16).toHex();
}
