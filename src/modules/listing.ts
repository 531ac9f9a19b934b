// The built-in tools as clients see them, written down by the build, so that listing them loads no module.
import type { Policy } from "../core/policy.ts";
import type { ToolListing } from "../core/registry.ts";

export const LISTING_FILE = "tools.json";

export interface Listed {
  module: string;
  /** The module's first cell, where most of its tools work. */
  cell?: string;
  /** The shapes of policy under which the tool exists. */
  shapes: number[];
  tool: ToolListing;
}

/** All that a built-in tool's `when` may depend on, as a number from 0 to 7. */
export function shapeOf({ db, writable, databases }: Policy): number {
  return (db ? 1 : 0) + (writable.length ? 2 : 0) + (databases.some(({ writable }) => writable) ? 4 : 0);
}
