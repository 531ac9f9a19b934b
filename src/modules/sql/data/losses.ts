// What a caller's cleaning drops from a value. It may leave a sound number that is another one: 50 of "(50)", 1.5 of
// "1.5M", or 125 of "12,5".
import { changesFigure, readNumber } from "../../../formats/tables/typing/numbers.ts";
import { unitIn } from "../../../formats/tables/typing/units.ts";
import { isMissing } from "../../../formats/tables/typing/words.ts";
import type { Query } from "../engine.ts";
import { foldCase, tokensOf } from "../engines/sqlite/sql_text.ts";
import { unquoted } from "./mentions.ts";
import { EDITS, type Site } from "./plan/watch.ts";

/** What SQLite reads of text. */
export const LEADING_NUMBER = /^\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/i;
const PARTS = /^(\D*?)((?:(?<!\p{L})\.)?\d(?:[.,'’\s]?\d)*(?:e[-+]?\d+)?)(.*)$/isu;
/** The ways to write a sign, and what a test for each holds. */
const SIGNS = [
  { spelling: /(?<!\p{L})[-−–△▲][^#]*#|#[-−]$/u, test: /^\W*[-−–△▲]\W*$/ },
  { spelling: /^\P{L}*\(.*#.*\)/u, test: /^\W*[()]\W*$/ },
  { spelling: /#\s*[CD]R\b/i, test: /^\W*[CD]R\W*$/i },
];

/** A "figure" is changed past mending. The others may be applied elsewhere in the statement. */
type Drop = "figure" | `${"sign" | "scale" | "unit"} ${string}` | "nothing";

interface Example {
  site: Site;
  source: string;
  text: string;
}

export class Losses {
  #seen = new Map<Site, Map<Drop, Example>>();
  /** The statement's texts, and those of them that are no argument of an edit. */
  #texts: string[];
  #tests: string[];
  #tokens: string[];
  #looks = new Map<Site, boolean>();

  constructor({ sql, params = [] }: Query, private columnAt: (site: Site) => string) {
    const calls: string[] = [], tokens = this.#tokens = [...tokensOf(foldCase(sql))];
    this.#texts = Object.values(params).map(String);
    this.#tests = [...this.#texts];
    tokens.forEach((token, at) => {
      if (token === "(") calls.push(tokens[at - 1]);
      else if (token === ")") calls.pop();
      if (token[0] !== "'") return;
      const text = token.slice(1, -1), call = calls.at(-1) ?? "";
      // `x <> '-'` looks for a missing value, and `substr(x, 1, 1) = '-'` for a sign.
      const isOfPart = call === "instr" || /^\)=$|when$/.test(tokens[at - 2] + tokens[at - 1]);
      this.#texts.push(text);
      if (!EDITS.test(call) && (isOfPart || !isMissing(text))) this.#tests.push(text);
    });
  }

  add(site: Site, text: string, source?: string): void {
    if (source === undefined) return;
    const seen = this.#seen.getOrInsertComputed(site, () => new Map());
    for (const drop of dropsOf(source, text)) if (!seen.has(drop)) seen.set(drop, { site, source, text });
  }

  /** Once every value has been added. */
  first(): Example | undefined {
    return this.#seen.values().flatMap((seen) => seen).find(([drop, { site }]) => this.#isLoss(site, drop))?.[1];
  }

  has(site: Site, text: string, source?: string): boolean {
    return source !== undefined && dropsOf(source, text).some((drop) => this.#isLoss(site, drop));
  }

  #isLoss(site: Site, drop: Drop): boolean {
    const [kind, mark] = drop.split(" "), others = this.#seen.get(site)?.keys().filter((one) => one !== drop);
    if (kind === "sign") return !this.#tests.some((text) => SIGNS[Number(mark)].test.test(text));
    if (kind !== "scale" && kind !== "unit") return kind === "figure";
    const isSpelt = this.#texts.some((text) => spells(text, mark));
    if (kind === "unit") {
      return !isSpelt && Boolean(others?.some((one) => one.startsWith("unit"))) && !this.#looksAt(site);
    }
    // Where every value is in millions, so is the answer.
    const isUsual = isSpelt && !others?.some((one) => one === "nothing" || one.startsWith("scale"));
    return !isUsual && !this.#tests.some((text) => spells(text, mark));
  }

  /** Whether the statement makes another use of the site's column, as it must to group by the unit or convert it. */
  #looksAt(site: Site): boolean {
    return this.#looks.getOrInsertComputed(site, () => {
      const tokens = this.#tokens, column = foldCase(this.columnAt(site));
      const uses = tokens.flatMap((token, at) => unquoted(token) === column ? [tokens.slice(at, at + 4).join()] : []);
      return new Set(uses).size > 1;
    });
  }
}

/** As a word, or among the letters of a class such as `[KM]`. */
function spells(text: string, mark: string): boolean {
  const words = text.toLowerCase().match(/\p{L}(?=[^[]*\])|\p{L}+|\P{L}/gu) ?? [];
  return words.some((word) => singular(word) === mark) || (mark.length > 1 && text.toLowerCase().includes(mark));
}

const singular = (word: string) => word.toLowerCase().replace(/(?<=..)s$/, "");
const digitsOf = (text: string) => text.replace(/\D/g, "");

function dropsOf(source: string, text: string): Drop[] {
  const [, before, digits, after] = PARTS.exec(source) ?? [], cleaned = LEADING_NUMBER.exec(text)?.[0];
  if (!digits || !cleaned) return [];
  // Of "10-20" either end may be wanted, but not 1020.
  if (/\d/.test(after)) return digitsOf(cleaned) === digitsOf(source) && !/\./.test(cleaned) ? ["figure"] : [];
  const readings = readNumber(digits, true);
  if (!readings) return [];
  const value = Math.abs(Number(cleaned)), suffix = /^\s*(\p{L}+)/u.exec(after)?.[1] ?? "";
  const figures = [readings["."], readings[","]].map(Number);
  const isTimes = (power: number) => figures.some((figure) => Math.abs(figure * 10 ** power - value) <= value * 1e-12);
  const sign = SIGNS.findIndex(({ spelling }) => spelling.test(`${before}#${after}`));
  const isScaled = changesFigure(suffix) && !/^[CD]R$/i.test(suffix), drops: Drop[] = [];
  if (sign >= 0 && value && Number(cleaned) > 0) drops.push(`sign ${sign}`);
  const unit = unitIn(source) ?? (changesFigure(suffix) ? "" : suffix);
  if (unit) drops.push(`unit ${singular(unit)}`);
  if (isScaled && [3, 4, 5, 6, 7, 8, 9, 12].some(isTimes)) return [...drops, "nothing"];
  // A unit may have been converted, as in "2 kg" to "2e3".
  if (!isTimes(0) && !(unit && /e/i.test(cleaned))) return ["figure"];
  return [...drops, isScaled ? `scale ${singular(suffix)}` : "nothing"];
}
