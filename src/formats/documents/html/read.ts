import { type Document, documentOf, type Reading } from "../document.ts";
import { absoluteLink, linksIn } from "../links.ts";
import { cutIntoBlocks, totalSize } from "./blocks.ts";
import { type HtmlPage, readPage } from "./page.ts";
import { hiddenArticle } from "./linked_data.ts";
import { findMainContent } from "./main_content.ts";
import { Renderer, type View } from "./render.ts";
import { findAll } from "./tree.ts";

/** A page with scripts and less text than this has probably left its content to them. */
const SHELL_SIZE = 200;
/** With less text than this, what a page frames is probably its content. */
const FRAMING_SIZE = 600;
const MAX_OTHER_LINKS = 10_000;
/** In mode "raw". A tree of this much markup always fits in memory. */
const MAX_PARSED_SOURCE = 2_000_000;

export async function readHtml(
  source: string,
  url: URL,
  { mode, format }: Reading,
  isXhtml = false,
): Promise<Document> {
  if (mode === "raw") return readSource(source, url, isXhtml);
  let page = readPage(source, isXhtml);
  const notes = [], article = hiddenArticle(page);
  if (article) {
    page = { ...page, body: readPage(article, false).body };
    notes.push("The page shows its article only through scripts, so this is the copy in its metadata");
  }
  const blocks = cutIntoBlocks(page.body);
  const view: View = { url, base: baseOf(page, url), markdown: format === "markdown", dropped: new Set() };
  if (mode === "main" && !article) {
    const { kept, titleHeading, note } = await findMainContent(page, blocks, url);
    view.dropped = new Set(blocks.flatMap((block) => kept.has(block) ? [] : block.nodes));
    // Without its marks the heading would say nothing that the title does not.
    if (!view.markdown) view.titleHeading = titleHeading;
    if (note) notes.push(note);
  }
  const renderer = new Renderer(view);
  renderer.write(page.body);
  const { out: { text, anchors, headings }, links } = renderer;

  const frames = findAll(page.body, ({ tag }) => tag === "iframe").flatMap(({ attrs }) =>
    absoluteLink(attrs.src || undefined, view.base) ?? []
  );
  const forward = absoluteLink(/url\s*=\s*['"]?([^'"]+)/i.exec(page.meta.get("refresh") ?? "")?.[1], view.base);
  if (forward) {
    links.add(forward);
    notes.push(`The page sends browsers on to ${forward}`);
  } else if (frames.length && text.length < FRAMING_SIZE) {
    for (const frame of frames) links.add(frame);
    notes.push(`The page has little text of its own, and frames ${frames.slice(0, 3).join(" and ").slice(0, 1000)}`);
  } else if (page.hasScripts && totalSize(blocks) < SHELL_SIZE && !article) {
    notes.push("The page has little or no text of its own. It may be built by scripts, which this tool does not run");
  } else if (!text) notes.push("The page has no text");
  const otherLinks = [...allLinks(page, view.base), ...linksIn(text, url)].filter((link) => !links.has(link));
  return documentOf(text, {
    title: page.title,
    headings,
    links: [...links],
    otherLinks,
    anchors: [...anchors],
    notes,
  });
}

/** The source must come back even where it cannot be parsed, since that is the way round the parser's limits. */
function readSource(source: string, url: URL, isXhtml: boolean): Document {
  const unparsed = documentOf(source, { notes: ["The page is too large or too deep to list its title and links"] });
  if (source.length > MAX_PARSED_SOURCE) return unparsed;
  try {
    const page = readPage(source, isXhtml);
    const links = allLinks(page, baseOf(page, url));
    return documentOf(source, { title: page.title, links, otherLinks: linksIn(source, url) });
  } catch {
    return unparsed;
  }
}

function baseOf({ base }: HtmlPage, url: URL): URL {
  return new URL(absoluteLink(base, url) ?? url);
}

function allLinks({ body }: HtmlPage, base: URL): string[] {
  const anchors = findAll(body, ({ attrs: { href } }) => href !== undefined && !href.startsWith("#"));
  return [...new Set(anchors.slice(0, MAX_OTHER_LINKS).flatMap(({ attrs }) => absoluteLink(attrs.href, base) ?? []))];
}
