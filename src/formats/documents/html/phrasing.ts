// What the elements within a paragraph mean for its text.
import { lowered, type Style } from "../markdown/inline.ts";
import { contains, type Element, isHidden, isText, squeeze, textOf } from "./tree.ts";

const STYLES = new Map<string, Style>([
  ...["b", "strong"].map((tag) => [tag, { bold: true }] as const),
  ...["i", "em"].map((tag) => [tag, { italic: true }] as const),
  ...["s", "del", "strike"].map((tag) => [tag, { struck: true }] as const),
  ...["code", "kbd", "samp", "tt"].map((tag) => [tag, { code: true }] as const),
]);
/** Neither fits a trademark sign, the end of "1st", or a footnote's mark in brackets. */
const EXPONENT = /^([-−–+]?[\d.]+|[a-z])$/;
const COMPOUND_EXPONENT = /^[-−–+]?([\d.]+[a-z]?|[a-z])( ?[-−–+/] ?([\d.]+[a-z]?|[a-z]))*$/;

export function styleWithin({ tag, attrs }: Element, outer: Style): Style {
  const isStruck = /text-decoration[^;]*line-through/.test(attrs.style ?? "") ||
    /(^|\s)line-through(\s|$)/.test(attrs.class ?? "");
  const own = STYLES.get(isStruck ? "s" : tag);
  return own ? { ...outer, ...own } : outer;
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
export function marksAround(element: Element, textBefore = ""): [before?: string, after?: string] {
  const { tag } = element;
  if (tag === "button" || tag === "label") return [" ", " "];
  if (tag === "rt") return ["(", ")"];
  if (isBareNoteMark(element)) return ["[", "]"];
  const position = /vertical-align: *(su[bp])/.exec(element.attrs.style ?? "")?.[1] ?? tag;
  if (position !== "sub" && position !== "sup") return [];
  const text = textOf(element).trim();
  if (position === "sub") {
    const siblings = element.parent!.children, next = /\d$/.test(text) && siblings[siblings.indexOf(element) + 1];
    const [before, after] = lowered(text, textBefore, next ? textOf(next) : "").split(text);
    return [before, after];
  }
  // A link up there leads to a footnote, which needs a mark only after a number.
  if (contains(element, ({ tag }) => tag === "a") && !/\d$/.test(textBefore)) return [];
  return EXPONENT.test(text) ? ["^"] : COMPOUND_EXPONENT.test(text) ? ["^(", ")"] : [];
}

/** One that only a style sheet raises. */
function isBareNoteMark({ attrs, children, parent }: Element): boolean {
  return (attrs.role ?? attrs["epub:type"] ?? "").includes("noteref") && parent?.tag !== "sup" &&
    children.every((child) => isText(child) && /^\d+$/.test(child.text));
}
