import { ToolError } from "../../../core/errors.ts";

/** How the caller wants a page read. */
export interface Reading {
  mode: "main" | "full" | "raw";
  format: "markdown" | "text";
  encoding?: string;
}

/** A whole page as the cell hands it to the host, which keeps it and cuts replies from it. */
export interface Page {
  title: string;
  text: string;
  headings: string[];
  /** The links in `text`. */
  links: string[];
  /** Links elsewhere on the page, such as its menu. */
  otherLinks: string[];
  /** Where in `text` each #fragment starts. */
  anchors: [name: string, offset: number][];
  notes: string[];
}

/** Links, indents and spanning cells can make a text far longer than its source. */
const MAX_TEXT_CHARS = 24_000_000;
export const MAX_URL_CHARS = 8_000;

export function plainPage(text: string, rest: Partial<Page> = {}): Page {
  return { title: "", text, headings: [], links: [], otherLinks: [], anchors: [], notes: [], ...rest };
}

export function checkTextLength(length: number): void {
  if (length <= MAX_TEXT_CHARS) return;
  throw new ToolError("too_large", `The page's text is longer than ${MAX_TEXT_CHARS} characters`, {
    hint: "Look for a version that is split into parts",
  });
}

export function isWeb({ protocol }: URL): boolean {
  return protocol === "http:" || protocol === "https:";
}

/** An http or https link made absolute. Anything else is no link. */
export function absoluteLink(href: string | undefined, base: URL): string | undefined {
  const url = href === undefined ? null : URL.parse(href, base);
  return url && isWeb(url) && url.href.length <= MAX_URL_CHARS ? url.href : undefined;
}

/** An address as a server sees it, since a fragment is never sent. */
export function withoutFragment(href: string): string {
  return href.split("#", 1)[0];
}

/** The fragment that most site generators make of a heading. */
export function slug(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}\s_-]/gu, "").trim().replace(/[\s_-]+/g, "-");
}
