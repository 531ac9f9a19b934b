import type { Context, ModuleContext } from "./context.ts";
import type { Needs, Policy } from "./policy.ts";

/** A service whose functions run in killable processes, with only what it needs. */
export interface Cell<Service = unknown> {
  name: string;
  needs: Needs;
  /** Each function that takes the `Context` first can be called. `close`, if there is one, runs at exit. */
  load(ctx: ModuleContext): Promise<Service>;
  /** How long a stopped function has to obey `ctx.signal` before it is killed. If it does, its own outcome stands. */
  graceMs?: number;
  /** Whether a call is so certain under this policy that a process should start with the server. */
  startsEarly?(policy: Policy): boolean;
  /** For a user's module: the URLs of the files that it imports. It has one process, which stays. */
  plugins?: string[];
  /** For a module of a user's own server, which cannot leave the host. */
  inHost?: boolean;
}

export interface CellOptions {
  /** Replaces the call's signal and deadline: for cleaning up after a stopped call, or for work that outlives it. */
  signal?: AbortSignal;
  /** Runs in a process of its own, which ends with the function. */
  alone?: boolean;
}

export function defineCell<Service>(cell: Cell<Service>): Cell<Service> {
  return cell;
}

type AnyFunction = (...args: never[]) => unknown;

/** `T` without what JSON would lose. */
type Plain<T> = T extends bigint | symbol | Date | ArrayBufferView | AnyFunction ? never
  : T extends string ? T
  : T extends object ? { [Key in keyof T]: Plain<T[Key]> }
  : T;

/** An argument is plain data, or a callback: that runs in the host, so the cell must await it. */
type Argument<T> = T extends (...args: never[]) => Promise<unknown> ? T : Plain<T>;

type RemoteFunction<Local> = Local extends (ctx: Context, ...args: infer Args) => infer Result
  ? [Args, Awaited<Result>] extends [{ [At in keyof Args]: Argument<Args[At]> }, Plain<Awaited<Result>>]
    ? (...args: Args) => Promise<Awaited<Result>>
  : "Its arguments and result must be plain JSON"
  : "Its first parameter must be the Context";

/** A service as a tool sees it. */
export type Remote<Service> = { readonly [Name in keyof Service]: RemoteFunction<Service[Name]> };

/** A service as the sandbox sees it. */
export type Functions = Record<string, (ctx: Context, ...args: unknown[]) => unknown> & { close?(): unknown };

export function remote<Service>(invoke: (name: string, args: unknown[]) => Promise<unknown>): Remote<Service> {
  // Without a `then`, it may be returned from an async function.
  const get = (_: object, name: string) => name === "then" ? undefined : (...args: unknown[]) => invoke(name, args);
  return new Proxy({}, { get }) as Remote<Service>;
}
