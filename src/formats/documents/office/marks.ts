// The converter drops raised text's position, slides' bounds and comments, and keeps hidden text. So each format is
// rewritten beforehand, with marks in characters that Unicode keeps for a program's own use.
import { decodeXML } from "entities/decode";
import type { Parts } from "./archive.ts";
import { wordsIn } from "./xml.ts";

export const RAISED = "\ufdd1",
  LOWERED = "\ufdd2",
  COMMENT = "\ufdd3",
  SLIDE = "\ufdd4",
  INSERT = "\ufdd5",
  END = "\ufdd6";

export interface Extras {
  /** The distinct texts at the top and the foot of the pages. */
  margins: string[];
  /** Each slide in the order shown, and whether the show skips it. */
  slides?: { hidden: boolean }[];
  /** The HTML that each INSERT mark stands for. */
  inserts?: string[];
}

export function rewrite(parts: Parts, names: RegExp, change: (xml: string) => string): void {
  for (const [name, xml] of parts) if (names.test(name)) parts.set(name, change(xml));
}

/** Marks the text in `xml` where its format raises or lowers it. */
export function shifted(xml: string, text: RegExp, position = ""): string {
  const mark = /^(sup|[1-9])/.test(position) ? RAISED : /^(sub|-)/.test(position) ? LOWERED : "";
  return mark ? xml.replace(text, `${mark}$&${END}`) : xml;
}

export function marginsOf(sources: string[]): string[] {
  // A page's number alone says nothing.
  return [...new Set(sources.map((xml) => decodeXML(wordsIn(xml))))].filter((text) => /\p{L}|\d{4}/u.test(text));
}
