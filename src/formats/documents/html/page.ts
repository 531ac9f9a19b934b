// Turns HTML into a tree of what a reader can read, with the facts from its head.
import type { DefaultTreeAdapterTypes as Parsed } from "parse5";
import { asTable, isAriaTable } from "./aria_tables.ts";
import { parseBounded } from "./parse.ts";
import { placeStreamedSections } from "./streamed.ts";
import { contains, type Element, findAll, isBlock, isHidden, isText, squeeze, textOf } from "./tree.ts";

export interface HtmlPage {
  body: Element;
  title: string;
  base?: string;
  /** The content of each <meta>, by its name or property. */
  meta: Map<string, string>;
  hasScripts: boolean;
  /** The source of each block of JSON-LD. */
  linkedData: string[];
}

/** Deeper elements give their content to an ancestor, as in browsers, so that any walk may recurse. */
const MAX_DEPTH = 120;
/** A shorter <noscript> is a plea to turn scripts on, and no content. */
const MIN_NOSCRIPT_CHARS = 300;
const UNREADABLE = new Set(
  "style canvas noembed noframes audio video select datalist textarea link source rp".split(" "),
);
const KEPT_ATTRIBUTE =
  /^(id|class|name|href|src|alt|title|role|rel|style|hidden|type|checked|start|reversed|value|lang|itemprop|itemtype|epub:type|(col|row)span|aria-(hidden|modal|label|controls|(col|row)span)|data-(lang|language|src))$/;
/** The drawn twin of a formula, and the numbers beside a listing. */
const DECORATION = /(^|\s)(katex-html|mwe-math-fallback-image-\w+|linenos?|linenodiv|line-numbers-rows|lnt)(\s|$)/;

export function readPage(source: string, isXhtml: boolean): HtmlPage {
  const root: Element = { tag: "body", attrs: {}, children: [] };
  const page: HtmlPage = { body: root, title: "", meta: new Map(), hasScripts: false, linkedData: [] };

  function addChildren(from: Parsed.ParentNode, parent: Element, depth: number): void {
    for (const node of from.childNodes) {
      if ("tagName" in node) addElement(node, parent, depth);
      else if ("value" in node) parent.children.push({ text: node.value, parent });
    }
    // Lets the parser's tree go as ours grows.
    from.childNodes = [];
  }

  function addElement(node: Parsed.Element, parent: Element, depth: number): unknown {
    const { tagName: tag } = node;
    if (UNREADABLE.has(tag) || DECORATION.test(attribute(node, "class") ?? "")) return;
    switch (tag) {
      case "html":
      case "head":
      case "body":
        return addChildren(node, parent, depth);
      case "title":
        return page.title ||= squeeze(sourceText(node));
      case "base":
        return page.base ??= attribute(node, "href");
      case "meta": {
        const name = attribute(node, "property") ?? attribute(node, "name") ?? attribute(node, "http-equiv");
        return name && page.meta.set(name.toLowerCase(), attribute(node, "content") ?? "");
      }
      case "script":
        if (attribute(node, "type")?.includes("ld+json")) page.linkedData.push(sourceText(node));
        return page.hasScripts = true;
      case "iframe":
      case "frame":
      case "embed":
      case "object":
        if (isFrame(node)) parent.children.push(frameOf(node, parent));
        return tag === "object" && addChildren(node, parent, depth);
      case "template":
        return attribute(node, "shadowrootmode") && addChildren((node as Parsed.Template).content, parent, depth);
      case "svg": {
        const title = attribute(node, "aria-label") ?? attribute(node, "title") ??
          node.childNodes.filter(({ nodeName }) => nodeName === "title").map(sourceText).join("");
        return title && parent.children.push({ tag, attrs: { title }, children: [], parent });
      }
      case "math":
        return parent.children.push({ text: formula(node), parent });
    }
    const element: Element = { tag: tag === "xmp" || tag === "listing" ? "pre" : tag, attrs: {}, children: [], parent };
    for (const { name, value } of node.attrs) if (KEPT_ATTRIBUTE.test(name)) element.attrs[name] = value;
    if (depth >= MAX_DEPTH) {
      const last = parent.children.at(-1);
      if ((isBlock(element) || tag === "br") && last && isText(last)) parent.children.push({ ...element, tag: "br" });
      return addChildren(node, parent, depth);
    }
    addChildren(node, element, depth + 1);
    // The copy has no spare room.
    element.children = element.children.slice();
    if (tag === "noscript") {
      if (squeeze(textOf(element)).length < MIN_NOSCRIPT_CHARS) return;
      element.tag = "div";
    }
    if (isAriaTable(element)) parent.children.push(asTable(element));
    else if (!isPermalink(element)) parent.children.push(element);
    else if (element.attrs.id) parent.children.push({ ...element, children: [] });
  }

  const parsed = parseBounded(source, isXhtml);
  placeStreamedSections(parsed, source);
  addChildren(parsed, root, 0);
  page.title ||= squeeze(page.meta.get("og:title") ?? "");
  page.title ||= squeeze(findAll(root, ({ tag }) => tag === "h1").slice(0, 1).map(textOf).join(""));
  return page;
}

function attribute({ attrs }: Parsed.Element, wanted: string): string | undefined {
  return attrs.find(({ name }) => name === wanted)?.value;
}

/** Not one that only counts visitors. */
function isFrame(node: Parsed.Element): boolean {
  const attrs = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
  return !isHidden({ tag: "iframe", attrs, children: [] }) && !/^[01](px)?$/.test(attrs.width) &&
    !/^[01](px)?$/.test(attrs.height);
}

function frameOf(node: Parsed.Element, parent: Element): Element {
  const src = attribute(node, "data-src") ?? attribute(node, "src") ?? attribute(node, "data") ?? "";
  return { tag: "iframe", attrs: { src, title: attribute(node, "title") ?? "" }, children: [], parent };
}

function sourceText(node: Parsed.ChildNode): string {
  return "tagName" in node ? node.childNodes.map(sourceText).join("") : "value" in node ? node.value : "";
}

/** A formula's TeX where the page has it, since MathML's bare text makes x² read as x2. */
function formula(math: Parsed.Element): string {
  const spell = (node: Parsed.ChildNode): string => {
    if (!("tagName" in node)) return sourceText(node).trim();
    const inner = node.childNodes.filter((child) => "tagName" in child);
    const tex = inner.find((child) => attribute(child, "encoding") === "application/x-tex");
    if (tex) return sourceText(tex).trim();
    if (node.tagName.startsWith("annotation")) return "";
    const parts = (inner.length ? inner : node.childNodes).map(spell);
    const [a, b, c] = parts;
    const forms: Record<string, string | undefined> = {
      msup: `${a}^{${b}}`,
      msub: `${a}_{${b}}`,
      msubsup: `${a}_{${b}}^{${c}}`,
      mfrac: `\\frac{${a}}{${b}}`,
      mroot: `\\sqrt[${b}]{${a}}`,
      msqrt: `\\sqrt{${parts.join("")}}`,
    };
    return Object.hasOwn(forms, node.tagName) ? forms[node.tagName]! : parts.join("");
  };
  return `$${attribute(math, "alttext") ?? spell(math)}$`;
}

/** The ¶ or # that links a heading to itself. */
function isPermalink(element: Element): boolean {
  return element.tag === "a" && Boolean(element.attrs.href?.includes("#")) &&
    /^\s*[¶#§🔗\u200b\ue000-\uf8ff]\s*$/u.test(textOf(element)) && !contains(element, ({ tag }) => tag === "img");
}
