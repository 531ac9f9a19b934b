// Applies a sample of renames to a real package, all at once, so that one run of its compiler or tests judges them all.
import type { Server } from "../../lib/bare_client.ts";
import { applyEdits, type Edit } from "./edits.ts";

const PATIENCE_MS = 300_000;

export interface Sampled {
  /** The ids of the symbols that were renamed. */
  applied: string[];
  /** How many replies had guesses, conflicts or unresolved uses, and so did not claim to be whole. */
  doubted: number;
}

/** Each new name is the old one with `Zq` after it, so a compiler's message says which rename failed. */
export async function applySample(server: Server, folder: string, size: number, seed: number): Promise<Sampled> {
  await server.value("scanner_scan", {}, PATIENCE_MS);
  const nodes: { id: string; name: string }[] = [];
  for (const type of ["function", "class", "interface", "type", "variable"]) {
    nodes.push(...(await server.value("query_find", { type, limit: 10_000 }, PATIENCE_MS)).results);
  }
  // One symbol of each name, since two may be of one family.
  const names = [...Map.groupBy(nodes.filter(({ id }) => !/test/i.test(id)), ({ name }) => name).values()];
  const step = Math.ceil(names.length / size), edits: Edit[] = [], sampled: Sampled = { applied: [], doubted: 0 };
  for (const same of names.filter((_, index) => index % step === seed % step)) {
    const { id, name } = same[seed % same.length];
    const result = await server.call(
      "refactor_rename_impact",
      { symbol: id, newName: `${name}Zq`, limit: 10_000 },
      PATIENCE_MS,
    );
    const reply = result.structuredContent;
    if (result.isError || reply.guesses.length || reply.conflicts.length || reply.unresolved || reply.notes) {
      sampled.doubted++;
    } else {
      sampled.applied.push(id);
      edits.push(...reply.edits);
    }
  }
  for (const [path, text] of applyEdits(folder, merged(edits))) Deno.writeTextFileSync(path, text);
  return sampled;
}

const merged = (
  edits: Edit[],
) => [...new Map(edits.map((one) => [`${one.file}:${one.line}:${one.column}`, one])).values()];
