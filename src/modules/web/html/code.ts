// Code listings: their exact text, and their language.
import { childElements, type Element, isBlock, isText } from "./tree.ts";

const LANGUAGE_CLASS = /(?:^|\s)(?:language-|lang-|highlight-source-|highlight-|brush:\s*|sourceCode\s+)([\w+#-]+)/;
const NO_LANGUAGE = /^(none|default|text|plain|plaintext|undefined|wrap|wrapper|container)$/;
const GUTTER_CLASS = /(^|\s)(line-?num(ber)?|linenumber|ln|gutter|react-syntax-highlighter-line-number)(\s|$)/i;

export function codeOf(pre: Element): string {
  const parts: string[] = [];
  const endLine = () => parts.length && !parts.at(-1)!.endsWith("\n") && parts.push("\n");
  const walk = (element: Element) => {
    element.children.forEach((child, index) => {
      if (isText(child)) {
        // Where each line is an element, the line break between two of them has been written already.
        const previous = element.children[index - 1];
        const text = previous && !isText(previous) && isLine(previous) ? child.text.replace(/^\n/, "") : child.text;
        if (text) parts.push(text);
      } else if (child.tag === "br") parts.push("\n");
      else if (child.tag !== "button" && !GUTTER_CLASS.test(child.attrs.class ?? "")) {
        if (isLine(child)) endLine();
        const before = parts.length;
        walk(child);
        if (isLine(child) && parts.length === before) parts.push("\n");
        else if (isLine(child)) endLine();
      }
    });
  };
  walk(pre);
  return parts.join("").replaceAll("\u00a0", " ").replace(/^\n+/, "").trimEnd();
}

function isLine(element: Element): boolean {
  const isCell = element.tag === "td";
  return (isBlock(element) && !isCell) || /(^|\s)(line|code-line|token-line)(\s|$)/.test(element.attrs.class ?? "");
}

export function languageOf(pre: Element): string {
  const inner = childElements(pre).filter(({ tag }) => tag === "code");
  for (const { attrs } of [...inner, pre, pre.parent, pre.parent?.parent].flatMap((element) => element ?? [])) {
    const name = attrs["data-language"] ?? attrs["data-lang"] ?? LANGUAGE_CLASS.exec(attrs.class ?? "")?.[1];
    if (name && /^[\w+#-]{1,20}$/.test(name) && !NO_LANGUAGE.test(name)) return name.toLowerCase();
  }
  return "";
}

/** Whether a listing is only the numbers 1, 2, 3… that stand in a table cell beside the real one. */
export function isGutter(pre: Element, code: string): boolean {
  const inCell = pre.parent?.tag === "td" || pre.parent?.parent?.tag === "td";
  return inCell && /^\s*1\b/.test(code) && code.split("\n").every((line, index) => Number(line) === index + 1);
}
