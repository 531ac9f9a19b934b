// The expressions in a Vue template. An element that binds names becomes a block that declares them.
import type { Overlay } from "./overlay.ts";

const PIECE = /\{\{((?:(?!\{\{)[^])*?)\}\}|<(\/?)([A-Za-z][\w.:-]*)((?:"[^"]*"|'[^']*'|[^"'<>])*)>/dg;
const ATTRIBUTE = /([^\s"'=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'))?/dg;
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

export function vueTemplate(template: string, overlay: Overlay): void {
  /** The open elements, with whether each began a block, and whether `v-pre` makes its content plain text. */
  const open: { tag: string; binds: boolean; isPlain: boolean }[] = [];
  for (const { 0: whole, 2: closes, 3: tag, 4: attributes, index, indices } of template.matchAll(PIECE)) {
    const isPlain = Boolean(open.at(-1)?.isPlain) || /\sv-pre\b/.test(attributes ?? ""),
      last = index + whole.length - 1;
    if (!tag) {
      if (!isPlain) overlay.expression(...indices![1]!);
      overlay.put(last, ";");
      continue;
    }
    if (/^[A-Z][\w.]*$/.test(tag)) overlay.name(...indices![3]!);
    else if (tag.includes("-") && !closes) {
      overlay.respelled.push([indices![3]![0], tag.replace(/(?:^|-)(\w)/g, (_, first) => first.toUpperCase())]);
    }
    // A block may begin only where a statement can.
    overlay.put(last, ";");
    if (closes) {
      if (open.at(-1)?.tag === tag && open.pop()!.binds) overlay.put(last, "}");
      continue;
    }
    const binds = !isPlain && directives(attributes, indices![4]![0], index, overlay);
    if (!attributes.endsWith("/") && !VOID.test(tag)) open.push({ tag, binds, isPlain });
    else if (binds) overlay.put(last, "}");
  }
}

/** Tells whether the element binds names, and so has begun a block. */
function directives(attributes: string, offset: number, element: number, overlay: Overlay): boolean {
  let binds = false;
  for (const { 1: name, 2: double, 3: single, index, indices } of attributes.matchAll(ATTRIBUTE)) {
    const value = double ?? single, at = offset + index;
    if (value === undefined) {
      if (/^:\w+$/.test(name)) overlay.name(at + 1, at + name.length, true);
      continue;
    }
    const [start, end] = (indices![2] ?? indices![3]!).map((inner) => offset + inner);
    const loop = name === "v-for" ? /^\s*\(?([^]*?)\)?\s+(in|of)\s/d.exec(value) : undefined;
    if (loop) {
      // `item in list` becomes `let [item] = list`, which gives the item its type.
      overlay.put(at, ";let[");
      overlay.keep(start + loop.indices![1]![0], start + loop.indices![1]![1]);
      overlay.put(start + loop.indices![2]![0], "]=");
      overlay.keep(start + loop[0].length, end);
    } else if (/^(#|v-slot|slot-scope$)/.test(name)) {
      if (!value.trim() || start - at < ";let ".length) continue;
      overlay.put(at, ";let ");
      overlay.keep(start, end);
    } else {
      // A handler may be several statements.
      const brackets = /^(@|v-on:)/.test(name) && !/^\s*function\b/.test(value) ? "{}" : "[]";
      if (/^([:@]|v-)/.test(name) || (name === "ref" && /^\w+$/.test(value))) overlay.expression(start, end, brackets);
      continue;
    }
    overlay.put(end, ";");
    binds = true;
  }
  if (binds) overlay.put(element, "{");
  return binds;
}
