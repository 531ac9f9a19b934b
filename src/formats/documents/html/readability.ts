// Asks Readability which blocks it would keep. Its own HTML is not used, since it rewrites headings, tables and code.
import { Readability } from "@mozilla/readability";
import { escapeAttribute, escapeText } from "entities/escape";
import { parseHTML } from "linkedom";
import type { Block } from "./blocks.ts";
import type { HtmlPage } from "./page.ts";
import { isText, type Node } from "./tree.ts";

const VOID_TAGS = /^(area|br|col|embed|hr|img|input|param|track|wbr)$/;
/** It needs no more of a text or an attribute to judge it, and some of its patterns are slow on more. */
const MAX_TEXT_CHARS = 5_000, MAX_ATTRIBUTE_CHARS = 500;

export function askReadability(page: HtmlPage, blocks: Block[]): Set<Block> {
  const { document } = parseHTML(markedHtml(page, blocks)) as unknown as {
    document: ConstructorParameters<typeof Readability>[0];
  };
  try {
    const kept = new Readability(document).parse()?.content ?? "";
    return new Set([...kept.matchAll(/ data-block="(\d+)"/g)].flatMap(([, id]) => blocks[Number(id)] ?? []));
  } catch {
    // It abstains where it trips.
    return new Set();
  }
}

/** The page's HTML with a numbered span around the longest text of each block. */
function markedHtml({ title, meta, body }: HtmlPage, blocks: Block[]): string {
  const marks = new Map<Node, number>(
    blocks.map(({ nodes }, id) => [nodes.reduce((a, b) => b.text.trim().length > a.text.trim().length ? b : a), id]),
  );
  const write = (node: Node): string => {
    if (isText(node)) {
      const text = escapeText(node.text.replace(/\s\s+/g, " ").slice(0, MAX_TEXT_CHARS));
      return marks.has(node) ? `<span data-block="${marks.get(node)}">${text}</span>` : text;
    }
    const tag = /^[a-z][a-z\d-]*$/.test(node.tag) ? node.tag : "span";
    const attrs = Object.entries(node.attrs).map(([name, value]) => pair(name, value!)).join("");
    return VOID_TAGS.test(tag) ? `<${tag}${attrs}>` : `<${tag}${attrs}>${node.children.map(write).join("")}</${tag}>`;
  };
  const metas = [...meta].map(([name, content]) =>
    `<meta${pair(name.includes(":") ? "property" : "name", name)}${pair("content", content)}>`
  );
  const head = `<title>${escapeText(title.slice(0, MAX_ATTRIBUTE_CHARS))}</title>${metas.join("")}`;
  return `<!doctype html><html><head>${head}</head>${write(body)}</html>`;
}

function pair(name: string, value: string): string {
  return ` ${name}="${escapeAttribute(value.slice(0, MAX_ATTRIBUTE_CHARS))}"`;
}
