// Rewrites a Word file for the converter.
import { unescape } from "node:querystring";
import { escapeText } from "entities/escape";
import type { Parts } from "./archive.ts";
import { COMMENT, END, type Extras, INSERT, marginsOf, rewrite, shifted } from "./marks.ts";
import { inFont, symbolOf } from "./symbols.ts";
import { all, attribute, innermost, relationsOf, wordsIn } from "./xml.ts";

const TEXT = /(?<=<w:t(?: [^<>]*)?>)[^<]+/g;
const [MIN_SHIFT, MAX_MARK_CHARS] = [5, 3];

const valueOf = (xml: string, name: string) => new RegExp(`<w:${name} w:val="([^"]*)`).exec(xml)?.[1];
const current = (xml: string) =>
  spelt(xml.replace(innermost("w:(?:delText|instrText)"), "").replace(innermost("mc:Fallback"), ""));

/** The first mention decides, so a run's own format goes before its style's. */
function isOn(xml: string, name: string): boolean {
  const [tag] = new RegExp(`<w:${name}\\b[^<>]*>`).exec(xml) ?? [];
  return tag !== undefined && !/^(0|false|off)$/.test(attribute(tag, "w:val"));
}

/** Converters raise an exponent by half-points. So do they nudge text into line, but by less, or more of it. */
function shiftOf(format: string, run: string): string | undefined {
  const position = valueOf(format, "position");
  const isMark = Math.abs(Number(position)) >= MIN_SHIFT && wordsIn(run).length <= MAX_MARK_CHARS;
  return valueOf(format, "vertAlign")?.replace("baseline", "") || (isMark ? position : undefined);
}

export function docx(parts: Parts): Extras {
  const byId = (part: string, tag: string, id: string) =>
    new Map<string | undefined, string>(
      all(parts.get(`word/${part}.xml`), tag).map((xml) => [attribute(xml, id), xml]),
    );
  const styles = byId("styles", "w:style", "w:styleId"), comments = byId("comments", "w:comment", "w:id");
  const hiding = new Set(styles.keys().filter((id) => isOn(styles.get(id)!, "vanish")));
  const targets = relationsOf(parts, "word/document.xml"), inserts: string[] = [];

  function rewriteRun(run: string): string {
    const comment = comments.get(/<w:commentReference w:id="(\d+)"/.exec(run)?.[1]);
    if (comment) return `<w:r><w:t>${COMMENT}${wordsIn(current(comment))}${END}</w:t></w:r>`;
    const format = run + (styles.get(valueOf(run, "rStyle")) ?? ""), font = attribute(format, "w:ascii");
    const shown = spelt(run.replace(TEXT, (text) => inFont(font, text)));
    return isOn(format, "vanish") ? shown.replace(TEXT, "") : shifted(shown, TEXT, shiftOf(format, shown));
  }

  /** The converter drops a word with its reading above it. */
  function rewriteRuby(ruby: string): string {
    const shown = current(ruby).replace(innermost("w:r"), rewriteRun);
    const [base, reading] = ["w:rubyBase", "w:rt"].map((tag) => wordsIn(all(shown, tag).join("")));
    return `<w:t>${base}${reading && `(${reading})`}</w:t>`;
  }

  /** A style that hides a paragraph does so as the last word on each run's format. */
  function rewriteParagraph(one: string): string {
    return hiding.has(valueOf(one, "pStyle")) ? one.replaceAll("</w:r>", "<w:vanish/></w:r>") : one;
  }

  rewrite(parts, /^word\/(document\d*|footnotes|endnotes)\.xml$/, (xml) =>
    withoutDeleted(unwrapped(xml))
      .replace(innermost("w:p"), rewriteParagraph)
      .replace(innermost("w:ruby"), rewriteRuby)
      .replace(innermost("w:r"), rewriteRun)
      .replace(/<w:altChunk\b[^<>]*>|<\/w:altChunk>/g, (tag) => {
        const count = tag[1] !== "/" && inserts.push(htmlOf(parts.get(targets.get(attribute(tag, "r:id")) ?? "")));
        return count ? `<w:p><w:r><w:t>${INSERT}${count}${END}</w:t></w:r></w:p>` : "";
      }));
  const margins = [...parts].flatMap(([name, xml]) => /^word\/(header|footer)\d*\.xml$/.test(name) ? current(xml) : []);
  return { margins: marginsOf(margins), inserts };
}

/** The converter drops a row in a content control. */
function unwrapped(xml: string): string {
  // The first is an earlier format of a run, which a tracked change has replaced.
  return xml.replace(innermost("w:rPrChange"), "").replace(innermost("w:(?:sdt|sdtEnd|customXml)Pr"), "")
    .replace(/<\/?w:(sdt|sdtContent|customXml)(\s[^<>]*)?>/g, "");
}

/** Word stores some characters, and a form's answers, as elements. The converter would make 1020 of 10-20. */
function spelt(xml: string): string {
  return xml.replace(/<w:(noBreakHyphen|sym)\b[^<>]*>(\s*<\/w:\1>)?/g, (element, name) => {
    const code = Number.parseInt(attribute(element, "w:char"), 16);
    return `<w:t>${name === "sym" ? escapeText(symbolOf(attribute(element, "w:font"), code)) : "-"}</w:t>`;
  }).replace(innermost("w:fldChar"), (field) => `<w:t>${answerOf(field)}</w:t>${field}`);
}

function answerOf(field: string): string {
  if (field.includes("<w:checkBox")) {
    return isOn(field, field.includes("<w:checked") ? "checked" : "default") ? "☒" : "☐";
  }
  const chosen = Number(valueOf(field, "result") ?? valueOf(field, "default") ?? 0);
  return attribute(field.match(/<w:listEntry [^<>]*>/g)?.[chosen] ?? "", "w:val");
}

/** Programs that make a Word file of a web page leave the page in it, bare or as a mail message, for Word to convert. */
function htmlOf(part = ""): string {
  if (/^\s*</.test(part)) return part;
  const [boundary] = /^--\S+/m.exec(part) ?? [];
  // What follows the last boundary is no part, or one that is cut short.
  const [, head = "", body] = (boundary ? part.split(boundary).slice(1, -1) : [])
    .map((section) => /^([^]*?)\r?\n\r?\n([^]*)/.exec(section))
    .find((section) => /^Content-Type: *text\/html/im.test(section?.[1] ?? "")) ?? [];
  if (!body || /Encoding: *base64/i.test(head)) return "[A document that is embedded here cannot be read]";
  if (!/quoted-printable/i.test(head)) return body;
  return body.replace(/=\r?\n/g, "").replace(/(=[\dA-F]{2})+/g, (bytes) => unescape(bytes.replaceAll("=", "%")));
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
