import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { withFreshIndex } from "../api.ts";
import { type Facts, isField } from "../facts.ts";
import { oneLine } from "../gatherer.ts";
import { readSource } from "../index/read_step.ts";
import type { Run, ScannerContext } from "../index/run.ts";
import { languageNameOf } from "../languages/mod.ts";
import { fullest, type Limits } from "../room.ts";
import { mapOf } from "./folder_map.ts";
import type { OutlineOptions } from "./options.ts";

export interface Outline {
  outline: string;
  truncated: boolean;
  notes?: string[];
}

interface Entry {
  /** Its lines, indented by its depth. */
  place: string;
  name: string;
  signature: string;
  /** What a reader misses least has the highest rank. */
  rank: number;
}

/** Words that most lines would repeat, and the receiver that each Python and Rust method takes. */
const PADDING = /\bdeclare |(?<=\() ?(&(mut )?)?self(, |(?=\)))|(?<=[([]) |,? (?=[)\]])/g;
/** The value of a variable or an alias is a body of sorts. */
const MAX_VALUE = 120;

export function outline(ctx: ScannerContext, options: OutlineOptions & Limits): Promise<Outline> {
  return withFreshIndex(ctx, async (run) => {
    const { id, isFolder } = run.workspace.find(options.path, "outline");
    if (isFolder) {
      const { size, draw } = mapOf(run, id);
      return await fullest(options, size, draw);
    }
    const facts = await factsOf(run, id), entries = entriesOf(facts);
    return await fullest(options, entries.length * 2, drawing(entries, facts.error ? [facts.error] : []));
  });
}

/** A file that a scan passed over, or found a fault in, is read now. */
async function factsOf({ workspace, records }: Run, file: string): Promise<Facts> {
  const sound = "SELECT id FROM code_files WHERE id = ? AND outline IS NOT NULL AND problem IS NULL";
  if (records.column(sound, file).length) return records.facts(file);
  const read = languageNameOf(file) ? await readSource(workspace, file) : "No scan reads this kind of file";
  if (typeof read !== "string") return read;
  throw new ToolError("unsupported", `Cannot outline ${quote(file)}. ${read}`, { hint: "Read its text instead" });
}

function entriesOf({ outline: { definitions }, sites }: Facts): Entry[] {
  const byKey = new Map(definitions.map((definition) => [definition.key, definition]));
  const above = (key?: string): string[] => byKey.has(key!) ? [key!, ...above(byKey.get(key!)!.parent)] : [];
  return definitions.map((definition, index) => ({ definition, ...sites[index] }))
    .sort((a, b) => a.span[0] - b.span[0]).map(({ definition, metadata: { line, endLine, signature } }) => {
      const lineage = above(definition.key), isInner = lineage.some((key) => byKey.get(key)!.local);
      // Nothing else in the outline says whose a Rust method is.
      const { name, receiver } = definition, owner = receiver?.names.at(-1)?.replace(/^impl$/, "");
      if (owner) signature = signature.replace(/(?<=\b(fn|const|type) )(?!fn |unsafe )/, `${owner}::`);
      return {
        place: `${" ".repeat(lineage.length - 1)}${line}-${endLine}`,
        name: owner ? `${owner}.${name}` : name,
        signature: oneLine(
          signature.replace(PADDING, ""),
          ["variable", "type"].includes(definition.type) ? MAX_VALUE : undefined,
        ),
        rank: isInner || isField(definition) ? 2 : definition.parent ? 1 : 0,
      };
    });
}

/** Each step adds one name, or turns one into its signature. Fields and nested functions wait for all else. */
function drawing(entries: Entry[], notes: string[]): (steps: number) => Outline {
  const ranked = entries.toSorted((a, b) => a.rank - b.rank || a.signature.length - b.signature.length);
  const main = ranked.filter(({ rank }) => rank < 2), minor = ranked.slice(main.length);
  const order = [...main, ...main, ...minor, ...minor];
  return (steps) => {
    const taken = Map.groupBy(order.slice(0, steps), (entry) => entry), truncated = steps < order.length;
    const lines = entries.filter((entry) => taken.has(entry))
      .map((entry) => `${entry.place} ${taken.get(entry)!.length > 1 ? entry.signature : entry.name}`);
    const lack = `${entries.length - taken.size} symbols are left out, and ${taken.size * 2 - steps} have only a name`;
    const all = [...notes, ...truncated ? [`${lack}: raise maxTokens`] : entries.length ? [] : ["It declares nothing"]];
    return { outline: lines.join("\n"), truncated, notes: all.length ? all : undefined };
  };
}
