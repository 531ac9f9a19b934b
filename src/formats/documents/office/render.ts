// Writes the converter's tree of a document as Markdown.
import type { Block, Inline, List, Note, Table } from "@firecrawl/anydoc-wasm";
import { checkTextLength } from "../document.ts";
import { absoluteLink, contactAfter } from "../links.ts";
import { fenced, joinSpans, lowered, raised, type Span, type Style } from "../markdown/inline.ts";
import { ordinal } from "../markdown/ordinal.ts";
import { writeInnerTable, writeTable } from "../markdown/table.ts";
import { Writer } from "../markdown/writer.ts";
import { writePage } from "./html.ts";
import { COMMENT, END, type Extras, INSERT, LOWERED, RAISED, SLIDE } from "./marks.ts";

/** Between two runs that are both raised, or both lowered. */
const SAME_SHIFT = new RegExp(`${END}([${RAISED}${LOWERED}])(?<=\\1[^${RAISED}-${END}]*..)`, "g");
const RAISED_TEXT = new RegExp(`${RAISED}([^${END}]*)${END}(?=(\\d)?)`, "g");
const LOWERED_TEXT = new RegExp(`(?<=(\\d)?)${LOWERED}([^${END}]*)${END}(?=(\\d)?)`, "g");
const COMMENTS = new RegExp(`${COMMENT}([^${END}]*)${END}`, "g");
const NUMBERED_MARK = new RegExp(`^([${SLIDE}${INSERT}])(\\d+)${END}$`);
const MARKS = new RegExp(`[${RAISED}-${END}]`, "g");
const NUMERALS = { decimal: "1", lowerAlpha: "a", upperAlpha: "A", lowerRoman: "i", upperRoman: "I" };

export class Renderer {
  /** The slides whose start was met. */
  readonly shown = new Set<number>();
  #page: Writer;
  #comments: string[] = [];
  #depth = 0;

  constructor(private out: Writer, private notes: Note[], private extras: Extras) {
    this.#page = out;
  }

  write(blocks: Block[]): void {
    for (const block of blocks) {
      this.#block(block);
      // A comment follows the paragraph, list or table that it is on.
      if (!this.#depth) { for (const comment of this.#comments.splice(0)) this.out.add(`Comment: ${comment}`); }
    }
  }

  writeNotes(): void {
    this.notes.forEach(({ blocks }, at) => this.out.indented(`[^${at + 1}]: `, "    ", () => this.write(blocks)));
  }

  /** Slides that are missing on the way there get an empty page. */
  turnTo(slide: number): void {
    while (this.out.pages.length < slide) this.out.startPage();
  }

  #block({ kind, content = [], level = 1, list, table, blocks = [], text = "", lang }: Block): void {
    const [, mark, digits] = NUMBERED_MARK.exec(content[0]?.text ?? "") ?? [], number = Number(digits);
    const { slides, inserts } = this.extras;
    if (mark === INSERT) writePage(inserts?.[number - 1] ?? "", false, this.out);
    else if (mark) {
      this.turnTo(number);
      this.shown.add(number);
      if (slides?.[number - 1]?.hidden) this.out.add("(This slide is hidden in the show.)");
    } else if (kind === "heading") {
      const spans = this.#spans(content, {}).map((span) => ({ ...span, style: { ...span.style, bold: false } }));
      const written = this.#text(spans).replaceAll("\n", " ");
      const title = joinSpans(spans, false).replace(COMMENTS, "").replace(MARKS, "").replaceAll("\n", " ");
      if (written) this.out.heading(level, title, `${"#".repeat(level)} ${written}`);
    } else if (kind === "paragraph") this.out.add(this.#text(this.#spans(content, {})), this.#depth > 0);
    else if (list) this.#list(list);
    else if (table) this.#table(table);
    else if (kind === "codeBlock") this.out.add(fenced(text.replace(MARKS, "").trimEnd(), lang));
    else if (kind === "math") this.out.add(`$$${tidyTex(text)}$$`);
    // In a deck, only the speaker's notes come as a quotation.
    else if (kind === "blockQuote") this.out.indented(slides ? "> Notes: " : "> ", "> ", () => this.write(blocks));
  }

  #list({ marker, start, items }: List): void {
    if (!this.#depth++) this.out.endList();
    items.forEach(({ blocks, markerLabel }, at) => {
      const label = `${markerLabel ?? (marker === "bullet" ? "-" : `${ordinal(NUMERALS[marker], start + at)}.`)} `;
      // An item that only holds a deeper list shows no label.
      const indent = " ".repeat(label.length);
      this.out.indented(blocks[0]?.list ? indent : label, indent, () => this.write(blocks));
    });
    this.#depth--;
  }

  /** A merged field is repeated, so that each row stands alone, unless it has its row to itself. */
  #table({ grid, kind }: Table): void {
    if (kind === "layout" || grid.flat().length === 1) {
      return this.write(grid.flat().flatMap(({ cell }) => cell?.blocks ?? []));
    }
    const page = this.out, isInner = page !== this.#page;
    this.#depth++;
    const own = grid.map((row) =>
      row.map(({ cell }) => {
        this.out = new Writer();
        this.write(cell?.blocks ?? []);
        return this.out.text;
      })
    );
    this.#depth--;
    this.out = page;
    let chars = 0;
    const rows = grid.map((row, y) =>
      row.map(({ originRow = y, originCol }, x) => {
        const text = x && row[0].cell?.colSpan === row.length ? "" : own[originRow][originCol ?? x];
        checkTextLength(chars += text.length + 3);
        return text;
      })
    );
    this.out.add((isInner ? writeInnerTable : writeTable)(rows.filter((row) => row.some(Boolean))));
  }

  #spans(content: Inline[], outer: Style): Span[] {
    return content.flatMap(({ kind, text = "", style, content = [], target, alt, noteId, checked }): Span[] => {
      const verbatim = (text: string) => [{ text, style: {}, verbatim: true }];
      if (kind === "link") {
        const href = absoluteLink(target?.value), spans = this.#spans(content, href ? { link: { href } } : outer);
        const contact = contactAfter(spans.map(({ text }) => text).join(""), target?.value);
        return contact ? [...spans, { text: contact, style: outer }] : spans;
      }
      if (kind === "noteRef") return verbatim(`[^${this.notes.findIndex(({ id }) => id === noteId) + 1}]`);
      if (kind === "image") {
        return alt?.trim() ? [{ text: ` [Picture: ${alt.replace(/\s+/g, " ")}] `, style: outer }] : [];
      }
      if (kind === "math") return verbatim(`$${tidyTex(text)}$`);
      if (kind === "checkbox") return verbatim(checked ? "[x] " : "[ ] ");
      const { bold, italic, strike: struck, code } = style ?? {};
      return [{ text: kind === "lineBreak" ? "\n" : text, style: { ...outer, bold, italic, struck, code } }];
    });
  }

  #text(spans: Span[]): string {
    for (const span of spans) {
      span.text = span.text.replace(COMMENTS, (_, comment) => (this.#comments.push(comment), ""));
    }
    return joinSpans(spans, true).replace(SAME_SHIFT, "")
      .replace(LOWERED_TEXT, (_, before, text: string, after) => lowered(text, before, after))
      .replace(RAISED_TEXT, (_, text: string, digit) => raised(text.trim()) + (digit || text.endsWith(" ") ? " " : ""))
      .replace(MARKS, "");
  }
}

/** Word sets each operator upright, which TeX does unasked. */
function tidyTex(formula: string): string {
  return formula.replace(/(?<![_^])\\mathrm\{([^\p{L}{}\\]+)\}/gu, "$1");
}
