/** The codes that built-in tools use. A plug-in may add its own. */
export type ErrorCode =
  | "invalid_input"
  | "not_found"
  | "permission_denied"
  | "too_large"
  | "timeout"
  | "busy"
  | "unsupported"
  | "upstream_error"
  | "internal_error"
  | (string & Record<never, never>);

/** A failure as the caller reads it. */
export interface Failure {
  code: ErrorCode;
  message: string;
  hint?: string;
}

/** A failure meant for the caller: the message names the cause, and the hint the next step. */
export class ToolError extends Error {
  override name = "ToolError";
  readonly hint?: string;

  constructor(readonly code: ErrorCode, message: string, options: { hint?: string } = {}) {
    super(message);
    this.hint = options.hint;
  }
}

/** The commonest failure. */
export function invalid(message: string, hint?: string): ToolError {
  return new ToolError("invalid_input", message, { hint });
}

/** A cell outgrew its grant. */
export class OutOfMemory extends ToolError {
  constructor() {
    super("too_large", "The call was stopped at its limit of memory", { hint: "Ask for less at a time" });
  }
}

/** A cell's process could not start, or ended in the middle of a call. `printed` says that Deno has shown why. */
export class CellFailed extends ToolError {
  constructor(readonly reason: string, readonly printed = false) {
    super("internal_error", `The module failed: ${reason}`);
  }
}

/** A mistake in options or modules, which the operator must mend before anything is served. */
export class StartupError extends Error {
  override name = "StartupError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** By name, since a plug-in may bring its own copy of the class. */
export function isToolError(error: unknown): error is ToolError {
  return error instanceof Error && error.name === "ToolError";
}

const BARRED_PLACE =
  "Deno opens no network share, mapped drive, \\\\wsl$ path, /dev (with /dev/shm), /proc or /sys for " +
  "sandboxed code. Copy the files to a local folder and grant that, or run Holdall where they are local";

export function toFailure(error: unknown): Failure {
  if (isToolError(error)) return { code: error.code, message: error.message, hint: error.hint };
  const message = messageOf(error);
  if (error instanceof Deno.errors.NotCapable) {
    const flag = /--allow-\w+/.exec(message)?.[0] ?? "the permission's flag";
    const isBarred = flag === "--allow-all";
    return {
      code: "permission_denied",
      message: `Deno refused: ${message.replace(/, (run again|specify the required).*/s, "")}`,
      hint: isBarred
        ? BARRED_PLACE
        : `The module must declare this in its needs. Under "deno run" with scoped flags, add ${flag} for it too`,
    };
  }
  if (error instanceof Deno.errors.PermissionDenied) return { code: "permission_denied", message };
  return { code: "internal_error", message };
}

/** A crash or a limit may end a cell. Any other failure came from a live one, which has cleaned up. */
export function mayHaveKilled(error: unknown): boolean {
  return ["internal_error", "too_large"].includes(toFailure(error).code);
}

export function fromFailure({ code, message, hint }: Failure): ToolError {
  return new ToolError(code, message, { hint });
}

/** A stack without its message, which may quote an argument. */
export function framesOf(error: unknown): string[] {
  return (error instanceof Error && error.stack?.match(/(?<=^\s+at ).*/gm)) || [];
}
