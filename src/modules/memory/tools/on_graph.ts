import type { Call } from "../../../core/call.ts";
import type { Remote } from "../../../core/cell.ts";
import { freshGraph } from "../../code/fresh_graph.ts";
import { memory } from "../cells.ts";
import type * as service from "../service.ts";

/** Does `work` once the graph has caught up with the files. `typed` also waits for the edges that need types. */
export async function onGraph(
  call: Call,
  { typed }: { typed: boolean },
  work: (graph: Remote<typeof service>) => Promise<object>,
): Promise<object> {
  const notes = await freshGraph(call, { typed });
  const result: { notes?: string[] } = await work(call.in(memory));
  return notes.length ? { ...result, notes: [...result.notes ?? [], ...notes] } : result;
}
