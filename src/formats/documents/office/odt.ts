// Rewrites an OpenDocument text for the converter.
import type { Parts } from "./archive.ts";
import { COMMENT, END, type Extras, marginsOf, rewrite, shifted } from "./marks.ts";
import { inFont } from "./symbols.ts";
import { all, attribute, elementsIn, innermost, wordsIn } from "./xml.ts";

export function odt(parts: Parts): Extras {
  const source = parts.get("styles.xml") ?? "";
  const styles = new Map(
    all(source + parts.get("content.xml"), "style:style").map((xml) => [attribute(xml, "style:name"), xml]),
  );

  function rewriteSpan(span: string): string {
    const format = styles.get(attribute(span, "text:style-name")) ?? "";
    if (format.includes('text:display="none"')) return "";
    if (span.includes("<text:note")) return span;
    const spelt = span.replace(/[\uf020-\uf0ff]/g, (one) => inFont(attribute(format, "style:font-name"), one));
    return shifted(spelt, /[^]+/, attribute(format, "style:text-position"));
  }

  rewrite(parts, /^content\.xml$/, (xml) =>
    withDrawingsInText(xml)
      .replace(innermost("office:annotation"), (note) => COMMENT + wordsIn(all(note, "text:p").join("")) + END)
      .replace(innermost("text:section"), (part) => /^<[^<>]*\stext:display="none"/.test(part) ? "" : part)
      .replace(innermost("text:span"), rewriteSpan)
      .replace(innermost("text:ruby-text"), "($&)")
      .replace(innermost("text:numbered-paragraph"), (one) =>
        all(one, "text:(?:p|h)").join("").replace(">", () => `>${wordsIn(all(one, "text:number").join(""))} `))
      .replace(/<field:param field:name="Checkbox_Checked" field:value="(\w+)"\/>/g, (_, on) =>
        on === "true" ? "☒" : "☐"));
  return { margins: marginsOf(all(source, "style:(?:header|footer)(?:-left|-first)?")) };
}

/** The converter runs the paragraphs of shapes together, and drops a drawing that is fixed to the page. */
function withDrawingsInText(xml: string): string {
  const boxed = xml.replace(
    innermost("draw:(?:custom-shape|rect|ellipse|circle|polygon|caption|line|connector)"),
    (shape) =>
      `<draw:frame><draw:text-box>${
        shape.slice(shape.indexOf(">") + 1, shape.lastIndexOf("<"))
      }</draw:text-box></draw:frame>`,
  );
  if (!xml.includes('text:anchor-type="page"')) return boxed;
  return boxed.replace(
    /(?<=<office:text(?:\s[^<>]*)?>)[^]*(?=<\/office:text>)/,
    (body) =>
      elementsIn(body)?.map((one) => one.startsWith("<draw:") ? `<text:p>${one}</text:p>` : one).join("") ?? body,
  );
}
