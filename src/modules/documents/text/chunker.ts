import { isSpace, PARAGRAPH, skipSpace } from "./breaks.ts";
import { bestBreak, lastBreak, overlapStart, PROSE, ROWS, type Window } from "./cuts.ts";
import { boundaryAfter, boundaryBefore } from "./graphemes.ts";
import { type Range, type Section, sectionsOf } from "../../../formats/documents/markdown/scan.ts";
import type { Measure } from "./measure.ts";

export interface Span extends Range {
  headings?: string[];
}

export interface ChunkOptions {
  size: number;
  /** Less than `size`. */
  overlap: number;
  measure: Measure;
  markdown?: boolean;
}

interface Block extends Range {
  fits: boolean;
}

/** Chunks in order, without the whitespace around them. Each starts and ends later than the one before. */
export function* chunkSpans(text: string, options: ChunkOptions): Generator<Span> {
  const sections = options.markdown ? sectionsOf(text) : [{ start: 0, bodyStart: 0, end: text.length, blocks: [] }];
  for (const section of sections) yield* new SectionChunker(text, section, options).spans();
}

class SectionChunker {
  #end: number;
  #lastBlock?: Block;

  constructor(private text: string, private section: Section, private options: ChunkOptions) {
    this.#end = this.#trimEnd(section.start, section.end);
  }

  *spans(): Generator<Span> {
    const { headings } = this.section;
    let last: Range | undefined;
    for (let fresh = this.#trimStart(this.section.start); fresh < this.#end; fresh = this.#trimStart(last.end)) {
      last = (last && this.#overlapping(last, fresh)) ?? { start: fresh, end: this.#findEnd(fresh, fresh)! };
      yield headings ? { ...last, headings } : last;
    }
  }

  /** The chunk that repeats the end of `last` and goes on past `fresh`, the first text that no chunk has yet. */
  #overlapping(last: Range, fresh: number): Range | undefined {
    const { overlap, measure } = this.options;
    if (!overlap) return undefined;
    for (let from = Math.max(last.start + 1, measure.behind(this.text, last.start, last.end, overlap));;) {
      const found = from < last.end ? overlapStart(this.text, last.start, from, last.end) : last.end;
      const block = this.#blockBefore(found);
      const start = this.#trimStart(block?.fits ? Math.max(found, block.end) : found);
      if (start >= last.end) return undefined;
      if (measure.fits(this.text, start, last.end, overlap)) {
        const end = this.#findEnd(start, fresh);
        return end ? { start, end } : undefined;
      }
      from = Math.max(from, found) + 1;
    }
  }

  /** With overlap, there is no answer where the overlap would force a cut through something that fits without it. */
  #findEnd(start: number, fresh: number): number | undefined {
    const { measure, size } = this.options;
    const firstEnd = boundaryAfter(this.text, fresh, fresh + 1);
    for (let limit = measure.ahead(this.text, start, this.#end, size); limit >= firstEnd;) {
      const end = limit === this.#end ? limit : this.#cut({ start, floor: fresh, limit });
      if (!end || this.#fits(start, end)) return end;
      limit = end - 1;
    }
    return start === fresh ? firstEnd : undefined;
  }

  #cut(window: Window): number | undefined {
    const { text } = this;
    const { start, floor: fresh, limit } = window;
    const block = this.#blockBefore(limit);
    const within = block && limit < block.end;
    if (within && block.fits) {
      if (block.start > fresh) return this.#trimEnd(fresh, block.start);
      if (start < fresh) return undefined;
      if (this.#fits(start, block.end)) return block.end;
    }

    // Cut neither through a block that fits, nor right after a heading.
    const passed = within ? this.#blockBefore(block.start) : block;
    const body = skipSpace(text, this.section.bodyStart, limit);
    const floor = Math.max(fresh, passed ? passed.end - 1 : 0, body < limit ? body : 0);
    const found = this.#earlyParagraph({ start, floor, limit }) ??
      bestBreak(text, { start, floor, limit }, within ? ROWS : PROSE) ??
      (floor > fresh ? bestBreak(text, window, ROWS) : undefined);
    if (found) return found;
    if (start < fresh && this.#endsAtBreak(fresh)) return undefined;
    return this.#trimEnd(fresh, boundaryBefore(text, fresh, limit));
  }

  /** The last paragraph end, however early, if cutting there keeps the next paragraph whole. */
  #earlyParagraph(window: Window): number | undefined {
    const found = lastBreak(this.text, window, PARAGRAPH);
    if (!found || found - window.start >= (window.limit - window.start) / 2) return found;
    const start = this.#trimStart(found);
    const limit = this.options.measure.ahead(this.text, start, this.#end, this.options.size);
    const floor = Math.max(start, window.limit);
    return limit === this.#end || lastBreak(this.text, { start, floor, limit }, PARAGRAPH) ? found : undefined;
  }

  #endsAtBreak(start: number): boolean {
    const limit = this.options.measure.ahead(this.text, start, this.#end, this.options.size);
    return isSpace(this.text, start - 1) &&
      (limit === this.#end || bestBreak(this.text, { start, floor: start, limit }, PROSE) !== undefined);
  }

  /** The last block that starts before `at`. Only the blocks that a cut comes near are ever measured. */
  #blockBefore(at: number): Block | undefined {
    const { blocks } = this.section;
    let [low, high] = [0, blocks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#trimStart(blocks[middle].start) < at) low = middle + 1;
      else high = middle;
    }
    if (!low) return undefined;
    const start = this.#trimStart(blocks[low - 1].start);
    if (this.#lastBlock?.start === start) return this.#lastBlock;
    const end = this.#trimEnd(start, blocks[low - 1].end);
    return this.#lastBlock = { start, end, fits: this.#fits(start, end) };
  }

  #fits(start: number, end: number): boolean {
    return this.options.measure.fits(this.text, start, end, this.options.size);
  }

  // A space can be part of a grapheme, as under an accent, and then it stays.
  #trimStart(start: number): number {
    return boundaryBefore(this.text, start, skipSpace(this.text, start, this.section.end));
  }

  #trimEnd(start: number, end: number): number {
    while (end > start && isSpace(this.text, end - 1)) end--;
    return boundaryAfter(this.text, start, end);
  }
}
