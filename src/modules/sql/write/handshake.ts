// A write cell commits only with the host's leave, and the host kills none that has it. So the host always knows
// whether a stopped write was committed.
import type { Context } from "../../../core/context.ts";

/** From the cell, with `{id, step}`. */
export const STEP = "sqlite-write:step";
/** From the host, with `{id}`. */
export const MAY_COMMIT = "sqlite-write:mayCommit";

export interface Step {
  id: string;
  /** "running" once its files are loaded, and "ready" when only the commit is left. */
  step: "running" | "ready";
}

export function leaveToCommit(id: string, ctx: Context): Promise<void> {
  return new Promise((resolve) => {
    const listener = (answer: { id: string }) => {
      if (answer.id !== id) return;
      ctx.off(MAY_COMMIT, listener);
      resolve();
    };
    ctx.on(MAY_COMMIT, listener);
    ctx.emit(STEP, { id, step: "ready" });
  });
}
