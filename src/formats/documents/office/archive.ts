// The zip archive of an office file or a book, as the text of its parts.
import {
  ERR_INVALID_UNCOMPRESSED_SIZE,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { isToolError, ToolError } from "../../../core/errors.ts";
import { damaged, needsPassword } from "../document.ts";

/** By name. */
export type Parts = Map<string, string>;

const MAX_UNPACKED_MB = 300, MAX_TEXT_MB = 50, MAX_PARTS = 50_000;
/** The converter holds a tree of each part. */
const MAX_TAGS = 1_500_000;
/** A book's chapters may have any name, so this tells what holds no text. */
export const BINARY =
  /\.(png|jpe?g|gif|bmp|tiff?|[ew]m[fz]|svg|sv[mz]|webp|wdp|bin|xls[xmb]?|pdf|[ot]tf|odttf|fntdata|woff2?|mp[34]|m4[av]|mov|wav|wmv|avi)$|\/(media|embeddings)\/|^ObjectReplacements\//i;
const OPTIONS = { useWebWorkers: false, checkCrc32: true, strictness: "tolerant" } as const;

/** Pictures and the like are never unpacked. */
export async function unpack(bytes: Uint8Array): Promise<Parts> {
  const parts: Parts = new Map();
  try {
    const wanted = [];
    let size = 0, textSize = 0, count = 0;
    for await (
      const entry of new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes)), OPTIONS).getEntriesGenerator()
    ) {
      if (entry.encrypted) throw needsPassword("file");
      if ((size += entry.uncompressedSize) > MAX_UNPACKED_MB << 20) throw tooLarge(`${MAX_UNPACKED_MB} MB`);
      if (++count > MAX_PARTS) throw tooLarge(`${MAX_PARTS} parts`);
      if (entry.directory || BINARY.test(entry.filename)) continue;
      if ((textSize += entry.uncompressedSize) > MAX_TEXT_MB << 20) {
        throw tooLarge(`${MAX_TEXT_MB} MB of text and markup`);
      }
      wanted.push(entry);
    }
    for (const entry of wanted) {
      const data = await entry.getData(new Uint8ArrayWriter());
      if (data.reduce((tags, byte) => tags + Number(byte === 0x3c), 0) > MAX_TAGS) {
        throw tooLarge(`${MAX_TAGS} tags in one part`);
      }
      const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(String.fromCharCode(...data.subarray(0, 100)))?.[1];
      const text = new TextDecoder(data[0] === 0xff ? "utf-16le" : data[0] === 0xfe ? "utf-16be" : declared).decode(
        data,
      );
      parts.set(entry.filename.replaceAll("\\", "/"), text.replace(/^<\?xml[^>]*>/, ""));
    }
  } catch (error) {
    if (isToolError(error)) throw error;
    if ((error as Error).message === ERR_INVALID_UNCOMPRESSED_SIZE) {
      throw tooLarge("it states, so it may also be damaged");
    }
    throw damaged("file", "its zip archive is cut short or corrupt");
  }
  return parts;
}

export async function pack(parts: Parts): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level: 0 });
  for (const [name, text] of parts) await zip.add(name, new Uint8ArrayReader(new TextEncoder().encode(text)));
  return zip.close();
}

function tooLarge(limit: string): ToolError {
  return new ToolError("too_large", `The file's archive unpacks to more than ${limit}`, {
    hint: "Ask the user for a copy that is split into parts",
  });
}
