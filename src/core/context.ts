import type { ToolError } from "./errors.ts";
import type { Listener } from "./events.ts";
import type { LogLevel, Paths, Policy } from "./policy.ts";
import type { Block, Content } from "./result.ts";
import type { Input, JsonSchema } from "./schema.ts";
import type { PromptMessages, Resource, Tool } from "./module.ts";

/** The event behind `ctx.resourceUpdated`. */
export const RESOURCE_UPDATED = "resource:updated";

export interface SampleRequest {
  messages: PromptMessages;
  maxTokens?: number;
  systemPrompt?: string;
  temperature?: number;
  /** Names the question, for a 2026 client. Without it, an answer is tied to the messages. */
  key?: string;
}

export interface SampleResult {
  role: string;
  content: Block;
  model: string;
}

export interface ElicitRequest {
  message: string;
  /** A flat object of strings, numbers, booleans and choices. */
  schema: JsonSchema;
  /** Names the question, for a 2026 client that answers by name. Without it, an answer is tied to the message. */
  key?: string;
}

export interface ElicitResult {
  action: "accept" | "decline" | "cancel";
  content?: Record<string, unknown>;
}

/** What a module has at any time. What its own and its dependencies' `init` returned is here under their names. */
export interface ModuleContext {
  policy: Policy;
  paths: Paths;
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

type RegisterResource = (
  uri: string,
  name: string,
  description: string,
  mimeType: string,
  read: NonNullable<Resource["read"]>,
) => void;

export interface InitContext extends ModuleContext {
  registerTool(name: string, description: string, input: Input, run: NonNullable<Tool["run"]>): void;
  registerResource: RegisterResource;
  registerResourceTemplate: RegisterResource;
  /** For a registered handler that takes no `ctx` of its own: these four reach the call that is running. */
  readonly signal: AbortSignal;
  progress: Context["progress"];
  elicit: Context["elicit"];
  /** Resolves to the reply's text, as in tiny-mcp-server. */
  sample(request: SampleRequest): Promise<string>;
}

/** What a handler has during one call. */
export interface Context extends ModuleContext {
  /** Aborts on the deadline or a cancel. A handler in a cell that ignores it is killed. */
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

/** Holds one value for each function that makes it, so that modules need no globals. */
export class Keeper {
  #kept = new Map<() => unknown, unknown>();

  keep<T>(create: () => T): T {
    if (!this.#kept.has(create)) this.#kept.set(create, create());
    return this.#kept.get(create) as T;
  }
}

export interface JobOptions {
  /** Replaces the call's signal and deadline: for cleaning up after a stopped call, or for work that outlives it. */
  signal?: AbortSignal;
  /** Runs in a cell of its own, outside the pool: for a watcher. */
  alone?: boolean;
}

/** What a `host` handler has: the state that must outlive a cell, and the way into cells. */
export interface HostContext extends Context {
  /** State of this client's session. REST and 2026 HTTP calls have none. */
  session?: Keeper;
  /** State of the whole process. */
  process: Keeper;
  server: { name: string; version: string; modules: string[] };
  /** Whether anything from the user's files, code or memory has been returned yet. */
  disclosed(): boolean;
  /** Runs one of a loaded module's `jobs` where that module runs. */
  job<T>(module: string, name: string, input?: unknown, options?: JobOptions): Promise<T>;
}
