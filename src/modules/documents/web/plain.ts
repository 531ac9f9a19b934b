// Text, JSON and Markdown come back as sent. This only finds their links and headings.
import { absoluteLink, type Page, plainPage, slug } from "./page.ts";

const MAX_FOUND = 20_000;
/** An address that this cuts short is too long to count as a link. */
const BARE_LINK = /https?:\/\/[^\s<>"'`\\[\]{}|^，。；、）]{1,8000}/g;
const MARKDOWN_LINK = /\]\(([^\s()#<][^\s()]{0,2000})[\s)]/g;
const FENCE_OR_HEADING = /^ {0,3}(?:(`{3,}|~{3,})|(#{1,6}) +(\S.*))/gm;

export function readPlain(text: string, url: URL, isMarkdown: boolean): Page {
  const page = plainPage(text, { links: linksIn(text, url, isMarkdown) });
  let openFence = "";
  for (const { 1: fence, 2: level, 3: heading, index } of isMarkdown ? text.matchAll(FENCE_OR_HEADING) : []) {
    if (fence) openFence = !openFence ? fence : fence.startsWith(openFence) ? "" : openFence;
    else if (!openFence && page.headings.length < MAX_FOUND) {
      page.headings.push(`${level} ${heading.trim()}`);
      page.anchors.push([slug(heading), index]);
      if (level === "#") page.title ||= heading.trim();
    }
  }
  return page;
}

export function linksIn(text: string, base: URL, isMarkdown = false): string[] {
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
