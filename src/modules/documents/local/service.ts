// Reads a document from the user's folders.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Context } from "../../../core/context.ts";
import { invalid, ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { damaged, type Document, type Reading } from "../../../formats/documents/document.ts";
import { checkEncoding, readDocument } from "../../../formats/documents/read.ts";

export { chunk, find } from "../text/service.ts";

export interface Opened {
  /** Of the file's bytes, since its size and times can stay as they were through a change. */
  hash: string;
  document: Document;
}

const MAX_FILE_MB = 100;
/** What the first bytes do not tell. Any other file is plain text, whatever it starts with. */
const TYPES = new Map([
  ["text/html", /^\.html?$/],
  ["application/xhtml+xml", /^\.xhtml$/],
  ["application/xml", /^\.(xml|rss|atom)$/],
  ["application/pdf", /^\.pdf$/],
  ["", /^$/],
]);
const SIGNED = /^\.(pdf|docx|pptx|odt|epub)$/;

/** Undefined if the file still has the hash that the host knows. The path is judged either way. */
export async function open(ctx: Context, path: string, reading: Reading, known?: string): Promise<Opened | undefined> {
  checkEncoding(reading.encoding);
  const real = ctx.paths.read(path), bytes = readFileSync(checkedFile(real, path));
  const hash = createHash("sha256").update(bytes).digest("hex"), extension = extname(real).toLowerCase();
  if (hash === known) return undefined;
  if (SIGNED.test(extension) && !/%PDF-|^PK|^\xd0\xcf|^\s*[<{]/.test(bytes.toString("latin1", 0, 1024))) {
    throw damaged(
      `file ${quote(path)}`,
      bytes.length ? `it does not start as a ${extension} file does` : "it is empty",
    );
  }
  const contentType = TYPES.keys().find((type) => TYPES.get(type)!.test(extension)) ?? "text/plain";
  const document = await readDocument({ url: pathToFileURL(real), contentType, bytes }, reading, ctx.progress);
  if (!document.unreadable) return { hash, document: { ...document, links: [], otherLinks: [], anchors: [] } };
  throw new ToolError("unsupported", `${quote(path)} ${document.unreadable}`, {
    hint: "Holdall does not recognise text in images. Ask the user for a copy that has text, or has been through OCR",
  });
}

function checkedFile(real: string, typed: string): string {
  let info;
  try {
    info = Deno.statSync(real);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory)) throw error;
    throw new ToolError("not_found", `There is no file ${quote(typed)}`, {
      hint: "Check the path. A relative one starts at the first root, so a file of another root needs its whole path",
    });
  }
  if (!info.isFile) throw invalid(`Cannot read ${quote(typed)}: it is not a file`, "Pass the path of one document");
  if (info.size <= MAX_FILE_MB << 20) return real;
  throw new ToolError("too_large", `${quote(typed)} is larger than ${MAX_FILE_MB} MB`, { hint: "Split it first" });
}
