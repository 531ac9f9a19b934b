// Patterns over the XML of a part, which is far cheaper than a tree of it.
import { posix } from "node:path";
import type { Parts } from "./archive.ts";

/** Elements of that name that hold no other of it. */
export const innermost = (name: string): RegExp =>
  new RegExp(`<${name}(?:\\s[^<>]*)?(?<!/)>(?:(?!<${name}[\\s>])[^])*?</${name}>`, "g");
export const attribute = (xml: string, name: string): string =>
  new RegExp(`\\s${name}\\s*=\\s*(["'])([^<]*?)\\1`).exec(xml)?.[2] ?? "";
export const all = (xml: string | undefined, name: string): string[] => xml?.match(innermost(name)) ?? [];
/** Still escaped for XML. */
export const wordsIn = (xml: string): string =>
  xml.replace(/<(\/\w+:p|\w+:(tab|br|s))\b[^<>]*>/g, " ").replace(/<[^<>]*>/g, "").replace(/\s+/g, " ").trim();

/** The outermost elements of a run of them. Markup that is not sound has none, and must reach the converter as it is. */
export function elementsIn(xml: string): string[] | undefined {
  const found: string[] = [];
  let depth = 0, start = 0, end = 0;
  for (const { 0: tag, index } of xml.matchAll(/<[^<>!?]([^<>"]|"[^"<]*")*>/g)) {
    if (!depth && xml.slice(end, start = index).trim()) return undefined;
    depth += tag[1] === "/" ? -1 : Number(!tag.endsWith("/>"));
    if (!depth) found.push(xml.slice(start, end = index + tag.length));
  }
  return xml.slice(end).trim() ? undefined : found;
}

/** The names of the parts that a part refers to, by their ids. */
export function relationsOf(parts: Parts, name: string): Map<string, string> {
  const { dir, base } = posix.parse(name);
  return new Map(
    parts.get(`${dir}/_rels/${base}.rels`)?.match(/<Relationship [^<>]*>/g)
      ?.map((xml) => [attribute(xml, "Id"), posix.resolve("/", dir, attribute(xml, "Target")).slice(1)]),
  );
}
