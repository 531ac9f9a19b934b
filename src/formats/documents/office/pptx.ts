// Rewrites a deck for the converter.
import type { Parts } from "./archive.ts";
import { COMMENT, END, type Extras, rewrite, shifted, SLIDE } from "./marks.ts";
import { withShapesInOrder } from "./shapes.ts";
import { inFont } from "./symbols.ts";
import { all, attribute, innermost, relationsOf, wordsIn } from "./xml.ts";

const TEXT = /(?<=<a:t>)[^<]+/;
const FOOTER = /<p:ph [^<>]*type="ftr"[^<>]*\/>/;

const shapeOf = (text: string) => `<p:sp><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;

export function pptx(parts: Parts): Extras {
  const targets = relationsOf(parts, "ppt/presentation.xml"), footers = new Set<string>();
  rewrite(parts, /^ppt\/(slides|notesSlides)\/[^/]*$/, (xml) => xml.replace(innermost("a:r"), rewriteRun));

  function shown(shape: string): string {
    if (/<p:cNvPr [^<>]*hidden="(1|true)"/.test(shape)) return "";
    // The converter drops every footer, though one may name its slide's source.
    return FOOTER.test(shape) && footers.size < footers.add(wordsIn(shape)).size ? shape.replace(FOOTER, "") : shape;
  }

  const slides = (parts.get("ppt/presentation.xml")?.match(/<p:sldId [^<>]*>/g) ?? []).map((entry, at) => {
    const name = targets.get(attribute(entry, "r:id")) ?? "", xml = parts.get(name) ?? "";
    const comments = [...relationsOf(parts, name).values()].filter((target) => target.includes("/comments/"))
      .flatMap((target) => all(parts.get(target), "(?:p:text|p188:txBody)"))
      .map((comment) => shapeOf(COMMENT + wordsIn(comment) + END));
    if (xml) {
      parts.set(
        name,
        withShapesInOrder(parts, name).replace(innermost("p:sp"), shown)
          .replace(/<p:spTree(?: [^<>]*)?>/, `$&${shapeOf(SLIDE + (at + 1) + END)}`)
          .replace("</p:spTree>", (end) => comments.join("") + end),
      );
    }
    return { hidden: /<p:sld [^<>]*show="(0|false)"/.test(xml) };
  });
  return { margins: [], slides };
}

function rewriteRun(run: string): string {
  const font = (tag: string) => new RegExp(`<a:${tag} [^<>]*typeface="([^"]*)`).exec(run)?.[1] ?? "";
  const spelt = (text: string) =>
    inFont(font("latin"), text).replace(/[\uf020-\uf0ff]/g, (one) => inFont(font("sym"), one));
  return shifted(run.replace(TEXT, spelt), TEXT, attribute(run, "baseline"));
}
