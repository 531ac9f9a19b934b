// A page as plain objects: far lighter than a DOM, and holding only what can be read.

export interface Element {
  tag: string;
  attrs: Record<string, string | undefined>;
  children: Node[];
  parent?: Element;
  /** Its names as plain words, kept once they are worked out. */
  label?: string;
}

export interface Text {
  text: string;
  parent: Element;
}

export type Node = Element | Text;

/** Elements that begin and end a paragraph. */
const BLOCK_TAGS = new Set(
  `address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody td tfoot th thead
  tr ul`.split(/\s+/),
);

export const isText = (node: Node): node is Text => "text" in node;
export const isBlock = ({ tag }: Element): boolean => BLOCK_TAGS.has(tag);
export const isHeading = ({ tag }: Element): boolean => /^h[1-6]$/.test(tag);
export const isMain = ({ tag, attrs }: Element): boolean => tag === "main" || attrs.role === "main";
/** The pattern passes over single spaces, since each match costs memory. */
export const collapse = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ");
export const squeeze = (text: string): string => collapse(text).trim();

export function childElements({ children }: Element): Element[] {
  return children.filter((child): child is Element => !isText(child));
}

/** The elements below `root` that pass `test`, in the page's order. */
export function findAll(root: Element, test: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of root.children) {
    if (isText(child)) continue;
    if (test(child)) found.push(child);
    findAll(child, test, found);
  }
  return found;
}

export function contains(root: Element, test: (element: Element) => boolean): boolean {
  return root.children.some((child) => !isText(child) && (test(child) || contains(child, test)));
}

/** The element itself or its nearest ancestor that passes `test`. */
export function closest(element: Element | undefined, test: (element: Element) => boolean): Element | undefined {
  while (element && !test(element)) element = element.parent;
  return element;
}

export function textOf(node: Node): string {
  return isText(node) ? node.text : node.tag === "br" ? "\n" : node.children.map(textOf).join("");
}

/** What an element's author called it. */
export function namesOf({ attrs }: Element): string {
  return `${attrs.class ?? ""} ${attrs.id ?? ""}`;
}

export function isHidden({ attrs }: Element): boolean {
  return attrs.hidden !== undefined || /display\s*:\s*none|visibility\s*:\s*hidden/i.test(attrs.style ?? "");
}
