// Turns a Vue or Svelte file into a script of the same length: its own scripts, and its template's expressions in place.
import type { Gatherer } from "../../gatherer.ts";
import { Overlay } from "./overlay.ts";
import { svelteTemplate } from "./svelte.ts";
import { vueTemplate } from "./vue.ts";

export interface Script {
  text: string;
  /** `ts`, `tsx`, `js` or `jsx`. */
  dialect: string;
  /** Where one name stands for both an attribute and a variable, so that no edit of the token alone can rename it. */
  shorthands: number[];
  /** Each tag such as `<price-tag>`, with the name that it stands for: `PriceTag`. */
  respelled: [offset: number, name: string][];
  /** The template is in a language such as Pug, and was not read. */
  hasOtherTemplate?: boolean;
}

export const isComponent = (file: string): boolean => /\.(vue|svelte)$/.test(file);

/** What is no template: a comment, or a script, a style or a block of prose or data. Each runs to the end if it is not closed. */
const BLOCK =
  /<!--[^]*?(?:-->|$)|<(script|style|i18n|docs)(?=[\s>])((?:"[^"]*"|'[^']*'|[^"'<>])*)(?<!\/)>([^]*?)(<\/\1\s*>|$)/dg;

/** After a quote it begins a string, such as the path `$lib/cart`. */
const STORE = /(?<![\w$."'`])\$(?!(state|derived|effect|props|bindable|inspect|host)\b)(?=[A-Za-z_])/g;

export function scriptOf(file: string, source: string): Script | undefined {
  if (!isComponent(file)) return;
  const blocks = [...source.matchAll(BLOCK)];
  const template = source.replace(BLOCK, (block) => block.replace(/[^\r\n]/g, " "));
  const overlay = new Overlay(source), hasOtherTemplate = /<template\s[^<>]*\blang=["'](?!html)/.test(template);
  if (!hasOtherTemplate) (file.endsWith(".vue") ? vueTemplate : svelteTemplate)(template, overlay);
  let dialect = "js";
  for (const { 1: tag, 2: attributes, index, indices } of blocks) {
    if (tag !== "script" || /\btype=["'][^"']*json/.test(attributes)) continue;
    const [start, end] = indices![3]!;
    dialect = /\blang=["']?([jt]sx?)/.exec(attributes)?.[1] ?? (/typescript/.test(attributes) ? "ts" : dialect);
    overlay.keep(start, end);
    for (const edge of [index, end]) overlay.put(edge, ";");
  }
  // Svelte reads the store `count` as `$count`.
  const text = file.endsWith(".vue") ? overlay.text : overlay.text.replace(STORE, " ");
  return { text, dialect, shorthands: overlay.shorthands, respelled: overlay.respelled, hasOtherTemplate };
}

/** Adds to a component's facts what its script alone does not show. */
export function markDoubts({ shorthands, respelled, hasOtherTemplate }: Script, { facts, lines }: Gatherer): void {
  const places = new Set(shorthands.map((offset) => String(lines.place(offset))));
  for (const use of facts.uses) if (places.has(String(use.tokens[0]?.slice(0, 2)))) use.guessed = true;
  for (const [offset, name] of respelled) (facts.doubts ??= []).push([...lines.place(offset), name]);
  if (hasOtherTemplate) facts.error ??= "Its template is not HTML, and was not read";
}
