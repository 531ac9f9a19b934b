// Makes blocks of Markdown, in the order that they are read, of what is drawn on one page.
import { fenced, joinSpans } from "../../markdown/inline.ts";
import { writeTable } from "../../markdown/table.ts";
import type { Sheet } from "../file.ts";
import { around, holds, median, type Rule, share, splitBefore, turned, type Word } from "../geometry.ts";
import { SLANTED } from "../glyphs.ts";
import { columnsOf, isRun } from "./columns.ts";
import { isTypewritten, type Line, linesOf, type Run, runOf, runsOf } from "./lines.ts";
import { goesOn, type Listing, type Paragraph, paragraphsOf } from "./paragraphs.ts";
import { takeRuledTables } from "./ruled.ts";
import { wrapOnto } from "./spans.ts";
import type { Table } from "./table.ts";
import { withTables } from "./unruled.ts";
import { RIGHT_TO_LEFT, wordsOf } from "./words.ts";

export interface Block extends Partial<Pick<Paragraph, "left" | "top" | "size" | "bold" | "lineCount" | "isItem">> {
  text: string;
  /** Of a table. */
  rows?: string[][];
  /** Whether it is a paragraph among the page's first or last, as a running head is. */
  atEdge?: boolean;
}

type Part = Paragraph | Listing | Table;

/** The text of the page's main direction comes first. Only its paragraphs have a size, and so may be headings. */
export function blocksOf(drawn: Sheet): Block[] {
  // Words that were typed over others would garble them.
  const over = drawn.typed.filter((box) =>
    !box.name && drawn.byTurns[0].some((glyph) => /[\p{L}\d]/u.test(glyph.text) && holds(box, glyph))
  );
  const stamp = stampOver(drawn.byTurns[0]);
  const sheet = {
    ...drawn,
    typed: drawn.typed.filter((box) => !over.includes(box)),
    byTurns: drawn.byTurns.with(0, drawn.byTurns[0].filter((glyph) => !stamp.has(glyph))),
  };
  const comments = [...over.map(({ text }) => text), ...sheet.comments];
  const [main, ...others] = [0, 1, 2, 3].sort((a, b) => sheet.byTurns[b].length - sheet.byTurns[a].length)
    .map((turns, rank) => ({ turns, ...wordsOf(sheet, turns, rank === 0) }))
    .map((view) => ({ ...view, runs: runsOf(view.words) }));
  const standIns = new Map(
    others.flatMap(({ runs, turns }) => runs.map((run) => [run, standIn(run, main.turns + 4 - turns)])),
  );
  const sideways = new Set(standIns.values()), parts = layOut(main.runs, main.rules, sideways);
  const turnedParts = others.flatMap(({ runs, rules }) =>
    layOut(runs.filter((run) => sideways.has(standIns.get(run)!)), rules)
  );
  const watermarks = [sheet.byTurns[SLANTED], [...stamp]]
    .map((glyphs) => glyphs.map(({ text, spaced }) => spaced ? `${text} ` : text).join(""));
  const asides = [...watermarks, ...comments.map((comment) => `Comment: ${comment.replace(/\s+/g, " ")}`)];
  return [
    ...parts.map((part) => blockOf(part, parts)),
    ...turnedParts.map((part) => ({ text: textOf(part) })),
    ...asides.map((text) => ({ text: joinSpans([{ text, style: {} }], true) })),
  ].filter(({ text }) => text);
}

/** The characters of a level watermark: far larger than the text, and lying over some of it. */
function stampOver(glyphs: Word[]): Set<Word> {
  const usual = median(glyphs.map(({ size }) => size));
  const { large = [], small = [] } = Object.groupBy(glyphs, ({ size }) => size > 3 * usual ? "large" : "small");
  const covers = (line: Word[]) =>
    line.length > 2 && line.filter((one) => small.some((other) => holds(one, other))).length > line.length / 2;
  return new Set(splitBefore(large, (glyph, [first]) => glyph.base !== first.base).filter(covers).flat());
}

/** A run of another direction as one word, in the place where the page's own reader sees it. */
function standIn(run: Run, turns: number): Run {
  const box = turned(run, turns);
  return runOf([{ ...run.words[0], ...box, base: (box.top + box.bottom) / 2, text: run.text, typed: true }]);
}

function layOut(runs: Run[], rules: Rule[], sideways = new Set<Run>()): Part[] {
  const rest = new Set(runs), tables = takeRuledTables(rest, sideways, rules), parts: Part[] = [];
  const isPageTypewritten = share(runs, isTypewritten) > 0.9;
  for (const column of columnsOf([...rest, ...tables], share(runs, ({ text }) => RIGHT_TO_LEFT.test(text)) > 0.5)) {
    const lines = linesOf(column.filter(isRun));
    const items = [...lines, ...tables.filter((table) => column.includes(table))].sort((a, b) => a.top - b.top);
    const own = betweenTables(
      betweenTables(items, withTables),
      (some) => paragraphsOf(some, around(lines), isPageTypewritten),
    );
    const last = parts.at(-1), [next] = own;
    // A paragraph may go on at the top of the next column.
    if (
      last && "spans" in last && "spans" in next && Math.abs(last.size - next.size) < 0.5 &&
      goesOn(last.spans.at(-1)!.text, next.spans[0].text)
    ) {
      wrapOnto(last.spans, next.spans);
      last.lineCount += next.lineCount;
      own.shift();
    }
    parts.push(...own);
  }
  return parts;
}

function betweenTables<T>(items: (Line | Table)[], convert: (lines: Line[]) => T[]): (T | Table)[] {
  return splitBefore(items, (item, [first]) => isRun(item) !== isRun(first))
    .flatMap<T | Table>((group) => isRun(group[0]) ? convert(group as Line[]) : group as Table[]);
}

function textOf(part: Part): string {
  return "rows" in part ? writeTable(part.rows) : "code" in part ? fenced(part.code) : joinSpans(part.spans, true);
}

function blockOf(part: Part, page: Part[]): Block {
  const block = { text: textOf(part), left: part.left, top: part.top };
  if (!("spans" in part)) return { ...block, rows: "rows" in part ? part.rows : undefined };
  const { size, bold, lineCount, isItem } = part;
  const above = page.filter(({ bottom }) => bottom < part.top), below = page.filter(({ top }) => top > part.bottom);
  return {
    ...block,
    size,
    bold,
    lineCount,
    isItem,
    atEdge: lineCount < 4 && Math.min(above.length, below.length) < 2,
  };
}
