// Pages that scripts build often hold their article whole in JSON-LD, for search engines.
import { decodeHTML, escapeText } from "entities";
import { isRecord } from "../../../core/json.ts";
import type { HtmlPage } from "./page.ts";
import { textOf } from "./tree.ts";

const MIN_ARTICLE_CHARS = 80;
const MAX_DEPTH = 6;

const letters = (text: string) => text.replace(/<[^<>]*>|[^\p{L}\p{N}]/gu, "");

/** The article as HTML, if the page's own text lacks most of it. */
export function hiddenArticle({ linkedData, body }: HtmlPage): string | undefined {
  const articles = linkedData.filter((json) => json.includes("articleBody")).flatMap((json) =>
    articlesIn(parsed(json))
  );
  const [article] = articles.sort((a, b) => b.text.length - a.text.length);
  if (!article || article.text.length < MIN_ARTICLE_CHARS) return undefined;
  const shown = letters(textOf(body)), pieces = letters(decodeHTML(article.text)).match(/.{1,20}/gu) ?? [];
  const samples = pieces.filter((_, at) => at % Math.ceil(pieces.length / 20) === 0);
  if (samples.filter((piece) => shown.includes(piece)).length >= samples.length / 2) return undefined;
  const asText = (text: string) => escapeText(decodeHTML(text));
  const html = /<\/(p|div)>|<br/i.test(article.text)
    ? article.text
    : article.text.split(/\n+/).map((line) => `<p>${asText(line)}</p>`).join("");
  return `<h1>${asText(article.headline)}</h1>${html}`;
}

function parsed(json: string): unknown {
  try {
    // Many sites write line breaks into the strings as they are.
    return JSON.parse(
      json.replace(/"(?:[^"\\]|\\.)*"/gs, (text) => text.replaceAll("\n", "\\n").replace(/[\r\t]/g, " ")),
    );
  } catch {
    return undefined;
  }
}

function articlesIn(value: unknown, depth = 0): { headline: string; text: string }[] {
  if (typeof value !== "object" || !value || depth > MAX_DEPTH) return [];
  if (!isRecord(value) || typeof value.articleBody !== "string") {
    return Object.values(value).flatMap((inner) => articlesIn(inner, depth + 1));
  }
  return [{ headline: typeof value.headline === "string" ? value.headline : "", text: value.articleBody }];
}
