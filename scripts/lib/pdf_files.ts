// Writes PDFs for tests and benchmarks. They have no index of objects, which a reader rebuilds. y counts from the top.
const FONTS = ["Helvetica", "Helvetica-Bold", "Courier"]
  .map((name, at) => `/F${at + 1}<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`).join("");

/** Its content, with any further entries of the page and of its stream. */
type Page = { content: string; more?: string; filter?: string };
type Setting = { size?: number; font?: number; turn?: string; step?: number };

/** Page n is object 1 + 2n, and `objects` follow. */
export function pdf(given: (Page | string)[], { font = "", catalog = "", objects = [] as string[] } = {}): Uint8Array {
  const pages = given.map((page): Page => typeof page === "string" ? { content: page } : page);
  const all = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Kids[${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(" ")}]/Count ${pages.length}>>`,
    ...pages.flatMap((page, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<<${FONTS}${font}>>>>/Contents ${
        4 + 2 * at
      } 0 R${page.more ?? ""}>>`,
      stream(page.content, page.filter),
    ]),
    ...objects,
  ];
  const text = `%PDF-1.4\n${
    all.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("")
  }trailer\n<</Root 1 0 R>>\n%%EOF\n`;
  return Uint8Array.from(text, (char) => char.charCodeAt(0));
}

const stream = (data: string, more = "") => `<</Length ${data.length}${more}>>\nstream\n${data}\nendstream`;

export const text = (x: number, y: number, words: string, { size = 10, font = 1, turn = "1 0 0 1" }: Setting = {}) =>
  `BT /F${font} ${size} Tf ${turn} ${x} ${800 - y} Tm (${words.replace(/[()\\]/g, "\\$&")}) Tj ET\n`;

export const lines = (x: number, y: number, all: string[], how: Setting = {}) =>
  all.map((words, at) => text(x, y + at * (how.step ?? 12), words, how)).join("");

export const rule = (x1: number, y1: number, x2: number, y2: number) => `${x1} ${800 - y1} m ${x2} ${800 - y2} l S\n`;

/** Rows of fields at those places. A line feed wraps a field. */
export const rows = (xs: number[], y: number, all: string[][], { step = 20, ...how }: Setting = {}) =>
  all.flatMap((row, at) => row.map((field, n) => field ? lines(xs[n], y + at * step, field.split("\n"), how) : ""))
    .join("");

export const grid = (xs: number[], ys: number[]) =>
  xs.map((x) => rule(x, ys[0], x, ys.at(-1)!)).join("") + ys.map((y) => rule(xs[0], y, xs.at(-1)!, y)).join("");

export const rect = (left: number, top: number, right: number, bottom: number) =>
  `/Rect[${left} ${800 - bottom} ${right} ${800 - top}]`;

export const annotated = (content: string, ...annotations: string[]) => ({
  content,
  more: `/Annots[${annotations.map((one) => `<<${one}>>`).join("")}]`,
});
