// Picks the reader for a document, and loads only that one.
import type { Buffer } from "node:buffer";
import { MIMEType } from "node:util";
import { decodeBuffer } from "encoding-sniffer";
import { invalid, ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import type { Document, Reading } from "./document.ts";
import { readPlain } from "./plain.ts";

export interface Source {
  /** Where it came from, which relative links start at. */
  url: URL;
  contentType: string;
  bytes: Buffer;
}

const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/;
const UNREADABLE_TYPE = /^(image\/(?!svg)|audio\/|video\/|font\/|application\/((x-)?g?zip|vnd\.openxml|msword))/;
const HTML_START = /^\s*<(!doctype html|!--|html|head|body|title|div|p|h1)\b/i;
/** Room for a meta tag that follows long comments or scripts, which browsers also honour. */
const SNIFFED_BYTES = 16_384;

export function checkEncoding(encoding?: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    throw invalid(`Unknown encoding ${quote(encoding!)}`, "Use a label such as utf-8, gbk, big5 or windows-1252");
  }
}

/** Refuses before the download what could not be read after it. */
export function checkType(contentType: string): void {
  const { essence } = parseType(contentType);
  if (UNREADABLE_TYPE.test(essence)) throw unreadable(essence);
}

export async function readDocument({ url, contentType, bytes }: Source, reading: Reading): Promise<Document> {
  const { essence, charset } = parseType(contentType);
  // By its first bytes, since PDFs are served under any type, and error pages under theirs.
  const start = String.fromCharCode(...bytes.subarray(0, 1024));
  if (start.startsWith("%PDF-") || (essence === "application/pdf" && start.includes("%PDF-"))) {
    return (await import("./pdf/read.ts")).readPdf(bytes, url);
  }
  const isHtml = HTML_TYPE.test(essence) || (/^$|octet-stream|pdf/.test(essence) && HTML_START.test(start));
  const source = decode(bytes, {
    userEncoding: reading.encoding,
    transportLayerEncodingLabel: charset,
    defaultEncoding: "utf-8",
    // A meta tag that plain text or JSON quotes says nothing of its own encoding.
    maxBytes: isHtml ? SNIFFED_BYTES : essence.includes("xml") ? 1024 : 4,
  });
  if (!isHtml && source.slice(0, 1024).includes("\0")) throw unreadable(`binary data (${essence || "of no type"})`);
  const document = isHtml
    ? await (await import("./html/read.ts")).readHtml(source, url, reading, essence.endsWith("xml"))
    : readPlain(source, url, essence === "text/markdown" || /\.(mdx?|markdown)$|llms[\w-]*\.txt$/i.test(url.pathname));
  if (document.text.includes("\ufffd")) {
    document.notes.push("Some bytes could not be decoded and show as \ufffd. If the text is garbled, pass `encoding`");
  }
  return document;
}

function decode(bytes: Buffer, options: Parameters<typeof decodeBuffer>[1]): string {
  try {
    return decodeBuffer(bytes, options);
  } catch {
    // The standard knows some labels, such as iso-2022-kr, only to refuse them.
    throw new ToolError("unsupported", "The page names an encoding that browsers no longer read", {
      hint: "If it is really in another, pass that as `encoding`",
    });
  }
}

function parseType(header: string): { essence: string; charset?: string } {
  try {
    const { essence, params } = new MIMEType(header);
    return { essence, charset: params.get("charset") ?? undefined };
  } catch {
    return { essence: "" };
  }
}

function unreadable(what: string): ToolError {
  return new ToolError("unsupported", `Cannot read ${what.slice(0, 100)}`, {
    hint: "Only HTML, PDF, JSON and text are read. Look for a page that describes this file",
  });
}
