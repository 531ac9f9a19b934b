// Code listings: their exact text, and their language.
import { childElements, closest, type Element, isBlock, isText, type Node, textOf } from "./tree.ts";

const LANGUAGE_CLASS = /(?:^|\s)(?:language-|lang-|highlight-source-|highlight-|brush:\s*|sourceCode\s+)([\w+#-]+)/;
const NO_LANGUAGE = /^(none|default|text|plain|plaintext|undefined|wrap|wrapper|container)$/;
/** Only these count as a bare class or as `lang`, which may as well hold "prettyprint" or "en". */
const LANGUAGES = new Set(
  `bash c c# c++ clojure cmake console cpp csharp css dart diff dockerfile elixir erlang go golang graphql groovy haskell
  html http ini java javascript js json jsx julia kotlin latex lisp lua makefile markdown matlab nginx objectivec ocaml
  perl php powershell py python r rb ruby rust scala scheme scss sh shell sql swift toml ts tsx typescript xml yaml yml
  zig zsh`.split(/\s+/),
);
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
  const isField = element.tag === "td";
  return (isBlock(element) && !isField) || /(^|\s)(line|code-line|token-line)(\s|$)/.test(element.attrs.class ?? "");
}

export function languageOf(pre: Element): string {
  const own = [...childElements(pre).filter(({ tag }) => tag === "code"), pre];
  // Line numbers put a table between the listing and the wrapper that names its language.
  const table = closest(fieldAround(pre), ({ tag }) => tag === "table");
  const wrappers = [pre, table].flatMap((inner) => [inner, inner?.parent, inner?.parent?.parent]);
  for (const { attrs } of [...own, ...wrappers].flatMap((element) => element ?? [])) {
    const name = attrs["data-language"] ?? attrs["data-lang"] ?? LANGUAGE_CLASS.exec(attrs.class ?? "")?.[1];
    if (name && /^[\w+#-]{1,20}$/.test(name) && !NO_LANGUAGE.test(name)) return name.toLowerCase();
  }
  const names = own.flatMap(({ attrs }) => `${attrs.lang ?? ""} ${attrs.class ?? ""}`.toLowerCase().split(/\s+/));
  return names.find((name) => LANGUAGES.has(name)) ?? "";
}

/** Whether an element only names the language of the listing that follows it, as the fence will. */
export function isLanguageLabel(node: Element, siblings: Node[], index: number): boolean {
  if (node.tag !== "span" && node.tag !== "div") return false;
  const next = siblings[index + 1], pre = next && isText(next) && !next.text.trim() ? siblings[index + 2] : next;
  if (!pre || isText(pre) || pre.tag !== "pre") return false;
  const language = languageOf(pre);
  return language !== "" && textOf(node).trim().toLowerCase() === language;
}

function fieldAround({ parent }: Element): Element | undefined {
  return [parent, parent?.parent].find((element) => element?.tag === "td");
}

/** Whether a listing is only the numbers 1, 2, 3… that stand in a table field beside the real one. */
export function isGutter(pre: Element, code: string): boolean {
  return Boolean(fieldAround(pre)) && /^\s*1\b/.test(code) &&
    code.split("\n").every((line, index) => Number(line) === index + 1);
}
