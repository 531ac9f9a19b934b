import { decodeXML } from "entities/decode";
import { Parser } from "saxen";
import type { Progress } from "../table.ts";
import type { Zip } from "./zip.ts";

export type Attributes = Record<string, string | undefined>;

/** Names come without their prefix. Text and attributes come as written: pass them to `decode`. */
export interface XmlHandlers {
  open?(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
  /** Is offered each element that has this start. It gives the element's end if it has read it, and otherwise `at`. */
  usual?: { start: string; read(xml: string, at: number): number };
}

/** No field comes near this, and the parser holds a run of text whole. */
const MAX_RUN = 8 << 20;
const LONGEST_MATCH = 10_000;

const local = (name: string) => name.slice(name.indexOf(":") + 1);

/** Parses a part, and pauses after each piece, so that the caller can pass on what its handlers collected. */
export async function* parsePart(zip: Zip, part: string, handlers: XmlHandlers, progress?: Progress) {
  const parser = new Parser();
  const decoder = new TextDecoder();
  let run = 0, done = 0, rest = "", { usual } = handlers;
  parser.on("openTag", (name: string, attributes: () => Attributes) => {
    run = 0;
    handlers.open?.(local(name), attributes);
  });
  parser.on("closeTag", (name: string) => handlers.close?.(local(name)));
  parser.on("text", (text: string) => handlers.text?.(text));
  parser.on("cdata", (text: string) => handlers.text?.(text.replaceAll("&", "&amp;")));
  parser.on("error", (error: Error) => {
    throw zip.damaged(`${part} is broken (${error.message})`);
  });
  const write = (xml: string) => {
    // Inside a comment or the like, what looks like an element is none.
    if (usual && /<!|<\?(?!xml )/.test(xml)) usual = undefined;
    let from = 0;
    for (let at = 0; usual && (at = xml.indexOf(usual.start, at)) >= 0; at = Math.max(from, at + 1)) {
      if (from < at) parser.write(xml.slice(from, at));
      from = usual.read(xml, at);
      run = 0;
    }
    parser.write(xml.slice(from));
  };
  for await (const bytes of zip.read(part)) {
    run += bytes.length;
    const text = rest + decoder.decode(bytes, { stream: true });
    // The parser misreads a tag that is cut off after a ">" in an attribute, so it gets the last tag only when whole.
    const end = Math.max(text.lastIndexOf("<"), 0);
    write(text.slice(0, end));
    rest = text.slice(end);
    if (run > MAX_RUN) throw zip.damaged(`${part} holds a value of over ${MAX_RUN >> 20} MB`);
    progress?.(done += bytes.length, zip.sizeOf(part)!);
    yield;
  }
  parser.write(rest).end();
}

export async function parseWhole(zip: Zip, part: string, handlers: XmlHandlers): Promise<void> {
  await Array.fromAsync(parsePart(zip, part, handlers));
}

/** The text of a part, in pieces that end just before one of `starts`. Searching it is far quicker than parsing it. */
export async function* piecesOf(zip: Zip, part: string, ...starts: string[]): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const bytes of zip.read(part)) {
    const text = rest + decoder.decode(bytes, { stream: true });
    const end = Math.max(...starts.map((start) => text.lastIndexOf(start)), text.length - LONGEST_MATCH, 0);
    yield text.slice(0, end);
    rest = text.slice(end);
  }
  yield rest;
}

/** Workbooks write the characters that XML forbids as `_x000D_`. */
export function decode(text = ""): string {
  if (!/[&\r_]/.test(text)) return text;
  return decodeXML(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text)
    .replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}
