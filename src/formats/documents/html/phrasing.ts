// What the elements within a paragraph mean for its text.
import type { Style } from "../markdown/inline.ts";
import { contains, type Element, isHidden, squeeze, textOf } from "./tree.ts";

const STYLES = new Map<string, Style>([
  ...["b", "strong"].map((tag) => [tag, { bold: true }] as const),
  ...["i", "em"].map((tag) => [tag, { italic: true }] as const),
  ...["s", "del", "strike"].map((tag) => [tag, { struck: true }] as const),
  ...["code", "kbd", "samp", "tt"].map((tag) => [tag, { code: true }] as const),
]);
/** Neither fits a trademark sign, the end of "1st", or a footnote's mark in brackets. */
const EXPONENT = /^([-−–+]?[\d.]+|[a-z])$/;
const COMPOUND_EXPONENT = /^[-−–+]?([\d.]+[a-z]?|[a-z])( ?[-−–+/] ?([\d.]+[a-z]?|[a-z]))*$/;

export function styleWithin({ tag }: Element, outer: Style): Style {
  return STYLES.has(tag) ? { ...outer, ...STYLES.get(tag) } : outer;
}

/** The words for an element that shows none. In a table of features, an icon may be all that says yes or no. */
export function iconLabel(element: Element): string {
  const label = ({ attrs }: Element) => squeeze(attrs["aria-label"] || attrs.alt || attrs.title || "");
  // The innermost label is the one nearest to what is drawn.
  const isIcon = label(element) && !isHidden(element) && !textOf(element).trim() &&
    !contains(element, (inner) => Boolean(label(inner)) || inner.tag === "input");
  return isIcon ? label(element) : "";
}

/** What keeps an element's text from running into its neighbours', so that 10⁶ does not read as 106. */
export function marksAround(element: Element): [before?: string, after?: string] {
  const { tag } = element;
  if (tag === "button" || tag === "label") return [" ", " "];
  if (tag === "rt") return ["(", ")"];
  // A link up there leads to a footnote.
  if (tag !== "sup" || contains(element, ({ tag }) => tag === "a")) return [];
  const raised = textOf(element).trim();
  return EXPONENT.test(raised) ? ["^"] : COMPOUND_EXPONENT.test(raised) ? ["^(", ")"] : [];
}
