// Picks the reader for a document, and loads only that one.
import type { Buffer } from "node:buffer";
import { MIMEType } from "node:util";
import { decodeBuffer } from "encoding-sniffer";
import { invalid, ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import {
  checkTextLength,
  type Document,
  needsPassword,
  type Progress,
  type Reading,
  type Source,
  unreadable,
} from "./document.ts";
import { readPlain } from "./plain.ts";

const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/;
const UNREADABLE_TYPE = /^(image\/(?!svg)|audio\/|video\/|font\/|application\/(x-)?gzip)/;
const HTML_START = /^(ï»¿)?\s*<(!doctype html|!--|html|head|body|title|div|p|h1)\b/i;
const FEED_START =
  /^\s*(<\?[^>]*>\s*|<!--[^]*?-->\s*|<!DOCTYPE[^>]*>\s*)*<(rss|(atom:)?feed|rdf:RDF(?=[^>]*purl\.org\/rss))\b/;
/** The container of Office's older formats, and of any Office file that has a password. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
/** Room for a meta tag that follows long comments or scripts, which browsers also honour. */
const SNIFFED_BYTES = 16_384;
const NAME_ENCODING = "If it is text, pass its `encoding`, such as gbk, windows-1252 or utf-16le";

export function checkEncoding(encoding?: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    throw invalid(
      `Unknown encoding ${quote(encoding!)}`,
      "Use a label such as utf-8, gbk, big5, shift_jis, euc-kr or windows-1252",
    );
  }
}

/** Refuses by its type alone what could not be read, so that it need not be downloaded. */
export function checkType(contentType: string): void {
  const { essence } = parseType(contentType);
  if (UNREADABLE_TYPE.test(essence)) throw unreadable(essence);
}

export async function readDocument(source: Source, reading: Reading, progress?: Progress): Promise<Document> {
  const { bytes } = source, { essence } = parseType(source.contentType);
  // By its first bytes, since documents are served under any type, and error pages under theirs.
  const start = bytes.toString("latin1", 0, 1024);
  if (start.startsWith("%PDF-") || (essence === "application/pdf" && start.includes("%PDF-"))) {
    return (await import("./pdf/read.ts")).readPdf(bytes, progress);
  }
  if (start.startsWith("PK\x03\x04")) return (await import("./office/read.ts")).readOffice(bytes);
  if (start.startsWith(COMPOUND_FILE) && bytes.includes("EncryptedPackage", 0, "utf16le")) throw needsPassword("file");
  if (start.startsWith(COMPOUND_FILE) || start.startsWith("{\\rtf")) {
    throw unreadable(
      "an older Office format, such as doc, ppt or rtf",
      "Ask for a copy saved as docx, pptx or PDF. An xls is for sqlite_query",
    );
  }
  return readText(
    source,
    reading,
    HTML_TYPE.test(essence) || (/^$|octet-stream|pdf/.test(essence) && HTML_START.test(start)),
  );
}

async function readText({ url, contentType, bytes }: Source, reading: Reading, isHtml: boolean): Promise<Document> {
  const { essence, charset } = parseType(contentType);
  const text = decode(bytes, {
    userEncoding: reading.encoding,
    transportLayerEncodingLabel: charset,
    defaultEncoding: "utf-8",
    // A meta tag that plain text or JSON quotes says nothing of its own encoding.
    maxBytes: isHtml ? SNIFFED_BYTES : essence.includes("xml") ? 1024 : 4,
  });
  if (!isHtml && text.slice(0, 1024).includes("\0")) {
    throw unreadable("binary data, of no format that is known", NAME_ENCODING);
  }
  const isFeed = reading.mode !== "raw" && FEED_START.test(text.slice(0, 2048));
  const document = isFeed && await (await import("./feed.ts")).readFeed(text, url, reading) ||
    (isHtml
      ? await (await import("./html/read.ts")).readHtml(text, url, reading, essence.endsWith("xml"))
      : readPlain(text, url, essence === "text/markdown" || /\.(mdx?|markdown)$|llms[\w-]*\.txt$/i.test(url.pathname)));
  checkTextLength(document.text.length);
  // The character may also be the text's own.
  if (document.text.includes("\ufffd") && !bytes.includes("\ufffd")) {
    if (reading.strict) throw invalid(`Cannot read the file: it is not ${reading.encoding ?? "UTF-8"}`, NAME_ENCODING);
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
