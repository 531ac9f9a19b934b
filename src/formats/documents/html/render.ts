// Writes a tree as Markdown or plain text, in one pass that also gathers its headings, links and anchors.
import { checkTextLength } from "../document.ts";
import { absoluteLink, contactAfter, withoutFragment } from "../links.ts";
import { ordinal } from "../markdown/ordinal.ts";
import { writeInnerTable, writeTable } from "../markdown/table.ts";
import { codeOf, isGutter, isLanguageLabel, languageOf } from "./code.ts";
import { codeSpan, destination, fenced, joinSpans, type Span, type Style } from "../markdown/inline.ts";
import { iconLabel, marksAround, styleWithin } from "./phrasing.ts";
import { gridOf, isDataTable } from "./tables.ts";
import {
  childElements,
  collapse,
  type Element,
  isBlock,
  isHeading,
  isText,
  squeeze,
  type Text,
  textOf,
} from "./tree.ts";
import { Writer } from "../markdown/writer.ts";

export interface View {
  url: URL;
  base: URL;
  markdown: boolean;
  /** The text to leave out. */
  dropped: Set<Text>;
  /** The heading that only repeats the title: it is listed, but not written. */
  titleHeading?: Element;
}

/** A longer listing follows its table, since a field is one line. */
const MAX_FIELD_LINES = 8;

/** Adds all of a page that a file holds, where a relative link leads nowhere. */
export function writeHtml(body: Element, out: Writer): void {
  const url = new URL("file:///");
  new Renderer({ url, base: url, markdown: true, dropped: new Set() }, out).write(body);
}

export class Renderer {
  readonly links = new Set<string>();
  #spans: Span[] = [];
  #listDepth = 0;
  /** Set within a table of data: whether the field has no text, and the listings that wait for the table's end. */
  #field?: { isBare: boolean; listings: string[] };
  #linkChars = 0;
  /** Whether the last text was dropped. Pictures have no text, so they go with what comes before them. */
  #skipping: boolean;

  constructor(private view: View, public out = new Writer()) {
    this.#skipping = view.dropped.size > 0;
  }

  /** Writes an element's content, and ends its last paragraph. */
  write(element: Element, style: Style = {}): void {
    this.#children(element, style);
    this.#endParagraph();
  }

  #children({ children }: Element, style: Style): void {
    for (const [index, child] of children.entries()) {
      if (isText(child)) this.#text(child, style);
      else if (!this.view.markdown || this.#field || !isLanguageLabel(child, children, index)) {
        this.#element(child, style);
      }
    }
  }

  #text(node: Text, style: Style): void {
    const text = collapse(node.text).replace(/[\u00ad\u200b\ufeff]/g, "");
    if (text.trim() && !this.#takes(node)) return;
    const last = this.#spans.at(-1)?.style.link;
    // A style sheet keeps neighbouring links apart.
    if (last && style.link && last !== style.link) this.#put(" ", {});
    if (style.link && text.trim()) this.links.add(style.link.href);
    this.#put(text, style);
  }

  #takes(node: Text): boolean {
    this.#skipping = this.view.dropped.has(node);
    if (this.#skipping) this.out.waiting = [];
    return !this.#skipping;
  }

  #put(text: string, style: Style, verbatim?: boolean): void {
    this.#spans.push({ text, style, verbatim });
  }

  #element(element: Element, style: Style): void {
    const { tag, attrs } = element;
    if (isBlock(element)) this.#endParagraph();
    if (attrs.id) this.out.waiting.push(attrs.id);
    if (tag === "a" && attrs.name) this.out.waiting.push(attrs.name);
    if (tag === "a") style = { ...style, link: this.#link(attrs.href) };
    const icon = this.#field?.isBare && !this.#skipping && iconLabel(element);
    if (tag === "input" && attrs.type === "checkbox" && (this.#listDepth || this.#field) && !this.#skipping) {
      this.#put(attrs.checked === undefined ? "[ ] " : "[x] ", {}, true);
    } else if (tag === "img" && (!icon || (this.view.markdown && attrs.alt))) this.#image(element, style);
    else if (tag === "iframe") this.#frame(element);
    else if (icon) this.#text({ text: ` ${icon} `, parent: element }, style);
    else if (isBlock(element)) this.#block(element, style);
    else if (tag === "br") this.#put("\n", style);
    else {
      const [before, after] = marksAround(element, this.#spans.at(-1)?.text);
      if (before && !this.#skipping) this.#put(before, style);
      this.#children(element, styleWithin(element, style));
      if (after && !this.#skipping) this.#put(after, style);
      const contact = attrs.href && this.view.markdown && !this.#skipping && contactAfter(textOf(element), attrs.href);
      if (contact) this.#put(contact, style);
    }
  }

  #block(element: Element, style: Style): void {
    const { tag } = element;
    if (isHeading(element)) this.#heading(element, style);
    else if (tag === "pre") this.#listing(element);
    else if (tag === "ul" || tag === "ol") this.#list(element, style);
    else if (tag === "table" && isDataTable(element, Boolean(this.#field))) this.#table(element);
    else if (tag === "blockquote" && this.view.markdown) {
      this.out.indented("> ", "> ", () => this.write(element, style));
    } else this.write(element, style);
  }

  #endParagraph(): void {
    if (this.#spans.length) this.out.add(joinSpans(this.#spans, this.view.markdown), this.#listDepth > 0);
    this.#spans = [];
  }

  /** An element's content as a text of its own, for a heading or a field. */
  #apart(element: Element, style: Style = {}): string {
    const page = this.out, part = this.out = new Writer();
    this.write(element, style);
    this.out = page;
    for (const name of [...part.anchors.keys(), ...part.waiting]) page.waiting.push(name);
    for (const heading of part.headings) page.headings.push({ ...heading, start: page.text.length });
    return part.text;
  }

  /** A link within the page is left out: it costs tokens, and leads to nothing new. */
  #link(href?: string): Style["link"] {
    const link = href?.startsWith("#") ? undefined : absoluteLink(href, this.view.base);
    if (!link || withoutFragment(link) === withoutFragment(this.view.url.href)) return undefined;
    checkTextLength(this.#linkChars += link.length);
    return { href: link };
  }

  #image({ attrs }: Element, style: Style): void {
    if (this.#skipping) return;
    const alt = squeeze(attrs.alt ?? "").replace(/[[\]]/g, "");
    if (style.link) this.links.add(style.link.href);
    if (!alt || !this.view.markdown) return;
    const source = style.link ? undefined : this.#link(attrs["data-src"] ?? attrs.src);
    this.#put(source ? `![${alt}](${destination(source.href)})` : ` ${alt} `, style, true);
  }

  #frame({ attrs }: Element): void {
    const link = this.#skipping ? undefined : this.#link(attrs.src || undefined);
    if (!link) return;
    this.links.add(link.href);
    if (this.view.markdown) this.#put(` Framed: ${squeeze(attrs.title ?? "") || "page"} `, { link });
  }

  #heading(element: Element, style: Style): void {
    const text = squeeze(this.#apart(element, style)), level = Number(element.tag[1]);
    const label = squeeze(textOf(element).replaceAll("\u200b", ""));
    if (!text) return void (this.out.waiting = label ? [] : this.out.waiting);
    const written = this.view.markdown ? `${"#".repeat(level)} ${text}` : text;
    this.out.heading(level, label, element === this.view.titleHeading ? "" : written);
  }

  #listing(pre: Element): void {
    const visit = (element: Element): void => {
      if (element.attrs.id) this.out.waiting.push(element.attrs.id);
      for (const child of element.children) isText(child) ? child.text.trim() && this.#takes(child) : visit(child);
    };
    visit(pre);
    const code = this.#skipping ? "" : codeOf(pre);
    if (!code || isGutter(pre, code)) return;
    const { markdown } = this.view, listing = markdown ? fenced(code, languageOf(pre)) : code;
    if (!this.#field) return this.out.add(listing);
    const lines = code.split("\n", MAX_FIELD_LINES + 1);
    if (lines.length > (markdown ? MAX_FIELD_LINES : 1)) {
      this.out.add(`(listing ${this.#field.listings.push(listing)})`);
    } else this.out.add(markdown ? lines.filter(Boolean).map(codeSpan).join("\n") : code);
  }

  #list(list: Element, style: Style): void {
    const step = list.attrs.reversed === undefined ? 1 : -1;
    const first = step > 0 ? 1 : childElements(list).filter(({ tag }) => tag === "li").length;
    let number = integerOr(first, list.attrs.start);
    if (!this.#listDepth++) this.out.endList();
    for (const child of list.children) {
      if (isText(child)) this.#text(child, style);
      else if (child.tag !== "li") this.#element(child, style);
      else {
        this.#endParagraph();
        number = integerOr(number, child.attrs.value);
        const marker = list.tag === "ol" ? `${ordinal(list.attrs.type, number)}. ` : this.view.markdown ? "- " : "";
        number += step;
        this.out.indented(marker, " ".repeat(marker.length), () => this.#element(child, style));
      }
    }
    this.#endParagraph();
    this.#listDepth--;
  }

  #table(table: Element): void {
    for (const caption of childElements(table)) if (caption.tag === "caption") this.write(caption);
    const outer = this.#field, listings = outer?.listings ?? [];
    const grid = gridOf(table, (field) => {
      for (const { attrs } of [field.parent!, field]) if (attrs.id) this.out.waiting.push(attrs.id);
      // A footnote's mark is no value.
      const isBare = field.children.every((child) => !textOf(child).trim() || (!isText(child) && child.tag === "sup"));
      this.#field = { isBare, listings };
      return this.#apart(field) || (this.#skipping ? "" : iconLabel(field));
    });
    this.#field = outer;
    if (outer) return this.out.add(writeInnerTable(grid));
    if (!grid.length) this.out.waiting = [];
    this.out.add(writeTable(grid, this.view.markdown));
    listings.forEach((listing, at) => this.out.add(`Listing ${at + 1}:\n${listing}`));
  }
}

function integerOr(fallback: number, attribute = ""): number {
  const value = Number.parseInt(attribute);
  return Number.isNaN(value) ? fallback : value;
}
