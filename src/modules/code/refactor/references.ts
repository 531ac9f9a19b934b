import { type Cut, page, type Paging } from "../../../core/paging.ts";
import { withFreshIndex } from "../api.ts";
import { symbolId } from "../facts.ts";
import { type FileMention, inFileOrder } from "../index/records.ts";
import type { Run, ScannerContext } from "../index/run.ts";
import { languageNameOf } from "../languages/mod.ts";
import { otherSymbols, type Related, relatedTo } from "../related.ts";
import { type CodeSymbol, findSymbol } from "../symbols.ts";

export interface Place {
  file: string;
  line: number;
  column: number;
}

export type Confidence = "exact" | "by_name";

/** What an answer could not settle. */
export interface Doubts {
  unresolved: number;
  /** The first few of those, as `file:line:column`. */
  unresolvedAt?: string[];
  notes?: string[];
}

export interface References extends Cut, Doubts {
  symbol: string;
  definition: Place & { nodeId: string };
  references: (Place & { nodeId: string; relationship: string; confidence: Confidence })[];
  count: number;
  total: number;
  /** The first few methods whose uses are included because they override or implement the same one. */
  family?: string[];
}

const FEW = 10;

export function placeOf({ file, token: [line, column] }: Pick<FileMention, "file" | "token">): Place {
  return { file, line, column };
}

export function findReferences(ctx: ScannerContext, args: { symbol: string } & Paging): Promise<References> {
  return withFreshIndex(ctx, async (run) => {
    const symbol = findSymbol(run, args.symbol), related = await relatedTo(run, symbol);
    const uses = related.mentions.filter(({ relationship }) => relationship !== "overrides").sort(inFileOrder);
    const { items, ...cut } = page(uses, args), family = otherSymbols(related, symbol.id);
    return {
      symbol: symbol.id,
      definition: { ...placeOf({ file: symbol.file, token: symbol.site.tokens[0] }), nodeId: symbol.id },
      references: items.map((mention) => ({
        ...placeOf(mention),
        nodeId: symbolId(mention.file, mention.owner),
        relationship: mention.relationship,
        confidence: mention.guessed ? "by_name" : "exact",
      })),
      count: items.length,
      total: uses.length,
      ...cut,
      family: family.length ? family.slice(0, FEW) : undefined,
      ...doubtsOf(run, symbol, related),
    };
  });
}

export function doubtsOf({ records }: Run, { file }: CodeSymbol, { unresolved }: Related): Doubts {
  const faulty = records.column("SELECT id FROM code_files WHERE problem IS NOT NULL ORDER BY id")
    .filter((other) => languageNameOf(other) === languageNameOf(file));
  const some = `${faulty.slice(0, 3).join(", ")}${faulty.length > 3 ? ` and ${faulty.length - 3} more` : ""}`;
  const places = unresolved.slice(0, FEW).map((mention) => Object.values(placeOf(mention)).join(":"));
  return {
    unresolved: unresolved.length,
    unresolvedAt: places.length ? places : undefined,
    notes: faulty.length
      ? [`Uses may be missing from files that were skipped or have syntax errors: ${some}`]
      : undefined,
  };
}
