import type { output, ZodType } from "zod";
import type { Call } from "./call.ts";
import type { Cell } from "./cell.ts";
import type { ModuleContext } from "./context.ts";
import type { Policy } from "./policy.ts";
import type { Message } from "./result.ts";
import type { Input } from "./schema.ts";

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  /** The annotations follow from this. */
  effect: "read" | "write" | "destroy";
  input?: Input;
  /** Runs in the host, which cannot be stopped. So it only routes, and leaves the work to `call.in(cell)`. */
  run(args: Args, call: Call): unknown;
  /** Whether the tool exists under this policy. For a built-in one, see `shapeOf`. */
  when?(policy: Policy): boolean;
  /** The result's lists, which the call path cuts together to fit the reply's budget. */
  paged?: string[];
  /** One value or item comes whole, though it pass the budget. Any paging is the tool's own, by `call.budget`. */
  whole?: boolean;
  /** A user's validators are code, so their arguments are checked in the cell. */
  checksInCell?: boolean;
}

interface Completable {
  complete?(argument: { name: string; value: string }, call: Call): Promise<string[]>;
}

export interface Resource extends Completable {
  /** A URI, or a template with `{variables}`. */
  uri: string;
  name: string;
  description?: string;
  mimeType?: string;
  read(variables: Record<string, string>, call: Call): Promise<string | { blob: string }>;
}

export interface Prompt extends Completable {
  name: string;
  description?: string;
  arguments?: { name: string; description?: string; required?: boolean }[];
  get(args: Record<string, string>, call: Call): Promise<Message[]>;
}

/** What `--modules` names. */
export interface Module {
  name: string;
  /** Where its tools work. A user's module that depends on this one is granted the needs of the first. */
  cells?: Cell[];
  tools?: Tool[];
  resources?: Resource[];
  prompts?: Prompt[];
  /** Runs in the background as a server starts, to tidy up. Nobody sees its outcome. */
  atStart?(call: Call): unknown;
  /** What a user's module that depends on this one sees as `ctx.<name>`. It and `close` run in that module's cell. */
  api?(ctx: ModuleContext): unknown;
  close?(): unknown;
  /** The modules whose APIs and needs come with its own. */
  depends?: string[];
}

/** Types a tool's arguments from its zod schema. */
export function defineTool<Schema extends ZodType>(tool: Tool<output<Schema>> & { input?: Schema }): Tool {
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
