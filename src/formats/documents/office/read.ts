// Reads docx, pptx, odt and epub, through anydoc.
import { type ConvertErrorCode, initSync, toDocument } from "@firecrawl/anydoc-wasm";
import WASM from "@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm" with { type: "bytes" };
import { messageOf, ToolError } from "../../../core/errors.ts";
import { damaged, type Document, documentOf, listOfPages, needsPassword, unreadable } from "../document.ts";
import { linksIn } from "../links.ts";
import { pack, type Parts, unpack } from "./archive.ts";
import { PREPARE, titleOf } from "./prepare.ts";
import { Renderer } from "./render.ts";

type Format = keyof typeof PREPARE;

initSync({ module: WASM });

export async function readOffice(bytes: Uint8Array): Promise<Document> {
  const parts = await unpack(bytes), format = formatOf(parts);
  // The converter would give what comes before the break as if it were all.
  const body = parts.get("word/document.xml") ?? parts.get("content.xml");
  if (body && !/<\/[\w:]*document(-content)?>/.test(body.slice(-500))) {
    throw damaged(`${format} file`, "its text breaks off");
  }
  const { margins, slides, missing } = PREPARE[format](parts);
  const { blocks, notes } = convert(await pack(parts), format);
  const renderer = new Renderer(notes, slides), { out, shown } = renderer;
  renderer.write(blocks);
  renderer.turnTo(slides?.length ?? 0);
  renderer.writeNotes();
  for (const text of margins) out.add(`Header or footer: ${text}`);
  const lost = out.pages.map((_, at) => at + 1).filter((slide) => !shown.has(slide));
  return documentOf(out.text, {
    title: titleOf(parts) || (out.headings[0]?.title ?? ""),
    headings: out.headings,
    pages: slides && out.pages,
    links: linksIn(out.text),
    notes: [
      lost.length && `Damaged, and left out: ${listOfPages(lost)}`,
      missing?.length && `Missing from the book: ${missing.join(", ").slice(0, 300)}`,
      !out.text && "The file has no text. Pictures are not read",
    ].flatMap((note) => note || []),
  });
}

function formatOf(parts: Parts): Format {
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
