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
const SIGNS: Record<string, { spelling: RegExp; test: RegExp }> = {
  minus: { spelling: /(?<!\p{L})[-−–△▲][^#]*#|#[-−]$/u, test: /^\W*[-−–△▲]\W*$/ },
  brackets: { spelling: /^\P{L}*\(.*#.*\)/u, test: /^\W*[()]\W*$/ },
  side: { spelling: /#\s*[CD]R\b/i, test: /^\W*[CD]R\W*$/i },
};
/** In a pattern, `\d` and `[0-9]` stand for the number. */
const ANY_DIGIT = /\\[ds]|0-9/g;
/** A use of a column that only asks whether it has a value. */
const PRESENCE = /^count \( \S+ \)|^\S+ \S+ \S+ (?:is |notnull|not null|(?:< ?>|! ?=) '')/;
const MAX_SHAPES = 5000;

/** A "figure" is changed past mending. The others may be applied elsewhere in the statement. */
type Drop = "figure" | `${"sign" | "scale" | "unit"} ${string}` | "nothing";

interface Example {
  site: Site;
  source: string;
  text: string;
}

export class Losses {
  #seen = new Map<Site, Map<Drop, Example>>();
  #shapes = new Set<string>();
  /** The statement's texts, and those of them that are no argument of an edit. */
  #texts: string[];
  #tests: string[];
  #tokens: string[];
  /** Whether it takes the `abs` of a cleaning. */
  #isUnsigned: boolean;
  /** Whether it multiplies by a million or more, and so counts in ones. */
  #isInOnes: boolean;
  #verdicts = new Map<string, boolean>();

  constructor({ sql, params = [] }: Query, private columnAt: (site: Site) => string) {
    const opens: number[] = [], tokens = this.#tokens = [...tokensOf(foldCase(sql))];
    this.#texts = Object.values(params).map(String);
    this.#tests = [...this.#texts];
    this.#isUnsigned = tokens.some((token, at) => tokens[at - 2] === "abs" && (token === "cast" || EDITS.test(token)));
    this.#isInOnes = tokens.some((token) => Number(token) >= 1e6);
    tokens.forEach((token, at) => {
      if (token === "(") opens.push(at);
      else if (token === ")") opens.pop();
      if (token[0] !== "'") return;
      const text = token.slice(1, -1), open = opens.at(-1) ?? 0, call = tokens[open - 1] ?? "";
      // `x <> '-'` looks for a missing value, and `substr(x, 1, 1) = '-'` for a sign.
      const isOfPart = call === "instr" || tokens[open - 2] + call === ")in" ||
        /^\)=$|when$/.test(tokens[at - 2] + tokens[at - 1]);
      this.#texts.push(text);
      if (!EDITS.test(call) && (isOfPart || !isMissing(text))) this.#tests.push(text);
    });
  }

  add(site: Site, text: string, source?: string): void {
    if (source === undefined) return;
    // Values that differ only in their digits lose the same.
    const shape = site + ` ${text} ${source}`.replace(/[2-9]/g, "1");
    if (this.#shapes.has(shape)) return;
    if (this.#shapes.size < MAX_SHAPES) this.#shapes.add(shape);
    const seen = this.#seen.getOrInsertComputed(site, () => new Map());
    for (const drop of dropsOf(source, text)) if (!seen.has(drop)) seen.set(drop, { site, source, text });
  }

  /** Once every value has been added. */
  first(): Example | undefined {
    return this.#seen.values().flatMap((seen) => seen).find(([drop, { site }]) => this.#isLoss(site, drop))?.[1];
  }

  has(site: Site, text: string, source?: string): boolean {
    return source !== undefined &&
      dropsOf(source, text).some((drop) =>
        this.#verdicts.getOrInsertComputed(`${site} ${drop}`, () => this.#isLoss(site, drop))
      );
  }

  #isLoss(site: Site, drop: Drop): boolean {
    const [kind, mark] = drop.split(" "),
      others = [...this.#seen.get(site)?.keys() ?? []].filter((one) => one !== drop);
    const peers = others.filter((one) => one.startsWith(kind)).map((one) => one.split(" ")[1]);
    const isTested = (mark: string) => this.#tests.some((text) => spells(text, mark));
    const isSpelt = () => this.#texts.some((text) => spells(text, mark));
    switch (kind) {
      case "sign":
        return !this.#isUnsigned && !(mark === "side" && this.#looksAt(site)) &&
          !this.#tests.some((text) => SIGNS[mark].test.test(text.replace(ANY_DIGIT, "")));
      case "unit":
        return peers.length > 0 && !isSpelt() && !this.#looksAt(site);
      case "scale": {
        // The answer is in millions where every value is, or where billions are converted to them.
        const isConverted = (peer: string) => isTested(peer) && !this.#isInOnes && !/^(k|thousand)$/.test(peer);
        const isBase = !others.includes("nothing") && (peers.length ? peers.every(isConverted) : isSpelt());
        return !isBase && !isTested(mark);
      }
      default:
        return kind === "figure";
    }
  }

  /** Whether the statement makes another use of the site's column, as it must to group by the unit or convert it. */
  #looksAt(site: Site): boolean {
    const tokens = this.#tokens, column = foldCase(this.columnAt(site));
    const uses = [...tokens.keys()].filter((at) =>
      unquoted(tokens[at]) === column && !PRESENCE.test(tokens.slice(at - 2, at + 4).join(" "))
    );
    return new Set(uses.map((at) => tokens.slice(at, at + 5).join())).size > 1;
  }
}

/** As a word or its start, as in `%mill%`, or among letters such as `[KM]` and `KMB`. */
function spells(text: string, mark: string): boolean {
  if (/^kmb?t?$/i.test(text)) return text.toLowerCase().includes(mark);
  const words = text.toLowerCase().match(/\p{L}(?=[^[]*\])|\p{L}+|\P{L}/gu) ?? [];
  return words.some((word) => singular(word) === mark || (word.length > 2 && mark.startsWith(word))) ||
    (mark.length > 1 && text.toLowerCase().includes(mark));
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
  const sign = Object.keys(SIGNS).find((name) => SIGNS[name].spelling.test(`${before}#${after}`));
  const isScaled = changesFigure(suffix) && !/^[CD]R$/i.test(suffix), drops: Drop[] = [];
  if (sign && value && Number(cleaned) > 0) drops.push(`sign ${sign}`);
  const unit = unitIn(source) ?? (changesFigure(suffix) ? "" : suffix);
  if (unit) drops.push(`unit ${singular(unit)}`);
  if (isScaled && [3, 4, 5, 6, 7, 8, 9, 12].some(isTimes)) return [...drops, "nothing"];
  // A unit may have been converted, as in "2 kg" to "2e3".
  if (!isTimes(0) && !(unit && /e/i.test(cleaned))) return ["figure"];
  return [...drops, isScaled ? `scale ${singular(suffix)}` : "nothing"];
}
