// Text, JSON and Markdown come back as they are. This only finds their links and headings.
import { type Document, documentOf } from "./document.ts";
import { linksIn } from "./links.ts";
import { headingsOf } from "./markdown/scan.ts";

const MAX_HEADINGS = 20_000;

export function readPlain(text: string, url: URL, isMarkdown: boolean): Document {
  const headings = isMarkdown ? headingsOf(text).take(MAX_HEADINGS).toArray() : [];
  const title = headings.find(({ level }) => level === 1)?.title ?? "";
  return documentOf(text, { title, headings, links: linksIn(text, url, isMarkdown) });
}
