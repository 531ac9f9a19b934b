// TypeScript lets a class stand for an interface that it never names, and then their methods must keep one name.
import { isSymbolId } from "./facts.ts";
import type { FileMention, Records } from "./index/records.ts";

export type Kinship = Pick<FileMention, "declares" | "targets" | "guessed" | "meaning">;

const METHODS_OF = `
  WITH RECURSIVE types(id) AS (SELECT ? UNION SELECT target FROM edges, types WHERE source = id AND relationship = 'extends')
  SELECT name FROM types CROSS JOIN edges ON source = types.id CROSS JOIN nodes ON nodes.id = target
  WHERE relationship = 'has_method' AND name <> 'constructor'`;

/** Pairs each declared method of a class with that of every interface all of whose method names the class has. */
export function lookalikes(records: Records, mentions: FileMention[]): (Kinship & { slight: boolean })[] {
  const methods = [...new Set(mentions.flatMap(({ declares }) => declares ?? []))].filter(isSymbolId).flatMap((
    method,
  ) =>
    records.all<{ id: string; type: string }>(
      "SELECT id, type FROM edges CROSS JOIN nodes ON id = source WHERE target = ? AND relationship = 'has_method'",
      method,
    ).map(({ id, type }) => ({ method, type, names: new Set(records.column(METHODS_OF, id)) }))
  );
  const interfaces = methods.filter(({ type }) => type === "interface");
  return methods.filter(({ type }) => type === "class").flatMap(({ method, names }) =>
    interfaces.filter((wanted) => wanted.names.isSubsetOf(names))
      // One shared name says too little about two types.
      .map((wanted) => ({ declares: method, targets: [wanted.method], slight: wanted.names.size < 2 }))
  );
}
