// HTML that a file holds: a book's chapter, or a page within a Word file.
import { readPage } from "../html/page.ts";
import { writeHtml } from "../html/render.ts";
import { type Element, isHidden, isText, type Node, squeeze, textOf } from "../html/tree.ts";
import type { Writer } from "../markdown/writer.ts";
import { type Sheet, sheetOf, styleOf } from "./styles.ts";
import { all, innermost, wordsIn } from "./xml.ts";

/** Writes what a reader sees of it. */
export function writePage(source: string, isXhtml: boolean, out: Writer, linked: Sheet[] = []): void {
  const sheets = [...linked, sheetOf(all(source, "style").join("").replace(/<\/?style[^<>]*>/g, ""))];

  function shown(node: Node): Node | [] {
    if (isText(node)) return node;
    const { tag, attrs, parent } = node, kind = `${attrs.role} ${attrs["epub:type"]}`;
    attrs.style = styleOf(node, sheets);
    // A note is hidden only until its mark is tapped.
    if (isHidden(node) && !kind.includes("note")) return [];
    // The number of a printed page may stand in the midst of a sentence.
    if (kind.includes("pagebreak") && textOf(node).trim().length < 10) return [];
    if (tag === "img" && attrs.alt?.trim()) return { text: ` [Picture: ${squeeze(attrs.alt)}] `, parent: parent! };
    return withShown(node);
  }
  const withShown = (element: Element) => Object.assign(element, { children: element.children.flatMap(shown) });

  // On the web a drawing is an icon, but a book may set its title page as one.
  const spelt = source.replace(innermost("svg"), (drawing) => all(drawing, "text").map(wordsIn).join(" ") || drawing);
  writeHtml(withShown(readPage(spelt, isXhtml).body), out);
}
