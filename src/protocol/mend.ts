import { isRecord } from "../core/json.ts";

const HAND_TYPED = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "unnamed", version: "0" } };

/**
 * Mends, in place, what the SDK would refuse though its meaning is plain: the null that Go and Python write for a field
 * that is left out, and an `initialize` that was typed by hand.
 */
export function mend(message: unknown): void {
  if (!isRecord(message)) return;
  if (message.params === null) delete message.params;
  if (isRecord(message.params)) {
    for (const name of ["arguments", "cursor", "_meta"]) if (message.params[name] === null) delete message.params[name];
  }
  if (message.method === "initialize") message.params = { ...HAND_TYPED, ...message.params as object };
}
