// Runs in the host. A tool that reads the graph must see the files as they are now.
import type { Call } from "../../core/call.ts";
import { messageOf } from "../../core/errors.ts";
import { memory } from "../memory/cells.ts";
import { code } from "./cells.ts";
import { notAwaited } from "./long_work.ts";
import { createTurns, inTurn } from "./turns.ts";

const DURING_SCAN = "A scan is running, so scanned code may be missing or out of date here. Ask again when it ends";
/** With none of these on, the operator has not asked for source files to be read. */
const CODE_MODULES = ["scanner", "refactor", "prompt", "code"];
/** The type checker adds no edge of these kinds. */
const UNTYPED = ["defines", "exports", "imports", "dynamic_imports", "has_method", "has_effect"];

/** Whether edges of this kind, or of any, may be ones that only the type checker finds. */
export function needsTypes(relationship?: string): boolean {
  return !UNTYPED.includes(relationship!);
}

/** Takes in what changed in the scanned folders. Where it cannot, it gives the notes that the reply must carry. */
export async function freshGraph(call: Call, { typed }: { typed: boolean }): Promise<string[]> {
  if (!call.policy.roots.length || !call.server.modules.some((name) => CODE_MODULES.includes(name))) return [];
  const known = call.process.keep(createTurns);
  try {
    const isFresh = await inTurn(call, async (announce) => {
      // The memory cell can say this, which saves starting the code cell. Only a yes lasts: another process may scan.
      known.scanned ||= await call.in(memory).isScanned();
      return !known.scanned || await call.in(code).refresh({ typed }, announce);
    }, { tooLong: notAwaited(typed) });
    return isFresh ? [] : [DURING_SCAN];
  } catch (error) {
    // What was saved must stay within reach whatever befalls the scanner.
    if (call.signal.aborted) throw error;
    return [`Scanned code may be out of date here, since it could not be read again: ${messageOf(error)}`];
  }
}
