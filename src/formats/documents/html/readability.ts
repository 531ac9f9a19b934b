// Asks Readability which blocks it would keep. Its own HTML is not used, since it rewrites headings, tables and code.
import { Readability } from "@mozilla/readability";
import JSDOMParser from "@mozilla/readability/JSDOMParser.js";
import { escapeUTF8 } from "entities/escape";
import type { Block } from "./blocks.ts";
import type { HtmlPage } from "./page.ts";
import { isText, type Node } from "./tree.ts";

interface LightElement {
  localName: string;
  children: LightElement[];
}

/** It needs no more of a text or an attribute to judge it, and some of its patterns are slow on more. */
const MAX_TEXT_CHARS = 5_000, MAX_ATTRIBUTE_CHARS = 500;

export function askReadability(page: HtmlPage, blocks: Block[]): Set<Block> {
  // The DOM that Firefox gives it, which is far lighter than a whole one but needs XHTML.
  const document = new JSDOMParser().parse(markedXhtml(page, blocks));
  Object.getPrototypeOf(document.documentElement).querySelectorAll = withTags;
  try {
    const kept = new Readability(document).parse()?.content ?? "";
    return new Set([...kept.matchAll(/ data-block="(\d+)"/g)].flatMap(([, id]) => blocks[Number(id)] ?? []));
  } catch {
    // It abstains where it trips.
    return new Set();
  }
}

/** Readability selects only by lists of tags. Where a DOM cannot, it walks the tree once for each tag. */
function withTags(this: LightElement, list: string): LightElement[] {
  const tags = new Set(list.toLowerCase().split(",")), found: LightElement[] = [];
  const visit = (element: LightElement) => {
    if (tags.has(element.localName)) found.push(element);
    element.children.forEach(visit);
  };
  this.children.forEach(visit);
  return found;
}

/** The page with a numbered span around the longest text of each block. */
function markedXhtml({ title, meta, body }: HtmlPage, blocks: Block[]): string {
  const marks = new Map<Node, number>(
    blocks.map(({ nodes }, id) => [nodes.reduce((a, b) => b.text.trim().length > a.text.trim().length ? b : a), id]),
  );
  const write = (node: Node): string => {
    if (isText(node)) {
      const text = escapeUTF8(node.text.replace(/\s\s+/g, " ").slice(0, MAX_TEXT_CHARS));
      return marks.has(node) ? `<span data-block="${marks.get(node)}">${text}</span>` : text;
    }
    const tag = /^[a-z][a-z\d-]*$/.test(node.tag) ? node.tag : "span";
    const attrs = Object.entries(node.attrs).map(([name, value]) => pair(name, value!)).join("");
    return `<${tag}${attrs}>${node.children.map(write).join("")}</${tag}>`;
  };
  const metas = [...meta].map(([name, content]) =>
    `<meta${pair(name.includes(":") ? "property" : "name", name)}${pair("content", content)}/>`
  );
  const head = `<title>${escapeUTF8(title.slice(0, MAX_ATTRIBUTE_CHARS))}</title>${metas.join("")}`;
  return `<html><head>${head}</head>${write(body)}</html>`;
}

function pair(name: string, value: string): string {
  return ` ${name}="${escapeUTF8(value.slice(0, MAX_ATTRIBUTE_CHARS))}"`;
}
