import { absoluteLink, type Page, plainPage, type Reading } from "../../../modules/documents/web/page.ts";
import { linksIn } from "../../../modules/documents/web/plain.ts";
import { cutIntoBlocks, totalSize } from "./blocks.ts";
import { type Document, readDocument } from "./document.ts";
import { findMainContent } from "./main_content.ts";
import { Renderer, type View } from "./render.ts";
import { findAll } from "./tree.ts";

/** A page with scripts and less text than this has probably left its content to them. */
const SHELL_SIZE = 200;
const MAX_OTHER_LINKS = 10_000;
/** In mode "raw". A tree of this much markup always fits in a cell's memory. */
const MAX_PARSED_SOURCE = 2_000_000;

export async function readHtml(source: string, url: URL, { mode, format }: Reading, isXhtml = false): Promise<Page> {
  if (mode === "raw") return readSource(source, url, isXhtml);
  const document = readDocument(source, isXhtml);
  const blocks = cutIntoBlocks(document.body);
  const view: View = { url, base: baseOf(document, url), markdown: format === "markdown", dropped: new Set() };
  const notes = [];
  if (mode === "main") {
    const { kept, titleHeading, note } = await findMainContent(document, blocks, url);
    view.dropped = new Set(blocks.flatMap((block) => kept.has(block) ? [] : block.nodes));
    // Without its marks the heading would say nothing that the title does not.
    if (!view.markdown) view.titleHeading = titleHeading;
    if (note) notes.push(note);
  }
  const renderer = new Renderer(view);
  renderer.write(document.body);
  const { out: { text, anchors }, headings, links } = renderer;

  const forward = absoluteLink(/url\s*=\s*['"]?([^'"]+)/i.exec(document.meta.get("refresh") ?? "")?.[1], view.base);
  if (forward) {
    links.add(forward);
    notes.push(`The page sends browsers on to ${forward}`);
  } else if (document.hasScripts && totalSize(blocks) < SHELL_SIZE) {
    notes.push("The page has little or no text of its own. It may be built by scripts, which this tool does not run");
  } else if (!text) notes.push("The page has no text");
  const otherLinks = [...allLinks(document, view.base), ...linksIn(text, url)].filter((link) => !links.has(link));
  return plainPage(text, {
    title: document.title,
    headings,
    links: [...links],
    otherLinks,
    anchors: [...anchors],
    notes,
  });
}

/** The source must come back even where it cannot be parsed, since that is the way round the parser's limits. */
function readSource(source: string, url: URL, isXhtml: boolean): Page {
  const unparsed = plainPage(source, { notes: ["The page is too large or too deep to list its title and links"] });
  if (source.length > MAX_PARSED_SOURCE) return unparsed;
  try {
    const document = readDocument(source, isXhtml);
    const links = allLinks(document, baseOf(document, url));
    return plainPage(source, { title: document.title, links, otherLinks: linksIn(source, url) });
  } catch {
    return unparsed;
  }
}

function baseOf({ base }: Document, url: URL): URL {
  return new URL(absoluteLink(base, url) ?? url);
}

function allLinks({ body }: Document, base: URL): string[] {
  const anchors = findAll(body, ({ attrs: { href } }) => href !== undefined && !href.startsWith("#"));
  return [...new Set(anchors.slice(0, MAX_OTHER_LINKS).flatMap(({ attrs }) => absoluteLink(attrs.href, base) ?? []))];
}
