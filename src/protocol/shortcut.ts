// Loading the SDK and the modules is most of start-up, and the SDK's checks are half of a quick call. So on stdio the
// commonest messages, in their plainest form, are answered here. Any other goes to the SDK, which then loads.
import type { State } from "../core/call.ts";
import type { Caller } from "../core/channel.ts";
import type { Host } from "../core/host.ts";
import { isRecord } from "../core/json.ts";
import type { ToolListing } from "../core/registry.ts";
import { CAPABILITIES, EARLIER_REVISIONS } from "./offer.ts";
import { ProgressSender } from "./progress.ts";

/** What is known of a server before its modules have loaded. */
export interface Greeting {
  serverInfo: { name: string; version: string };
  instructions: string;
  tools: ToolListing[];
}

/** What only the SDK can do for a call. */
export interface SdkPart {
  ask(signal: AbortSignal): NonNullable<Caller["ask"]>;
  /** Resolves once the client's roots are known, where they count. */
  rooted(): Promise<void> | undefined;
}

export interface ShortcutParts {
  greeting: Greeting;
  session: State;
  send(message: object): void;
  /** A tool that is named can have its cell start while the host loads. */
  host(forTool?: string): Promise<Host>;
  sdk(): Promise<SdkPart>;
}

type Params = Record<string, unknown>;
type Id = string | number;

/** A client asks for the tools at once, and loading would delay that answer. */
const LOAD_AFTER_MS = 50;

export class Shortcut {
  /** The `initialize` that was answered here, which the SDK must hear too. */
  opening?: Params;
  #isFirst = true;
  #running = new Map<unknown, AbortController>();

  constructor(private parts: ShortcutParts) {}

  /** The work that deals with the message, if it is one for here. */
  take(message: unknown): (() => void) | undefined {
    const isFirst = this.#isFirst;
    this.#isFirst = false;
    if (!isRecord(message)) return;
    const { jsonrpc, id, method, params = {}, ...rest } = message;
    if (jsonrpc !== "2.0" || !isRecord(params) || !isEmpty(rest) || !(this.opening || isFirst)) return;
    if (id === undefined) return this.opening && this.#takeNotice(method, params);
    if (!isId(id)) return;
    if (isFirst) return method === "initialize" && isPlainOpening(params) ? () => this.#open(id, params) : undefined;
    if (method === "tools/list" && isEmpty(params)) return () => this.#list(id);
    if (method === "tools/call" && this.#isPlainCall(params) && !this.#running.has(id)) {
      return () => this.#call(id, params);
    }
  }

  close(): void {
    for (const call of this.#running.values()) call.abort();
  }

  #takeNotice(method: unknown, { requestId }: Params): (() => void) | undefined {
    if (method === "notifications/initialized") return () => {};
    const call = method === "notifications/cancelled" ? this.#running.get(requestId) : undefined;
    return call && (() => call.abort());
  }

  #open(id: Id, params: Params): void {
    const { serverInfo, instructions } = this.parts.greeting;
    this.opening = params;
    const result = { protocolVersion: params.protocolVersion, capabilities: CAPABILITIES, serverInfo };
    this.#reply(id, instructions ? { ...result, instructions } : result);
    Deno.unrefTimer(setTimeout(this.parts.host, LOAD_AFTER_MS));
  }

  #list(id: Id): void {
    this.#reply(id, { tools: this.parts.greeting.tools });
    setTimeout(this.parts.host);
  }

  async #call(id: Id, { name, arguments: args, _meta }: Params): Promise<void> {
    const { session, send, sdk } = this.parts;
    const abort = new AbortController(), { signal } = abort;
    this.#running.set(id, abort);
    const token = (_meta as Params | undefined)?.progressToken;
    const progress = new ProgressSender(token, (report) => send({ jsonrpc: "2.0", ...report }));
    const host = await this.parts.host(name as string);
    if (host.useRoots && (this.opening!.capabilities as Params).roots) await (await sdk()).rooted();
    const result = await host.callTool(host.findTool(name as string), args, {
      signal,
      session,
      progress: progress.report,
      ask: async (question, request) => (await sdk()).ask(signal)(question, request),
    });
    await progress.gap();
    this.#running.delete(id);
    if (!signal.aborted) this.#reply(id, result);
  }

  #reply(id: Id, result: object): void {
    this.parts.send({ jsonrpc: "2.0", id, result });
  }

  #isPlainCall({ name, arguments: args = {}, _meta = {}, ...rest }: Params): boolean {
    return isEmpty(rest) && isRecord(args) && this.parts.greeting.tools.some((tool) => tool.name === name) &&
      isRecord(_meta) && isId(_meta.progressToken ?? 0) && _meta.progressToken !== null &&
      !Object.keys(_meta).some((key) => key.startsWith("io.modelcontextprotocol/"));
  }
}

function isPlainOpening({ protocolVersion, capabilities, clientInfo, ...rest }: Params): boolean {
  return isEmpty(rest) && EARLIER_REVISIONS.includes(protocolVersion as string) &&
    isRecord(capabilities) && Object.values(capabilities).every(isRecord) &&
    isRecord(clientInfo) && typeof clientInfo.name === "string" && typeof clientInfo.version === "string";
}

function isId(value: unknown): value is Id {
  return typeof value === "string" || Number.isSafeInteger(value);
}

function isEmpty(value: object): boolean {
  return Object.keys(value).length === 0;
}
