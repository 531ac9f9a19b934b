// Asks Readability and defuddle which blocks they would keep. Their own HTML is not used: each rewrites headings,
// tables and code in its own way, while marks on the blocks let their answers be compared and mixed.
import { Readability } from "@mozilla/readability";
import defuddle from "defuddle";
import { escapeAttribute, escapeText } from "entities/escape";
import { parseHTML } from "linkedom";
import type { Block } from "./blocks.ts";
import type { HtmlPage } from "./page.ts";
import { isText, type Node } from "./tree.ts";

export interface Votes {
  readability: Set<Block>;
  defuddle: Set<Block>;
}

// The package is CommonJS, and its types describe another shape.
const Defuddle = defuddle as unknown as new (page: unknown, options: object) => { parse(): { content: string } };
const VOID_TAGS = /^(area|br|col|embed|hr|img|input|param|track|wbr)$/;
/** Neither library needs more of a text or an attribute to judge it, and some of their patterns are slow on more. */
const MAX_TEXT_CHARS = 5_000, MAX_ATTRIBUTE_CHARS = 500;

export function askExtractors(page: HtmlPage, blocks: Block[], url: URL): Votes {
  const { document } = parseHTML(markedHtml(page, blocks)) as unknown as {
    document: ConstructorParameters<typeof Readability>[0];
  };
  const marked = (extract: () => string | null | undefined): Set<Block> => {
    try {
      return new Set([...(extract() ?? "").matchAll(/ data-block="(\d+)"/g)].flatMap(([, id]) => blocks[+id] ?? []));
    } catch {
      // Readability abstains where it trips. defuddle catches most of its own errors, and then keeps the whole body.
      return new Set();
    }
  };
  // Under the real host name defuddle would turn to rules for single sites, which drop the marks.
  const options = { url: `https://page.invalid${url.pathname}`, useAsync: false, standardize: false };
  return {
    // defuddle goes first, since it works on a copy and Readability does not.
    defuddle: marked(() => new Defuddle(document, options).parse().content),
    readability: marked(() => new Readability(document).parse()?.content),
  };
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
