import { quote } from "../../../core/json.ts";
import { didYouMean } from "../../../core/near.ts";
import type { Db } from "../../../store/db.ts";

/** For an empty result: tells a misspelt filter from one that nothing meets. */
export function whyNone(
  db: Db,
  { type, relationship }: { type?: string; relationship?: string },
): { notes?: string[] } {
  const notes = db.get("SELECT 1 FROM nodes LIMIT 1")
    ? [...unknown(db, "node", "type", type), ...unknown(db, "edge", "relationship", relationship)]
    : ["The graph is empty: nothing has been scanned or added yet"];
  return notes.length ? { notes } : {};
}

function unknown(db: Db, item: "node" | "edge", column: string, wanted: string | undefined): string[] {
  if (wanted === undefined || db.get(`SELECT 1 FROM ${item}s WHERE ${column} = ? LIMIT 1`, wanted)) return [];
  const known = db.column(`SELECT DISTINCT ${column} FROM ${item}s`);
  const some = known.length ? `Some that exist: ${known.slice(0, 12).join(", ")}` : "";
  return [`No ${item} has the ${column} ${quote(wanted)}. ${didYouMean(wanted, known, some)}`.trim()];
}
