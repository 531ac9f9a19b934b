import { invalid, type ToolError } from "../../../core/errors.ts";

const ISO_HINT = "Write it as 2025-03-07 or 2025-03-07T09:00:00+08:00";

export function outOfRange(): ToolError {
  return invalid("The date would fall outside the years 1 to 9999", "Use a smaller amount, or another date");
}

/** Why a text is no date. The reader adds the text itself to the message. */
export class Unreadable extends Error {
  constructor(reason: string, readonly hint = ISO_HINT) {
    super(reason);
  }
}
