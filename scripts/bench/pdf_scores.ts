// How well the Markdown of a PDF matches its truth.
//   order      the share of the truth's words that are found in the right order (longest common subsequence)
//   sentences  the share of its sentences that are found whole: no word split, glued or moved, and nothing in between
//   tables     F1 of the pairs of neighbouring cells, across and down, as in the ICDAR 2013 table competition

export interface Truth {
  /** Headings and paragraphs, without floats and references. */
  text?: string[];
  /** Output beyond this many words is not read, so saying everything twice gains nothing. */
  maxWords?: number;
  /** Rows of cells. A merged cell stands in its first place. */
  tables: string[][][];
}

const LEAST_SENTENCE_WORDS = 6;

export function score({ text, maxWords, tables }: Truth, output: string): Record<string, number> {
  const row: Record<string, number> = {}, markdown = withoutMarkup(output);
  if (text) {
    const got = wordsOf(markdown).slice(0, maxWords);
    const wanted = text.flatMap(wordsOf);
    const flat = ` ${got.join(" ")} `;
    const sentences = text.flatMap((paragraph) => paragraph.split(/(?<=[.?!])\s+(?=\p{Lu})/u)).map(wordsOf)
      .filter((words) => words.length >= LEAST_SENTENCE_WORDS);
    row.order = commonLength(wanted, got) / wanted.length;
    row.sentences = mean(sentences.map((words) => Number(flat.includes(` ${words.join(" ")} `))));
  }
  if (tables.length) row.tables = f1(tables.flatMap(neighbours), tablesIn(markdown).flatMap(neighbours));
  return row;
}

function withoutMarkup(markdown: string): string {
  return markdown.replace(/<!--.*?-->/g, "").replace(/!\[[^\]\n]*\]\([^)\n]*\)/g, "").replace(/\]\([^)\s]*\)/g, "]")
    .replace(/<br\s*\/?>/g, " ").replace(/<\/?(?:su[bp]|[ubis]|em|strong)>|\*/g, "")
    .replace(/&(?:amp|lt|gt|nbsp);/g, " ");
}

/** Letters alone, since citation numbers are set in too many ways. A cell's border counts as a word. */
function wordsOf(text: string): string[] {
  return text.normalize("NFKD").replace(/[\p{M}\u00ad]/gu, "").toLowerCase().match(/\p{L}+|\|/gu) ?? [];
}

/** The length of the longest common subsequence, with one bit for each wanted word (Crochemore et al., 2001). */
function commonLength(wanted: string[], got: string[]): number {
  const places = new Map<string, bigint>();
  wanted.forEach((word, at) => places.set(word, (places.get(word) ?? 0n) | 1n << BigInt(at)));
  const all = (1n << BigInt(wanted.length)) - 1n;
  let open = all;
  for (const word of got) {
    const matched = open & (places.get(word) ?? 0n);
    open = ((open + matched) | (open - matched)) & all;
  }
  return wanted.length - open.toString(2).replaceAll("0", "").length;
}

function tablesIn(markdown: string): string[][][] {
  const isRule = (line: string) => /^[\s|:]*-[\s|:-]*$/.test(line);
  const cellsOf = (line: string) => line.trim().replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
  return (markdown.match(/(?:^[ \t]*\|.*\n?){2,}/gm) ?? []).map((block) => block.trimEnd().split("\n"))
    .filter((lines) => isRule(lines[1])).map((lines) => lines.toSpliced(1, 1).map(cellsOf));
}

/** Each filled cell with the nearest filled one to its right, and with the nearest below. */
function neighbours(table: string[][]): string[] {
  const rows = table.map((row) =>
    row.map((cell) => cell.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""))
  );
  const width = Math.max(...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, at) => rows.map((row) => row[at]));
  const pairs = (lines: string[][], way: string) =>
    lines.map((line) => line.filter(Boolean)).flatMap((line) => line.slice(1).map((cell, at) => line[at] + way + cell));
  return [...pairs(rows, ">"), ...pairs(columns, "/")];
}

function f1(wanted: string[], got: string[]): number {
  const left = Map.groupBy(wanted, (pair) => pair);
  return 2 * got.filter((pair) => left.get(pair)?.pop()).length / (wanted.length + got.length);
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
