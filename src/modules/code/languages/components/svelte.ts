// The expressions in a Svelte template. Each of its blocks becomes a block of code that declares the same names.
import type { Overlay } from "./overlay.ts";

const PIECE =
  /\{|<\/?([A-Z][\w.]*)(?=[\s/>])|\s(?:use|transition|in|out|animate):([\w.]+)|\s(?:bind|class):(\w+)(?=[\s/>])/dg;
const IN_BRACES = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|(?<![:\\])\/\/.*|\/\*[^]*?\*\/|[{}]/g;

export function svelteTemplate(template: string, overlay: Overlay): void {
  const pieces = new RegExp(PIECE);
  for (let match; (match = pieces.exec(template));) {
    const name = match.indices!.slice(1).find(Boolean);
    if (name) overlay.name(name[0], name[1], match[3] !== undefined);
    else {
      const end = closingBrace(template, match.index);
      if (end === undefined) return;
      tag(template, match.index, end, overlay);
      pieces.lastIndex = end + 1;
    }
  }
}

function closingBrace(template: string, from: number): number | undefined {
  let depth = 0;
  IN_BRACES.lastIndex = from;
  for (let match; (match = IN_BRACES.exec(template));) {
    if (match[0] === "{") depth++;
    else if (match[0] === "}" && !--depth) return match.index;
  }
}

/** `open` and `close` are the offsets of its braces. */
function tag(template: string, open: number, close: number, overlay: Overlay): void {
  const text = template.slice(open + 1, close), [head, word] = /^\s*(?:([#:@/](?:else if|\w+))|\.\.\.)?/.exec(text)!;
  const start = open + 1 + head.length, rest = text.slice(head.length);
  if (!word) {
    const isAttribute = /^\w+$/.test(text) &&
      /<[^<>]*\s$/.test(template.slice(Math.max(0, open - 2000), open).replace(/\{[^{}]*\}/g, ""));
    if (isAttribute) overlay.shorthands.push(start);
    overlay.expression(open + 1, close, /^\s*(\{|(async\s+)?function\b)/.test(rest) ? "[]" : ";;");
    return head.endsWith("...") ? overlay.put(start - 3, "   ") : undefined;
  }
  if (word.startsWith("/")) return overlay.put(open, "}");
  overlay.keep(start, close);
  if (word === "#snippet") return overlay.put(open, ";function"), overlay.put(close, "{");
  if (word === "#each" || word === "#await") {
    // `{#each list as item (key)}` becomes `{let _=list, item=(key);`.
    const names = /\s(as|then|catch)(\s+(?:[{[][^]*?[}\]]|\w+)(?:\s*,\s*\w+)?)?(?=\s+(\()|\s*$)/d.exec(rest);
    if (names) overlay.put(start + names.indices![1]![0], (names[2] ? "," : " ").padEnd(names[1].length));
    if (names?.[3]) overlay.put(start + names.indices![0]![1], "=");
    overlay.put(open, "{let _=");
    return overlay.put(close, ";");
  }
  const declares = /^(@const|:then|:catch)$/.test(word) && rest.trim();
  overlay.put(open, declares ? ";let" : word.startsWith("#") ? ";{" : ";");
  overlay.put(close, ";");
}
