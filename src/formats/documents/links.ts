import { unescape } from "node:querystring";

export const MAX_URL_CHARS = 8_000;
const MAX_FOUND = 20_000;
/** An address that this cuts short is too long to count as a link. */
const BARE_LINK = /https?:\/\/[^\s<>"'`\\[\]{}|^，。；、）]{1,8000}/g;
const MARKDOWN_LINK = /\]\(([^\s()#<][^\s()]{0,2000})[\s)]/g;

export function isWeb({ protocol }: URL): boolean {
  return protocol === "http:" || protocol === "https:";
}

/** An http or https link made absolute. Anything else is no link. */
export function absoluteLink(href: string | undefined, base?: URL): string | undefined {
  const url = href === undefined ? null : URL.parse(href, base);
  return url && isWeb(url) && url.href.length <= MAX_URL_CHARS ? url.href : undefined;
}

/** What to add to a link's words where it leads to a mailbox or a telephone that they do not give. */
export function contactAfter(words: string, href = ""): string {
  const [, scheme, address] = /^(mailto|tel):([^?]{1,200})/i.exec(href) ?? [];
  if (!address || (/tel/i.test(scheme) ? /\d/ : /@/).test(words)) return "";
  return ` (${unescape(address).trim()})`;
}

/** An address as a server sees it, since a fragment is never sent. */
export function withoutFragment(href: string): string {
  return href.split("#", 1)[0];
}

export function linksIn(text: string, base?: URL, isMarkdown = false): string[] {
  const marked = isMarkdown ? text.matchAll(MARKDOWN_LINK).take(MAX_FOUND).map(([, href]) => href) : [];
  // PHP and Go write these two characters so in JSON.
  const unescaped = text.replaceAll("\\/", "/").replaceAll("\\u0026", "&");
  const bare = unescaped.matchAll(BARE_LINK).take(MAX_FOUND).map(([href]) => withoutPunctuation(href));
  return [...new Set([...marked, ...bare].flatMap((href) => absoluteLink(href, base) ?? []))];
}

/** A closing bracket belongs to the address only if the address opened it. */
function withoutPunctuation(href: string): string {
  const [kept] = /^(?:[^()]|\([^()]*\))*/.exec(href)!;
  return kept.replace(/[.,;:!?*]{1,5}$/, "");
}
