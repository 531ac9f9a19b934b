import {
  type Channel,
  type ElicitRequest,
  type ElicitResult,
  type SampleRequest,
  type SampleResult,
  slowly,
} from "./channel.ts";
import { ToolError } from "./errors.ts";
import type { Events, Listener } from "./events.ts";
import { log } from "./log.ts";
import type { Logins, LogLevel, Paths, Policy } from "./policy.ts";
import { type Block, type Content, content, toMessages } from "./result.ts";

/** The event behind `ctx.resourceUpdated`. */
export const RESOURCE_UPDATED = "resource:updated";
const DEFAULT_MAX_TOKENS = 1000;

/** What a cell has at any time. */
export interface ModuleContext {
  policy: Policy;
  paths: Paths;
  logins?: Logins;
  ToolError: typeof ToolError;
  /** Wraps MCP's own content blocks, to return from a tool. */
  content(blocks: Block[]): Content;
  /** During a call this goes to the client, and otherwise to stderr. */
  log(level: LogLevel, data: unknown): void;
  on(event: string, listener: Listener): void;
  off(event: string, listener: Listener): void;
  /** `data` crosses cells as JSON. */
  emit(event: string, data?: unknown): void;
  /** Tells the clients that subscribed to this URI to read it again. */
  resourceUpdated(uri: string): void;
}

/** What a cell's function has during one call. */
export interface Context extends ModuleContext {
  /** Aborts on the deadline or a cancel. A function that ignores it is killed. */
  signal: AbortSignal;
  progress(progress: number, total?: number, message?: string): void;
  /** Gives `work` ten times the deadline. The usual deadline starts afresh when it ends. */
  slow<T>(work: () => T | Promise<T>): Promise<T>;
  /** Asks the client's model. Throws `unsupported` where the client cannot be asked. */
  sample(request: SampleRequest): Promise<SampleResult>;
  /** Asks the user. Throws `unsupported` where the client cannot be asked. */
  elicit(request: ElicitRequest): Promise<ElicitResult>;
  /** The folders that the client says it works in. They grant nothing. Throws `unsupported` as above. */
  clientRoots(): Promise<{ roots: { uri: string; name?: string }[] }>;
}

export function moduleContext(policy: Policy, paths: Paths, events: Events): ModuleContext {
  return {
    policy,
    paths,
    ToolError,
    content,
    log: (level, data) => log(level, { data }),
    on: (event, listener) => events.on(event, listener),
    off: (event, listener) => events.off(event, listener),
    emit: (event, data) => events.emit(event, data),
    resourceUpdated: (uri) => events.emit(RESOURCE_UPDATED, { uri: String(uri) }),
  };
}

export function callContext(base: ModuleContext, channel: Channel): Context {
  return {
    ...base,
    signal: channel.signal,
    progress: (progress, total, message) => channel.progress({ progress, total, message }),
    log: (level, data) => channel.log(level, data),
    slow: (work) => slowly(channel, work),
    sample: ({ messages, maxTokens = DEFAULT_MAX_TOKENS, ...rest }) =>
      channel.ask("sample", { ...rest, maxTokens, messages: toMessages(messages) }) as ReturnType<Context["sample"]>,
    clientRoots: () => channel.ask("roots", {}) as ReturnType<Context["clientRoots"]>,
    elicit: (request) => channel.ask("elicit", request) as ReturnType<Context["elicit"]>,
  };
}
