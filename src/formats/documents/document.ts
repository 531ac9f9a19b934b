import { ToolError } from "../../core/errors.ts";

/** How the caller wants a document read. Only HTML has modes and formats. */
export interface Reading {
  mode: "main" | "full" | "raw";
  format: "markdown" | "text";
  encoding?: string;
}

export interface Heading {
  level: number;
  title: string;
  /** Where in the text its section starts. */
  start: number;
}

/** What every reader makes of its format. */
export interface Document {
  title: string;
  text: string;
  headings: Heading[];
  /** The links in `text`. */
  links: string[];
  /** Links elsewhere, such as in a page's menu. */
  otherLinks: string[];
  /** Where in `text` each #fragment starts. */
  anchors: [name: string, offset: number][];
  notes: string[];
}

/** Links, indents and merged table fields can make a text far longer than its source. */
const MAX_TEXT_CHARS = 24_000_000;

export function documentOf(text: string, rest: Partial<Document> = {}): Document {
  return { title: "", text, headings: [], links: [], otherLinks: [], anchors: [], notes: [], ...rest };
}

export function checkTextLength(length: number): void {
  if (length <= MAX_TEXT_CHARS) return;
  throw new ToolError("too_large", `The text is longer than ${MAX_TEXT_CHARS} characters`, {
    hint: "Look for a version that is split into parts",
  });
}

/** The fragment that most site generators make of a heading. */
export function slug(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}\s_-]/gu, "").trim().replace(/[\s_-]+/g, "-");
}
