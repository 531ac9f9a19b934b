// The converter drops raised text's position, slides' bounds and comments, and keeps hidden text. So these are written
// into the text beforehand, between characters that Unicode keeps for a program's own use.
import { posix } from "node:path";
import { unescape } from "node:querystring";
import { decodeXML } from "entities/decode";
import { escapeText } from "entities/escape";
import type { Parts } from "./archive.ts";
import { withShapesInOrder } from "./shapes.ts";
import { symbolOf } from "./symbols.ts";
import { all, attribute, innermost, relationsOf, wordsIn } from "./xml.ts";

export const RAISED = "\ufdd1", LOWERED = "\ufdd2", COMMENT = "\ufdd3", SLIDE = "\ufdd4", END = "\ufdd5";

export interface Extras {
  /** The distinct texts at the top and the foot of the pages. */
  margins: string[];
  /** Each slide in the order shown, and whether the show skips it. */
  slides?: { hidden: boolean }[];
  /** Chapters that the book lists and lacks. */
  missing?: string[];
}

export function titleOf(parts: Parts): string {
  const name = parts.keys().find((name) => /^(docProps\/core\.xml|meta\.xml)$|\.opf$/.test(name));
  return decodeXML(wordsIn(all(parts.get(name ?? ""), "dc:title")[0] ?? ""));
}

function rewrite(parts: Parts, names: RegExp, change: (xml: string) => string): void {
  for (const [name, xml] of parts) if (names.test(name)) parts.set(name, change(xml));
}

/** Marks the text in `xml` where its format raises or lowers it. */
function shifted(xml: string, text: RegExp, position = ""): string {
  const mark = /^(sup|[1-9])/.test(position) ? RAISED : /^(sub|-)/.test(position) ? LOWERED : "";
  return mark ? xml.replace(text, `${mark}$&${END}`) : xml;
}

function marginsOf(sources: string[]): string[] {
  // A page's number alone says nothing.
  return [...new Set(sources.map((xml) => decodeXML(wordsIn(xml))))].filter((text) => /\p{L}|\d{4}/u.test(text));
}

function docx(parts: Parts): Extras {
  const isHidden = (xml: string) => /<w:vanish(?! w:val="(0|false|off)")[ /]/.test(xml);
  const styles = new Map(all(parts.get("word/styles.xml"), "w:style").map((xml) => [attribute(xml, "w:styleId"), xml]));
  const comments = new Map(
    all(parts.get("word/comments.xml"), "w:comment").map((xml) => [attribute(xml, "w:id"), xml]),
  );
  const current = (xml: string) =>
    xml.replace(innermost("w:(?:delText|instrText)"), "").replace(innermost("mc:Fallback"), "");
  rewrite(parts, /^word\/(document\d*|footnotes|endnotes)\.xml$/, (xml) =>
    // An earlier format of a run, which a tracked change has replaced.
    withoutDeleted(spelt(xml).replace(innermost("w:rPrChange"), "")).replace(innermost("w:r"), (run) => {
      const comment = comments.get(/<w:commentReference w:id="(\d+)"/.exec(run)?.[1] ?? "");
      if (comment) return `<w:r><w:t>${COMMENT}${wordsIn(current(spelt(comment)))}${END}</w:t></w:r>`;
      const format = run + (styles.get(/<w:rStyle w:val="([^"]*)"/.exec(run)?.[1] ?? "") ?? "");
      if (isHidden(format)) return run.replace(innermost("w:t"), "");
      return shifted(run, /(?<=<w:t(?: [^>]*)?>)[^<]+/g, /<w:vertAlign w:val="(\w+)/.exec(format)?.[1]);
    }));
  return {
    margins: marginsOf(
      [...parts].flatMap(([name, xml]) => /^word\/(header|footer)\d*\.xml$/.test(name) ? current(spelt(xml)) : []),
    ),
  };
}

/** Word stores some characters as elements. The converter drops those, and so would make 1020 of 10-20. */
function spelt(xml: string): string {
  return xml.replace(/<w:(noBreakHyphen|sym)\b[^>]*>(\s*<\/w:\1>)?/g, (element, name) => {
    const code = Number.parseInt(attribute(element, "w:char"), 16);
    return `<w:t>${name === "sym" ? escapeText(symbolOf(attribute(element, "w:font"), code)) : "-"}</w:t>`;
  });
}

/** Rows and whole paragraphs that a tracked change removes, which would keep their places and numbers. */
function withoutDeleted(xml: string): string {
  if (!xml.includes("<w:del")) return xml;
  return xml.replace(innermost("w:tr"), (row) => /<w:del\b/.test(all(row, "w:trPr").join("")) ? "" : row)
    .replace(
      innermost("w:p"),
      (one) => /<w:del\b/.test(all(one, "w:pPr").join("")) && !/<w:t[\s>]/.test(one) ? "" : one,
    );
}

function pptx(parts: Parts): Extras {
  const targets = relationsOf(parts, "ppt/presentation.xml");
  rewrite(
    parts,
    /^ppt\/(slides|notesSlides)\/[^/]*$/,
    (xml) =>
      xml.replace(
        innermost("a:r"),
        (run) => shifted(run, /(?<=<a:t>)[^<]+/, attribute(run, "baseline")),
      ),
  );
  const slides = (parts.get("ppt/presentation.xml")?.match(/<p:sldId [^>]*>/g) ?? []).map((entry, at) => {
    const name = targets.get(attribute(entry, "r:id")) ?? "", xml = parts.get(name) ?? "";
    const shape = `<p:sp><p:txBody><a:p><a:r><a:t>${SLIDE}${at + 1}${END}</a:t></a:r></a:p></p:txBody></p:sp>`;
    if (xml) parts.set(name, withShapesInOrder(parts, name).replace(/<p:spTree(?: [^>]*)?>/, `$&${shape}`));
    return { hidden: /<p:sld [^>]*show="(0|false)"/.test(xml) };
  });
  return { margins: [], slides };
}

function odt(parts: Parts): Extras {
  const source = parts.get("styles.xml") ?? "";
  const styles = new Map(
    all(source + parts.get("content.xml"), "style:style").map((xml) => [attribute(xml, "style:name"), xml]),
  );
  rewrite(
    parts,
    /^content\.xml$/,
    (xml) =>
      xml.replace(innermost("office:annotation"), (note) => COMMENT + wordsIn(all(note, "text:p").join("")) + END)
        .replace(innermost("text:section"), (part) => /^<[^>]*\stext:display="none"/.test(part) ? "" : part)
        .replace(innermost("text:span"), (span) => {
          const format = styles.get(attribute(span, "text:style-name")) ?? "";
          if (format.includes('text:display="none"')) return "";
          return span.includes("<text:note") ? span : shifted(span, /[^]+/, attribute(format, "style:text-position"));
        }),
  );
  return { margins: marginsOf(all(source, "style:(?:header|footer)(?:-left|-first)?")) };
}

function epub(parts: Parts): Extras {
  rewrite(parts, /./, (xml) =>
    // A link up there leads to a footnote.
    xml.replace(innermost("(su[bp])"), (part, tag) => part.includes("<a ") ? `[${part}]` : shifted(part, /[^]+/, tag))
      .replace(/(<a\s[^>]*noteref[^>]*>)(\d+)(?=<\/a>(?!\s*<\/sup>))/g, "$1[$2]")
      // The converter would run terms and their meanings into one paragraph.
      .replace(/(?<=<\/?)d[ltd](?=[\s/>])/g, (tag) => tag === "dt" ? "p" : "div"));
  const book = parts.keys().find((name) => name.endsWith(".opf")) ?? "";
  const chapters = parts.get(book)?.match(/<(\w+:)?item\s[^>]*application\/xhtml[^>]*>/g)
    ?.map((item) => posix.join(posix.dirname(book), unescape(decodeXML(attribute(item, "href")))));
  return { margins: [], missing: chapters?.filter((name) => !parts.has(name)) };
}

export const PREPARE = { docx, pptx, odt, epub };
