// What a style sheet's classes mean for a text: books often raise, strike or hide it by its class alone.
import type { Element } from "../html/tree.ts";

/** By selector and property, as in "p.note display". The higher rank wins. */
export type Sheet = Map<string, { value: string; rank: number }>;

const PROPERTIES = ["display", "vertical-align", "text-decoration"];

/** Leaves out nested rules, which are for one kind of device. */
export function sheetOf(css: string): Sheet {
  const sheet: Sheet = new Map(), open: string[] = [];
  const pieces = css.replace(/\/\*[^]*?(\*\/|$)|<!--|-->|<!\[CDATA\[/g, "").split(/([{};])/);
  for (let at = 0; at < pieces.length; at += 2) {
    const text = pieces[at], end = pieces[at + 1];
    if (end === "{") {
      open.push(text);
      continue;
    }
    const [name, value = ""] = text.toLowerCase().split(":").map((part) => part.trim());
    const property = name.replace(/-line$/, "");
    for (const written of open.length === 1 && PROPERTIES.includes(property) ? open[0].split(",") : []) {
      const selector = written.trim(), shows = property === "display" && !value.startsWith("none");
      // Longer selectors are not matched, so one that may show a class again is taken to.
      const key = `${shows ? selector.slice(Math.max(selector.lastIndexOf("."), 0)) : selector} ${property}`;
      const weight = value.includes("important") ? 2 : Number(!/^\.[\w-]+$/.test(selector));
      const rank = weight * pieces.length + at;
      if (rank > (sheet.get(key)?.rank ?? -1)) sheet.set(key, { value, rank });
    }
    if (end === "}") open.pop();
  }
  return sheet;
}

/** The element's own style, and what its classes add to that. */
export function styleOf({ tag, attrs: { class: names, style = "" } }: Element, sheets: Sheet[]): string {
  if (!names) return style;
  const selectors = names.split(/\s+/).flatMap((name) => [`.${name}`, `${tag}.${name}`]);
  const added = PROPERTIES.filter((property) => !style.includes(property)).flatMap((property) => {
    const winner = sheets.flatMap((sheet) =>
      selectors.flatMap((selector) => sheet.get(`${selector} ${property}`) ?? []).sort((a, b) => a.rank - b.rank)
    ).at(-1);
    return winner ? `${property}:${winner.value}` : [];
  });
  return [style, ...added].join(";");
}
