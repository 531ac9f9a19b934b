import type { Buffer } from "node:buffer";
import { getDocumentProxy } from "unpdf";
import { isToolError, messageOf, ToolError } from "../../../core/errors.ts";
import { checkTextLength, type Document, documentOf, slug } from "../document.ts";
import { absoluteLink, linksIn } from "../links.ts";
import { fillIn } from "./fields.ts";
import { textOfPage } from "./lines.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** Stands in for pdf.js's own loader, which would read files or make requests. */
class EmbeddedData {
  async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
    const maps = new Map(Object.entries(kind === "cMapUrl" ? await import("./cmaps.ts") : {}));
    const map = maps.get(filename.replace(/\.bcmap$/, ""));
    if (!map) throw new Error(`${filename} is not embedded`);
    // pdf.js takes over the buffer that it is given.
    return map.slice();
  }
}

const OPTIONS = {
  BinaryDataFactory: EmbeddedData,
  cMapPacked: true,
  useWorkerFetch: false,
  useWasm: false,
  verbosity: 0,
};

export async function readPdf(bytes: Buffer, url: URL): Promise<Document> {
  let pdf: Pdf | undefined;
  try {
    pdf = await getDocumentProxy(new Uint8Array(bytes), OPTIONS);
    return await readPages(pdf, url);
  } catch (error) {
    if (isToolError(error)) throw error;
    const fault = (error as Error).name === "PasswordException"
      ? "needs a password"
      : `is damaged: ${messageOf(error)}`;
    throw new ToolError("unsupported", `The PDF ${fault}`, { hint: "Look for another copy, or an HTML version" });
  } finally {
    await pdf?.loadingTask.destroy();
  }
}

async function readPages(pdf: Pdf, url: URL): Promise<Document> {
  const { info } = await pdf.getMetadata() as { info?: { Title?: string } };
  const page = documentOf("", { title: String(info?.Title ?? "").trim() });
  const starts: number[] = [], blank: number[] = [], links = new Set<string>();
  for (let number = 1; number <= pdf.numPages; number++) {
    const sheet = await pdf.getPage(number);
    const content = await sheet.getTextContent(), annotations = await sheet.getAnnotations();
    const pieces = content.items.filter((item) => "str" in item);
    const fields = fillIn(pieces, annotations);
    const text = [textOfPage(pieces, content.styles), ...fields].filter(Boolean).join("\n");
    if (!text) blank.push(number);
    else if (page.text) page.text += "\n\n";
    starts.push(page.text.length);
    page.anchors.push([`page=${number}`, page.text.length]);
    page.text += text;
    checkTextLength(page.text.length);
    for (const annotation of annotations) links.add(absoluteLink(annotation.url, url) ?? "");
    sheet.cleanup();
  }
  page.links = [...new Set([...links, ...linksIn(page.text, url)])].filter(Boolean);
  if (blank.length) {
    const which = blank.length === pdf.numPages
      ? "The PDF has no text"
      : `${blank.length} of ${pdf.numPages} pages have no text, the first being page ${blank[0]}`;
    page.notes.push(`${which}. Scanned images are not read`);
  }
  await addBookmarks(pdf, await pdf.getOutline(), 1, page, starts);
  return page;
}

/** A PDF's bookmarks are its headings. Each leads to the line that it names, or else to the top of its page. */
async function addBookmarks(
  pdf: Pdf,
  marks: Awaited<ReturnType<Pdf["getOutline"]>>,
  level: number,
  page: Document,
  starts: number[],
): Promise<void> {
  for (const { title, dest, items } of marks ?? []) {
    const place = typeof dest === "string" ? await pdf.getDestination(dest) : dest;
    const index = place ? await pdf.getPageIndex(place[0]).catch(() => -1) : -1;
    const start = index in starts
      ? starts[index] + lineOf(title, page.text.slice(starts[index], starts[index + 1]))
      : 0;
    page.headings.push({ level, title: title.trim(), start });
    if (level < 6) await addBookmarks(pdf, items, level + 1, page, starts);
  }
}

/** A bookmark often lacks its heading's number. */
function lineOf(title: string, text: string): number {
  const words = (line: string) => slug(line).replace(/^[\d-]+/, "");
  const wanted = words(title);
  return text.matchAll(/.+/g).find(([line]) => words(line) === wanted)?.index ?? 0;
}
