import type { output, ZodType } from "zod";
import type { Context, HostContext, InitContext } from "./context.ts";
import type { Policy } from "./policy.ts";
import type { Block } from "./result.ts";
import type { Input } from "./schema.ts";

/** What a module asks for. It gets no more than the operator granted. */
export interface Needs {
  /** The roots, the fixed database and the writable paths. */
  read?: boolean;
  /** The writable paths. */
  write?: boolean;
  net?: boolean;
  /** This root's store folder. */
  state?: boolean;
  /** The folder that holds loaded data files. */
  cache?: "read" | "write";
  env?: string[];
  /** How large its cell may grow before the call is stopped as `too_large`. The default is 650. */
  memoryMb?: number;
}

// deno-lint-ignore no-explicit-any
export type Loose = any;

/**
 * Runs in the host, around the handler in the cell, which `next` calls. It holds what must outlive a cell, and is not
 * killed: it must be quick, and leave files and the network to cells. Plug-ins have none.
 */
export type HostHandler<Args> = (args: Args, host: HostContext, next: (args?: Loose) => Promise<Loose>) => unknown;

export interface Tool<Args = Loose, Ctx = Loose> {
  name: string;
  description: string;
  /** The annotations follow from this. Left out, the tool is taken to be able to destroy. */
  effect?: "read" | "write" | "destroy";
  input?: Input;
  run?(args: Args, ctx: Ctx): unknown;
  host?: HostHandler<Args>;
  /** Whether the tool exists under this policy. */
  when?(policy: Policy): boolean;
  /** Lets a tool of a module that reads files or memory say that a call shows nothing of them. */
  discloses?(args: Record<string, unknown>): boolean;
}

type Completers = Record<string, (typed: string, ctx: Context) => string[] | Promise<string[]>>;

export interface Resource {
  /** A URI, or a template with `{variables}`. */
  uri: string;
  name: string;
  description?: string;
  mimeType?: string;
  read?(variables: Record<string, string>, ctx: Loose): string | Uint8Array | Promise<string | Uint8Array>;
  host?: HostHandler<Record<string, string>>;
  complete?: Completers;
}

export type PromptMessages = string | { role: "user" | "assistant"; content: string | Block }[];

export interface Prompt {
  name: string;
  description?: string;
  arguments?: { name: string; description?: string; required?: boolean }[];
  get(args: Record<string, string>, ctx: Loose): PromptMessages | Promise<PromptMessages>;
  complete?: Completers;
}

export interface Module {
  name: string;
  depends?: string[];
  needs?: Needs;
  /**
   * A built-in module runs in a cell if it has needs or names one here. Modules that name the same cell share its
   * pool, and the sum of their grants.
   */
  cell?: string;
  /** Holds only jobs for other modules, and is shown to nobody. */
  internal?: boolean;
  /** Names a job to run as a stdio server starts, where the policy makes a call to this module certain. */
  warmUp?(policy: Policy): string | undefined;
  /** A sentence or two for the server's instructions. */
  instructions?(policy: Policy): string;
  tools?: Tool[];
  resources?: Resource[];
  prompts?: Prompt[];
  /** Unlisted work that `host` handlers start with `host.job`. Input and result cross as JSON. */
  jobs?: Record<string, (input: Loose, ctx: Loose) => unknown>;
  /**
   * Runs in the host before any module's tool. `args` are validated, `uses` names that module and all that it depends
   * on, and what is pushed to `notes` joins the result's.
   */
  beforeCall?(call: { tool: Tool; args: Loose; uses: string[]; notes: string[] }, host: HostContext): unknown;
  /** Runs once in each process that uses the module. The result is `ctx.<name>` here and in dependants. */
  init?(ctx: InitContext & Record<string, Loose>): unknown;
  close?(): unknown;
}

type ArgsOf<Schema> = Schema extends ZodType ? output<Schema> : Loose;

/** Types a tool's arguments from its zod schema. Annotate `ctx` to use a dependency: `Context & { recall: Recall }`. */
export function defineTool<Schema extends Input, Ctx extends Context = Context>(
  tool: Tool<ArgsOf<Schema>, Ctx> & { input?: Schema },
): Tool {
  return tool;
}

export function defineModule(module: Module): Module {
  return module;
}

/** Keeps a heavy import out of start-up: `const engine = lazy(() => import("./engine.ts"))`. */
export function lazy<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => loaded ??= load();
}
