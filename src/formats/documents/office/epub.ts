// A book is its chapters of HTML, in the order of its spine.
import { posix } from "node:path";
import { unescape } from "node:querystring";
import { decodeXML } from "entities/decode";
import { damaged } from "../document.ts";
import { readPage } from "../html/page.ts";
import { writeHtml } from "../html/render.ts";
import { type Element, isHidden, isText, textOf } from "../html/tree.ts";
import { withoutFragment } from "../links.ts";
import type { Writer } from "../markdown/writer.ts";
import { BINARY, type Parts } from "./archive.ts";
import { all, attribute, wordsIn } from "./xml.ts";

const MEANINGFUL = /line-through|vertical-align: *su[bp]|display: *none/;
/** Comments, imports, and the rules for one kind of device. */
const NO_RULE = /\/\*[^]*?(\*\/|$)|@media[^{]*\{([^{}]*\{[^{}]*\})*|@[^{;]*;/g;

const tagsIn = (xml: string | undefined, name: string) =>
  xml?.match(new RegExp(`<(\\w+:)?${name}\\s[^>]*>`, "g")) ?? [];

/** Gives a note on the chapters that the book lists and lacks. */
export function writeBook(parts: Parts, out: Writer): string[] {
  const book = decodeXML(attribute(tagsIn(parts.get("META-INF/container.xml"), "rootfile")[0] ?? "", "full-path"));
  const items = new Map(tagsIn(parts.get(book), "item").map((item) => [attribute(item, "id"), item]));
  const chapters = tagsIn(parts.get(book), "itemref").map((entry) => attribute(entry, "idref"))
    .map((id) => targetOf(book, items.get(id) ?? "") ?? id);
  if (!chapters.length) throw damaged("epub file", "it lists no chapters");
  const missing = [];
  for (const name of new Set(chapters)) {
    if (parts.has(name)) writeHtml(chapterOf(parts, name), out);
    else if (!BINARY.test(name)) missing.push(name);
  }
  return missing.length ? [`Missing from the book: ${missing.join(", ").slice(0, 300)}`] : [];
}

function targetOf(from: string, tag: string): string | undefined {
  const href = withoutFragment(decodeXML(attribute(tag, "href")));
  return href ? posix.join(posix.dirname(from), unescape(href)) : undefined;
}

/** Books often raise, strike or hide text by its class alone. */
function chapterOf(parts: Parts, name: string): Element {
  const source = parts.get(name)!, { body } = readPage(source, true), styles = new Map<string, string>();
  const sheets = tagsIn(source, "link").map((link) => parts.get(targetOf(name, link) ?? ""));
  const css = [...sheets, ...all(source, "style").map(wordsIn)].join("").replace(NO_RULE, "");
  for (const rule of css.split("}")) {
    const [selectors, style = ""] = rule.split("{").slice(-2);
    for (const selector of MEANINGFUL.test(style) ? selectors.split(",") : []) styles.set(selector.trim(), style);
  }
  const apply = (element: Element): boolean => {
    const { tag, attrs } = element, names = attrs.class?.split(/\s+/) ?? [];
    const kind = `${attrs.role} ${attrs["epub:type"]}`;
    attrs.style = [attrs.style, ...names.flatMap((one) => [styles.get(`.${one}`), styles.get(`${tag}.${one}`)])].join(
      ";",
    );
    element.children = element.children.filter((child) => isText(child) || apply(child));
    // The number of a printed page may stand in the midst of a sentence.
    if (kind.includes("pagebreak") && textOf(element).trim().length < 10) return false;
    // A note is hidden only until its mark is tapped.
    return !isHidden(element) || kind.includes("note");
  };
  apply(body);
  return body;
}
