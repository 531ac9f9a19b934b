import { type Cut, page, type Paging } from "../../../core/paging.ts";
import { withFreshIndex } from "../api.ts";
import { isField, symbolId } from "../facts.ts";
import { type FileMention, inFileOrder } from "../index/records.ts";
import type { Run, ScannerContext } from "../index/run.ts";
import { otherSymbols, type Related, relatedTo } from "../related.ts";
import { type CodeSymbol, findSymbol } from "../symbols.ts";
import { missedUses } from "../unread.ts";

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
  references: (Place & { nodeId: string; relationship: string; confidence: Confidence; text: string })[];
  count: number;
  total: number;
  /** The first few methods whose uses are included because they override or implement the same one. */
  family?: string[];
}

const FEW = 10;
const MAX_TEXT = 200;

export function placeOf({ file, token: [line, column] }: Pick<FileMention, "file" | "token">): Place {
  return { file, line, column };
}

export function findReferences(
  ctx: ScannerContext,
  args: { symbol: string; confidence?: Confidence } & Paging,
): Promise<References> {
  return withFreshIndex(ctx, async (run) => {
    const symbol = findSymbol(run, args.symbol), related = await relatedTo(run, symbol);
    // A key in an object literal implements a method, but sets a field.
    const all = related.mentions.flatMap((one): FileMention[] =>
      one.relationship !== "overrides"
        ? [one]
        : one.literal && isField(symbol.definition)
        ? [{ ...one, relationship: "references" }]
        : []
    ).sort((a, b) => Number(a.guessed ?? 0) - Number(b.guessed ?? 0) || inFileOrder(a, b));
    const uses = all.filter((one) => confidenceOf(one) === (args.confidence ?? confidenceOf(one)));
    const { items, ...cut } = page(uses, args), family = otherSymbols(related, symbol.id);
    const hidden = all.length > uses.length ? [`${all.length - uses.length} more are not ${args.confidence}`] : [];
    return {
      symbol: symbol.id,
      definition: { ...placeOf({ file: symbol.file, token: symbol.site.tokens[0] }), nodeId: symbol.id },
      references: items.map((mention) => ({
        ...placeOf(mention),
        nodeId: symbolId(mention.file, mention.owner),
        relationship: mention.relationship,
        confidence: confidenceOf(mention),
        text: textAt(run, mention),
      })),
      count: items.length,
      total: uses.length,
      ...cut,
      family: family.length ? family.slice(0, FEW) : undefined,
      ...doubtsOf(run, symbol, related, hidden),
    };
  });
}

export function confidenceOf({ guessed }: { guessed?: boolean }): Confidence {
  return guessed ? "by_name" : "exact";
}

/** A token's line, or of a long one the part around it. */
export function textAt(run: Run, { file, token: [line, column] }: Pick<FileMention, "file" | "token">): string {
  const text = run.lines(file).slice(line, line);
  if (text.trim().length <= MAX_TEXT) return text.trim();
  const start = Math.max(column - MAX_TEXT / 2, 0), end = start + MAX_TEXT;
  return `${start ? "…" : ""}${text.slice(start, end).trim()}${end < text.length ? "…" : ""}`.toWellFormed();
}

export function doubtsOf(run: Run, symbol: CodeSymbol, { unresolved }: Related, more: string[] = []): Doubts {
  const places = unresolved.slice(0, FEW).map((mention) => Object.values(placeOf(mention)).join(":"));
  const notes = [...missedUses(run, [symbol.definition.name], [symbol.file]), ...more];
  return {
    unresolved: unresolved.length,
    unresolvedAt: places.length ? places : undefined,
    notes: notes.length ? notes : undefined,
  };
}
