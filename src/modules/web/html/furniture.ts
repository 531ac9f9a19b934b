// Recognises what surrounds a page's content, by the tags, roles and names that authors give it.
import type { Block } from "./blocks.ts";
import { closest, contains, type Element, isHidden, namesOf } from "./tree.ts";

const TAGS = /^(nav|footer|aside|dialog|menu)$/;
const ROLES = /^(navigation|banner|contentinfo|complementary|(alert)?dialog|menu(bar)?|search|toolbar|tooltip)$/;
const NAMES = words(`nav navbar navigation menu megamenu footer sidebar breadcrumbs? pagination pager toc masthead
  cookies? consent gdpr modal popup drawer dropdown newsletter subscribe subscription signup login
  share sharing social related recommend(ed|ations?)? trending popular promo sponsored ads? advert(isement)?
  byline dateline bio copyright disclaimer statement feedback filters? facets?`);
/** An aside that is part of the text: a warning, a tip, a footnote. */
const CALLOUT = words("note notes tip warning caution danger important info admonition callout alert footnotes?");
const COMMENTS = words("comments? replies");
const CAPTION = words("captions? credits? gallery slideshow");

function words(list: string): RegExp {
  return new RegExp(`(^|[^a-z])(${list.trim().split(/\s+/).join("|")})($|[^a-z])`);
}

/** Classes alone say what a section is: its id is often just its heading, such as "cookies". */
function labelOf(element: Element): string {
  const isTitled = element.tag === "section" || /^(h\d|dt|dl|p|li|tr|td|pre)$/.test(element.tag) ||
    /(^|\s)section(\s|$)/.test(element.attrs.class ?? "");
  return (isTitled ? element.attrs.class ?? "" : namesOf(element))
    // A post's own tags and utility classes with variants name no part of the page.
    .replace(/(?<!\S)((tag|category|has|with|no)-\S*|\S*[:[]\S*)/g, "")
    .replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
}

function isFurniture(element: Element): boolean {
  const { tag, attrs } = element;
  if (tag === "aside" && CALLOUT.test(`${labelOf(element)} ${attrs.role}`)) return false;
  if (tag === "header" && !closest(element, ({ tag }) => /^(article|main|section|li)$/.test(tag))) return true;
  if (tag === "footer" && element.parent?.tag === "blockquote") return false;
  if (TAGS.test(tag) || ROLES.test(attrs.role ?? "") || attrs["aria-modal"] === "true") return true;
  return NAMES.test(labelOf(element)) && !contains(element, ({ tag }) => tag === "blockquote");
}

/** The words under a picture, which say little without it. Those of a table or a listing are content. */
function isCaption(element: Element): boolean {
  if (element.tag !== "figcaption" && !CAPTION.test(labelOf(element))) return false;
  const figure = element.tag === "figcaption" ? element.parent! : element;
  return !contains(figure, ({ tag }) => tag === "table" || tag === "pre" || tag === "blockquote");
}

/** A tab that is not the first one, or what React streams in, is hidden only until a script shows it. */
function isConcealed(element: Element): boolean {
  const { role, id = "", hidden } = element.attrs;
  return isHidden(element) && role !== "tabpanel" && hidden !== "until-found" && !/^S:\w+$/.test(id);
}

type BlockTest = (block: Block) => boolean;
export type Surroundings = Record<"furniture" | "comment" | "caption" | "hidden", BlockTest>;

/** `isWrapper` spares the elements around the content itself, which may have any name, such as "with-sidebar". */
export function surroundings(isWrapper: (element: Element) => boolean): Surroundings {
  const inside = (test: (element: Element) => boolean): BlockTest => {
    const answers = new Map<Element, boolean>();
    const check = (element?: Element): boolean => {
      if (!element || isWrapper(element)) return false;
      if (!answers.has(element)) answers.set(element, check(element.parent) || test(element));
      return answers.get(element)!;
    };
    // Inside a listing, "comment" and the like are the highlighter's names.
    return ({ owner, nodes }) => owner.tag === "pre" ? check(owner) : nodes.every(({ parent }) => check(parent));
  };
  return {
    furniture: inside(isFurniture),
    comment: inside((element) => COMMENTS.test(labelOf(element))),
    caption: inside(isCaption),
    hidden: inside(isConcealed),
  };
}
