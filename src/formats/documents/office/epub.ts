// A book is its chapters of HTML, in the order of its spine.
import { posix } from "node:path";
import { unescape } from "node:querystring";
import { decodeXML } from "entities/decode";
import { damaged } from "../document.ts";
import { withoutFragment } from "../links.ts";
import type { Writer } from "../markdown/writer.ts";
import { BINARY, type Parts } from "./archive.ts";
import { writePage } from "./html.ts";
import { type Sheet, sheetOf } from "./styles.ts";
import { attribute } from "./xml.ts";

const tagsIn = (xml: string | undefined, name: string): string[] =>
  xml?.replace(/<!--[^]*?(-->|$)/g, "").match(new RegExp(`<(\\w+:)?${name}\\s[^<>]*>`, "g")) ?? [];
const isInUse = (link: string) =>
  !attribute(link, "rel").includes("alternate") && /^$|all|screen/.test(attribute(link, "media"));

/** Gives a note on the chapters that the book lists and lacks. */
export function writeBook(parts: Parts, out: Writer): string[] {
  const book = decodeXML(attribute(tagsIn(parts.get("META-INF/container.xml"), "rootfile")[0] ?? "", "full-path"));
  const items = new Map(tagsIn(parts.get(book), "item").map((item) => [attribute(item, "id"), item]));
  const chapters = tagsIn(parts.get(book), "itemref").map((entry) => attribute(entry, "idref"))
    .map((id) => targetOf(book, items.get(id) ?? "") ?? id);
  if (!chapters.length) throw damaged("epub file", "it lists no chapters");

  const sheets = new Map<string, Sheet>(), missing = [];
  const sheetAt = (name = "") => sheets.get(name) ?? sheets.set(name, sheetOf(parts.get(name) ?? "")).get(name)!;
  for (const name of new Set(chapters)) {
    const source = parts.get(name), links = tagsIn(source, "link").filter(isInUse);
    if (source !== undefined) writePage(source, true, out, links.map((link) => sheetAt(targetOf(name, link))));
    else if (!BINARY.test(name)) missing.push(name);
  }
  return missing.length ? [`Missing from the book: ${missing.join(", ").slice(0, 300)}`] : [];
}

function targetOf(from: string, tag: string): string | undefined {
  const href = withoutFragment(decodeXML(attribute(tag, "href")));
  return href ? posix.join(posix.dirname(from), unescape(href)) : undefined;
}
