// Reads RSS and Atom as a list of entries, each with its title, date, address and text.
import { decodeHTML, escapeUTF8 } from "entities";
import { Parser } from "saxen";
import { type Document, documentOf, type Reading } from "./document.ts";
import { readHtml } from "./html/read.ts";
import { absoluteLink, linksIn } from "./links.ts";
import { joinSpans } from "./markdown/inline.ts";
import { Writer } from "./markdown/writer.ts";

interface Element {
  name: string;
  attrs: Record<string, string | undefined>;
  children: (Element | string)[];
}

const MAX_DEPTH = 100;
/** The fullest first. */
const BODIES = ["content:encoded", "content", "description", "summary", "itunes:summary", "subtitle"];

/** Undefined where it is not sound XML. */
export async function readFeed(source: string, url: URL, { format }: Reading): Promise<Document | undefined> {
  const root = parse(source);
  if (!root) return undefined;
  const feed = child(root, "channel") ?? root, out = new Writer(), markdown = format === "markdown";
  const plain = (text: string) => joinSpans([{ text, style: {} }], markdown);
  const write = async (entry: Element, level: number): Promise<string> => {
    const heading = child(entry, "title");
    const title = heading?.attrs.type?.includes("html") ? textOf(heading).replace(/<[^>]*>/g, "") : textOf(heading);
    const shown = decodeHTML(title).replace(/\s+/g, " ").trim() || "(untitled)";
    out.heading(level, shown, markdown ? `${"#".repeat(level)} ${plain(shown)}` : shown);
    const base = baseOf(entry, entry === feed ? url : baseOf(feed, url));
    const authors = elementsOf(entry).filter(({ name }) => /^((itunes:)?author|dc:creator)$/.test(name))
      .map((author) => textOf(child(author, "name") ?? author).trim());
    out.add(
      plain([dateOf(entry), [...new Set(authors)].join(", "), ...addressesOf(entry, base)].filter(Boolean).join("\n")),
    );
    const body = child(entry, ...BODIES) ?? child(child(entry, "media:group") ?? entry, "media:description");
    if (body) out.add((await readHtml(htmlOf(body), baseOf(body, base), { mode: "full", format })).text);
    return shown;
  };
  const title = await write(feed, 1);
  // RSS 1.0 has its items beside the channel.
  for (const entry of new Set([...elementsOf(feed), ...elementsOf(root)])) {
    if (/^(item|entry)$/.test(entry.name)) await write(entry, 2);
  }
  return documentOf(out.text, { title, headings: out.headings, links: linksIn(out.text, url) });
}

function parse(source: string): Element | undefined {
  const open: Element[] = [{ name: "", attrs: {}, children: [] }], parser = new Parser();
  let isSound = true;
  parser.on("openTag", (name: string, attrs: () => Element["attrs"]) => {
    const element = {
      name: name.replace(/^atom:(?=feed|entry|title|id|updated|summary|content)/, ""),
      attrs: attrs(),
      children: [],
    };
    open.at(-1)!.children.push(element);
    if (open.push(element) > MAX_DEPTH) isSound = false;
  });
  parser.on("closeTag", () => open.pop());
  parser.on("text", (text: string) => open.at(-1)!.children.push(decodeHTML(text)));
  parser.on("cdata", (text: string) => open.at(-1)!.children.push(text));
  parser.on("error", () => isSound = false);
  parser.parse(source.trim());
  return isSound ? elementsOf(open[0])[0] : undefined;
}

function elementsOf({ children }: Element): Element[] {
  return children.filter((node) => typeof node !== "string");
}

/** The first of these names that has any content. */
function child(parent: Element, ...names: string[]): Element | undefined {
  return names.flatMap((name) => elementsOf(parent).filter((one) => one.name === name && one.children.length))[0];
}

function textOf(node?: Element | string): string {
  return typeof node === "object" ? node.children.map(textOf).join("") : node ?? "";
}

/** RSS escapes its HTML. Atom says which it holds: escaped HTML, XHTML, or else plain text. */
function htmlOf(body: Element): string {
  const markup = (node: Element | string): string => {
    if (typeof node === "string") return escapeUTF8(node);
    const attrs = Object.entries(node.attrs).map(([name, value]) => ` ${name}="${value!.replaceAll('"', "&quot;")}"`);
    return `<${node.name}${attrs.join("")}>${node.children.map(markup).join("")}${
      node.name === "br" ? "" : `</${node.name}>`
    }`;
  };
  const isEscaped = /^(text\/)?html$/.test(body.attrs.type ?? "") || /^(content:encoded|description)$/.test(body.name);
  if (elementsOf(body).length) return body.children.map(markup).join("");
  // Plain text, such as a video's list of chapters, means its line breaks.
  return isEscaped ? textOf(body) : markup(textOf(body).trim()).replaceAll("\n", "<br>");
}

function baseOf({ attrs }: Element, outer: URL): URL {
  return URL.parse(decodeHTML(attrs["xml:base"] ?? ""), outer) ?? outer;
}

function dateOf(entry: Element): string {
  return textOf(child(entry, "pubDate", "published", "dc:date", "updated")).trim();
}

/** Its page, any file that comes with it, such as a podcast's sound, and a feed's older entries. */
function addressesOf(entry: Element, url: URL): string[] {
  const found = elementsOf(entry).flatMap((element) => {
    const { name, attrs: { rel = "alternate", href, url } } = element;
    if (name === "enclosure") return decodeHTML(url ?? "");
    return name === "link" && /^(alternate|enclosure|next)$/.test(rel) ? href ? decodeHTML(href) : textOf(element) : [];
  });
  const guid = child(entry, "guid");
  if (!child(entry, "link") && guid?.attrs.isPermaLink !== "false" && /^https?:/.test(textOf(guid))) {
    found.unshift(textOf(guid));
  }
  return found.flatMap((href) => href.trim() && absoluteLink(href.trim(), url) || []);
}
