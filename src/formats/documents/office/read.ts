// Reads epub, and through anydoc docx, pptx and odt.
import { type ConvertErrorCode, initSync, toDocument } from "@firecrawl/anydoc-wasm";
import WASM from "@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm" with { type: "bytes" };
import { decodeXML } from "entities/decode";
import { messageOf, ToolError } from "../../../core/errors.ts";
import { damaged, type Document, documentOf, listOfPages, needsPassword, unreadable } from "../document.ts";
import { linksIn } from "../links.ts";
import { Writer } from "../markdown/writer.ts";
import { pack, type Parts, unpack } from "./archive.ts";
import { asPlainChart } from "./charts.ts";
import { docx } from "./docx.ts";
import { writeBook } from "./epub.ts";
import { rewrite } from "./marks.ts";
import { odt } from "./odt.ts";
import { pptx } from "./pptx.ts";
import { Renderer } from "./render.ts";
import { all, wordsIn } from "./xml.ts";

const REWRITE = { docx, pptx, odt };
type Format = keyof typeof REWRITE;

initSync({ module: WASM });

export async function readOffice(bytes: Uint8Array): Promise<Document> {
  const parts = await unpack(bytes), format = formatOf(parts), out = new Writer();
  const lost = format === "epub" ? writeBook(parts, out) : await writeConverted(parts, format, out);
  const metadata = parts.keys().find((name) => /^(docProps\/core\.xml|meta\.xml)$|\.opf$/.test(name));
  return documentOf(out.text, {
    title: decodeXML(wordsIn(all(parts.get(metadata ?? ""), "dc:title")[0] ?? "")) || (out.headings[0]?.title ?? ""),
    headings: out.headings,
    pages: format === "pptx" ? out.pages : undefined,
    links: linksIn(out.text),
    notes: out.text ? lost : [...lost, "The file has no text. Pictures are not read"],
  });
}

/** Gives a note on what is lost. */
async function writeConverted(parts: Parts, format: Format, out: Writer): Promise<string[]> {
  // The converter would give what comes before the break as if it were all.
  const body = parts.get("word/document.xml") ?? parts.get("content.xml");
  if (body && !/<\/[\w:]*document(-content)?>/.test(body.slice(-500))) {
    throw damaged(`${format} file`, "its text breaks off");
  }
  const extras = REWRITE[format](parts);
  rewrite(parts, /\/charts\/chart[^/]*\.xml$/, asPlainChart);
  const { blocks, notes } = convert(await pack(parts), format);
  const renderer = new Renderer(out, notes, extras);
  renderer.write(blocks);
  renderer.turnTo(extras.slides?.length ?? 0);
  renderer.writeNotes();
  for (const text of extras.margins) out.add(`Header or footer: ${text}`);
  const lost = out.pages.map((_, at) => at + 1).filter((slide) => !renderer.shown.has(slide));
  return lost.length ? [`Damaged, and left out: ${listOfPages(lost)}`] : [];
}

function formatOf(parts: Parts): Format | "epub" {
  const type = parts.get("mimetype")?.trim() ?? "",
    has = (folder: string) => parts.keys().some((name) => name.startsWith(folder));
  if (parts.get("META-INF/manifest.xml")?.includes("encryption-data")) throw needsPassword("file");
  // A book may scramble only its fonts.
  if (/URI="[^"]*\.x?html?"/.test(parts.get("META-INF/encryption.xml") ?? "")) {
    throw unreadable("a book that is locked against copying (DRM)");
  }
  if (has("word/")) return "docx";
  if (has("ppt/")) return "pptx";
  if (type.includes("opendocument.text")) return "odt";
  if (has("META-INF/container.xml")) return "epub";
  if (has("xl/") || type.includes("spreadsheet")) {
    throw unreadable("a spreadsheet as a document", "Query it with sqlite_query, passing it as dbPath");
  }
  throw unreadable(type ? `a file of the type ${type}` : "a zip archive that is no document");
}

function convert(bytes: Uint8Array, format: Format): ReturnType<typeof toDocument> {
  try {
    return toDocument(bytes, format);
  } catch (error) {
    const { code } = error as { code?: ConvertErrorCode }, cause = messageOf(error).slice(0, 200);
    if (code === "encrypted") throw needsPassword("file");
    throw code === "resourceLimit"
      ? new ToolError("too_large", `The ${format} file passes a limit: ${cause}`)
      : damaged(`${format} file`, cause);
  }
}
