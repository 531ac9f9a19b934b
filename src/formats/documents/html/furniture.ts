// Recognises what surrounds a page's content, by the tags, roles and names that authors give it.
import type { Block } from "./blocks.ts";
import { closest, contains, type Element, isHidden, isText, namesOf } from "./tree.ts";

type Test = (element: Element) => boolean;

const TAGS = /^(nav|footer|dialog|menu)$/;
const ROLES = /^(navigation|banner|contentinfo|(alert)?dialog|menu(bar)?|search|toolbar|tooltip)$/;
const NAMES = words(`nav navbar navigation menu megamenu footer sidebar breadcrumbs? pagination pager toc masthead
  cookies? consent gdpr modal popup drawer dropdown newsletter subscribe subscription signup login
  share sharing social related recommend(ed|ations?)? trending popular promo sponsored ads? advert(isement)?
  byline dateline bio copyright disclaimer statement feedback filters? facets?`);
/** Set apart, yet part of the text. */
const CALLOUT = words("note tip warning caution danger important admonition callout alert footnotes?");
const SECTION_CLASS = /(^|\s)((sub)*section|(ref)?sect\d|chapter|appendix)(-level-extent)?(\s|$)/;
const COMMENTS = words("comments? replies");
const CAPTION = words("captions? credits? gallery slideshow");

/** What a build tool adds to a class. Read as words, ad3f7c and AdGy0 would each name an advert. */
const HASH = /^(?=.*\d)[a-f\d]{6,}$|^(?!.*[a-z]{3})(?=.*[a-z]).+[A-Z]/;

export function words(list: string): RegExp {
  return new RegExp(`(^|[^a-z])(${list.trim().split(/\s+/).join("|")})($|[^a-z])`);
}

/** Whether its tag or class makes an element a part of a document. */
export function isSection({ tag, attrs }: Element): boolean {
  return tag === "section" || SECTION_CLASS.test(attrs.class ?? "");
}

/** Classes alone say what a section is: its id is often just its heading, such as "cookies". */
function labelOf(element: Element): string {
  if (!element.attrs.class && !element.attrs.id) return "";
  if (element.label !== undefined) return element.label;
  const isTitled = isSection(element) || /^(h\d|dt|dl|p|li|tr|td|pre)$/.test(element.tag) ||
    // Written as <a id="cookies"/>, an anchor stays open around all that follows.
    (element.tag === "a" && element.attrs.href === undefined);
  return element.label = (isTitled ? element.attrs.class ?? "" : namesOf(element))
    // A post's own tags and utility classes with variants name no part of the page.
    .replace(/(?<!\S)((tag|category|has|with|no)-\S*|\S*[:[]\S*)/g, "")
    .replace(/[a-z\d]{5,}/gi, (token) => HASH.test(token) ? "" : token)
    .replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
}

export function isNamed(element: Element, names: RegExp): boolean {
  return names.test(`${labelOf(element)} ${element.attrs.itemprop ?? ""}`);
}

export function isAside(element: Element): boolean {
  return element.tag === "aside" ? !TESTS.callout(element) : element.attrs.role === "complementary";
}

function isFurniture(element: Element): boolean {
  return isAside(element) || isFixture(element);
}

/** Furniture by more than standing aside, which a recipe's ingredients do too. */
function isFixture(element: Element): boolean {
  const { tag, attrs } = element;
  if (tag === "aside" && TESTS.callout(element)) return false;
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

/** A tab that is not the first one is hidden only until a script shows it. */
function isConcealed(element: Element): boolean {
  const { role, hidden } = element.attrs;
  return isHidden(element) && role !== "tabpanel" && hidden !== "until-found";
}

const TESTS = {
  furniture: isFurniture,
  fixture: isFixture,
  comment: (element: Element) => COMMENTS.test(labelOf(element)),
  callout: (element: Element) => CALLOUT.test(`${labelOf(element)} ${element.attrs.role}`),
  caption: isCaption,
  hidden: isConcealed,
};

/**
 * For each kind, a test of whether a block lies in such an element. `isWrapper` spares the elements around the content itself,
 * which may have any name, such as "sidebar-layout".
 */
export function kindsOf(isWrapper: Test): Record<keyof typeof TESTS, (block: Block) => boolean> {
  return Object.fromEntries(
    Object.entries(TESTS).map(([kind, test]) => [kind, lyingIn(test, isWrapper)]),
  ) as ReturnType<typeof kindsOf>;
}

function lyingIn(test: Test, isWrapper: Test): (block: Block) => boolean {
  const answers = new Map<Element, boolean>();
  const check = (element?: Element): boolean => {
    if (!element || isWrapper(element)) return false;
    // Most elements hold one text, and so are asked about only once.
    if (element.children.length === 1 && isText(element.children[0])) return check(element.parent) || test(element);
    return answers.getOrInsertComputed(element, () => check(element.parent) || test(element));
  };
  // Inside a listing, "comment" and the like are the highlighter's names.
  return ({ owner, nodes }) => owner.tag === "pre" ? check(owner) : nodes.every(({ parent }) => check(parent));
}
