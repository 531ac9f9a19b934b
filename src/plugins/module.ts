// A user's module, as docs/modules.md describes it. No compiler need have seen it, so its values are untyped.
import type { output, ZodType } from "zod";
import type { SampleRequest } from "../core/channel.ts";
import type { Context, ModuleContext } from "../core/context.ts";
import type { Needs, Policy } from "../core/policy.ts";
import type { PromptMessages } from "../core/result.ts";
import type { Input } from "../core/schema.ts";

// deno-lint-ignore no-explicit-any
export type Loose = any;

export interface Tool<Args = Loose, Ctx = Loose> {
  name: string;
  description: string;
  /** The annotations follow from this. Left out, the tool is taken to be able to destroy. */
  effect?: "read" | "write" | "destroy";
  input?: Input;
  run(args: Args, ctx: Ctx): unknown;
  /** Whether the tool exists under this policy. */
  when?(policy: Policy): boolean;
}

export type Completers = Record<string, (typed: string, ctx: Context) => string[] | Promise<string[]>>;

export interface Resource {
  /** A URI, or a template with `{variables}`. */
  uri: string;
  name: string;
  description?: string;
  mimeType?: string;
  read(variables: Record<string, string>, ctx: Loose): string | Uint8Array | Promise<string | Uint8Array>;
  complete?: Completers;
}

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
  /** A sentence or two for the server's instructions. */
  instructions?(policy: Policy): string;
  tools?: Tool[];
  resources?: Resource[];
  prompts?: Prompt[];
  /** Runs once in each process that uses the module. The result is `ctx.<name>` here and in dependants. */
  init?(ctx: InitContext & Record<string, Loose>): unknown;
  close?(): unknown;
}

type RegisterResource = (
  uri: string,
  name: string,
  description: string,
  mimeType: string,
  read: Resource["read"],
) => void;

export interface InitContext extends ModuleContext {
  registerTool(name: string, description: string, input: Input, run: Tool["run"]): void;
  registerResource: RegisterResource;
  registerResourceTemplate: RegisterResource;
  /** For a registered handler that takes no `ctx` of its own: these four reach the call that is running. */
  readonly signal: AbortSignal;
  progress: Context["progress"];
  elicit: Context["elicit"];
  /** Resolves to the reply's text, as in tiny-mcp-server. */
  sample(request: SampleRequest): Promise<string>;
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
