import type { Buffer } from "node:buffer";
import { ToolError } from "../../core/errors.ts";

export interface Source {
  /** Where it came from, which relative links start at. */
  url: URL;
  contentType: string;
  bytes: Buffer;
}

export type Progress = (done: number, total: number) => void;

/** How the caller wants a document read. Only HTML has modes and formats. */
export interface Reading {
  mode: "main" | "full" | "raw";
  format: "markdown" | "text";
  encoding?: string;
  /** Bytes that cannot be decoded are an error, rather than a note. */
  strict?: boolean;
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
  /** Where each page of a PDF or a deck starts. */
  pages?: number[];
  notes: string[];
  /** Why none of it could be read, as words that follow its name. */
  unreadable?: string;
}

/** Links, indents and merged table fields can make a text far longer than its source. */
const MAX_TEXT_CHARS = 24_000_000;
const MAX_RANGES = 30;

export function documentOf(text: string, rest: Partial<Document> = {}): Document {
  return { title: "", text, headings: [], links: [], otherLinks: [], anchors: [], notes: [], ...rest };
}

export function checkTextLength(length: number): void {
  if (length <= MAX_TEXT_CHARS) return;
  throw new ToolError("too_large", `The text is longer than ${MAX_TEXT_CHARS} characters`, {
    hint: "Look for a version that is split into parts",
  });
}

export function unreadable(
  what: string,
  hint = "Only HTML, PDF, docx, pptx, odt, epub, feeds, JSON and text are read",
): ToolError {
  return new ToolError("unsupported", `Cannot read ${what.slice(0, 100)}`, { hint });
}

export function damaged(kind: string, cause: string): ToolError {
  return new ToolError("unsupported", `The ${kind} is damaged: ${cause}`, { hint: "Look for another copy of it" });
}

export function needsPassword(kind: string): ToolError {
  return new ToolError("unsupported", `The ${kind} needs a password to open`, {
    hint: "Ask the user for a copy that is saved without one",
  });
}

/** Such as "pages 2-4, 9", for rising numbers. */
export function listOfPages(numbers: number[]): string {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  const ranges = firsts.map((first, at) => first === lasts[at] ? first : `${first}-${lasts[at]}`);
  const more = ranges.length > MAX_RANGES ? ` and more, ${numbers.length} in all` : "";
  return `${numbers.length > 1 ? "pages" : "page"} ${ranges.slice(0, MAX_RANGES).join(", ")}${more}`;
}

/** The fragment that most site generators make of a heading. */
export function slug(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}\s_-]/gu, "").trim().replace(/[\s_-]+/g, "-");
}
