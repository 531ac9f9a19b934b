// Runs in the host, before every tool: one that reads the graph must see the files as they are now.
import { messageOf } from "../../core/errors.ts";
import type { Module } from "../../core/module.ts";
import { unwatch, watch } from "./tools/watch.ts";
import { inTurn, takingTurns } from "./turns.ts";

const DURING_SCAN = "A scan is running, so scanned code may be missing or out of date here. Ask again when it ends";

/** The type checker adds no edge of these kinds. */
const UNTYPED = new Set(["defines", "exports", "imports", "dynamic_imports", "has_method", "has_effect"]);

const createKnown = () => ({ scanned: false });

export const refreshFirst: Module["beforeCall"] = async ({ tool, args, uses, notes }, host) => {
  const refreshesItself = tool.host === takingTurns || tool.name === watch.name || tool.name === unwatch.name;
  if (!uses.includes("patterns") || refreshesItself || !host.policy.roots.length) return;
  const known = host.process.keep(createKnown), types = needsTypes(tool.name, args);
  const isFresh = await inTurn(host, async () => {
    // The memory cell can say this, which saves starting the code cell. Only a yes lasts: another process may scan.
    known.scanned ||= await host.job<boolean>("patterns", "isScanned");
    return !known.scanned || await host.job("scanner", "refresh", { types });
  }, { impatient: true, types }).catch((error) => {
    // What was saved must stay within reach whatever befalls the scanner.
    if (host.signal.aborted) throw error;
    return notes.push(`Scanned code may be out of date here, since it could not be read again: ${messageOf(error)}`);
  });
  if (!isFresh) notes.push(DURING_SCAN);
};

/** Whether a call may read an edge that only the type checker finds, and so must wait for it. */
function needsTypes(tool: string, args: { relationship?: string; near?: unknown; nodeId?: string }): boolean {
  if (/^(beacon_|patterns_add_|graph_snapshots$)/.test(tool)) return false;
  if (!/^(query_find$|patterns_)/.test(tool)) return true;
  if (args.relationship !== undefined) return !UNTYPED.has(args.relationship);
  const listsNodes = tool === "query_find" || tool === "patterns_query";
  return !listsNodes || args.near !== undefined || args.nodeId !== undefined;
}
