// Joins characters into words, with the marks that lines and annotations put on them.
import {
  around,
  extend,
  heightOf,
  holds,
  isLevel,
  middleX,
  overlapX,
  type Rule,
  splitBefore,
  standingOn,
  turned,
  widthOf,
  type Word,
} from "../geometry.ts";
import type { Typed } from "../annotations.ts";
import type { Sheet } from "../file.ts";

export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff]/;
/** TeX draws an accent as a character of its own. */
const ACCENTS = "`´ˆ˜¯˘˙¨˚˝ˇ¸";
const COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327";

/** The words that run in one direction, and the rules that may be a table's, as a reader of that direction sees them. */
export function wordsOf(sheet: Sheet, turns: number, isMain: boolean): { words: Word[]; rules: Rule[] } {
  const typed = isMain ? sheet.typed.map((one) => ({ ...one, ...turned(one, turns) })) : [];
  const glyphs = withoutFilledBlanks(withTyped(sheet.byTurns[turns], typed));
  if (!glyphs.length) return { words: [], rules: [] };
  for (const { link, ...area } of sheet.marks) {
    const box = turned(area, turns);
    for (const glyph of glyphs) if (holds(box, glyph)) Object.assign(glyph, link ? { link } : { struck: true });
  }
  const rules = strike(glyphs, sheet.rules.map((rule) => turned(rule, turns)));
  return { words: joined(glyphs), rules };
}

/** Marks the characters that a rule strikes. Returns the rules that neither strike nor underline. */
function strike(glyphs: Word[], rules: Rule[]): Rule[] {
  const byHeight = Map.groupBy(glyphs, ({ base }) => Math.round(base / 10));
  return rules.filter((rule) => {
    if (!isLevel(rule)) return true;
    const level = Math.round(rule.top / 10);
    const along = [-1, 0, 1, 2].flatMap((step) => byHeight.get(level + step) ?? [])
      .filter((glyph) => middleX(glyph) > rule.left && middleX(glyph) < rule.right);
    const at = (low: number, high: number) => {
      const near = along.filter(({ base, size }) => base - rule.top > low * size && base - rule.top < high * size);
      // A chart's or a table's line runs on past the words.
      const hasEnds = near.some(({ left, size }) => left < rule.left + size) &&
        near.some(({ right, size }) => right > rule.right - size);
      return hasEnds ? near : [];
    };
    const struck = at(0.12, 0.5);
    for (const glyph of struck) glyph.struck = true;
    return !struck.length && at(-0.22, 0.12).reduce((sum, glyph) => sum + widthOf(glyph), 0) < 0.7 * widthOf(rule);
  });
}

function joined(glyphs: Word[]): Word[] {
  const words: Word[] = [];
  for (const [at, glyph] of glyphs.entries()) {
    const word = words.at(-1), accent = COMBINING[ACCENTS.indexOf(glyph.text)];
    const letter = accent && [glyphs[at + 1], glyphs[at - 1] && word].find((other) => other && bears(other, glyph));
    if (letter) letter.text = (letter.text + accent).replace(/ı(?=.$)/, "i").normalize();
    else if (word && continues(word, glyph)) {
      // PDFium turns right-to-left text round, the letters of a ligature too. Lam before alef is the right way.
      const isTurned = RIGHT_TO_LEFT.test(glyph.text) && !/^ل[آأإا]$/.test(word.text + glyph.text);
      word.text = isTurned ? glyph.text + word.text : word.text + glyph.text;
      word.spaced = glyph.spaced;
      extend(word, glyph);
    } else words.push(glyph);
  }
  return words;
}

function bears(letter: Word, accent: Word): boolean {
  return overlapX(letter, accent) > widthOf(accent) / 2 && Math.abs(letter.base - accent.base) < letter.size / 2;
}

/** Right-to-left letters stay apart, since only their places tell their order. */
function continues(word: Word, next: Word): boolean {
  const gap = (next.left - word.right) / word.size;
  // The letters of a ligature share one box.
  return !word.spaced && !next.typed && gap < 0.4 && next.left >= word.left - 0.1 && gap > -1.5 &&
    Math.abs(next.base - word.base) < 0.1 * word.size && Math.abs(next.size - word.size) < 0.1 * word.size &&
    next.struck === word.struck && next.link === word.link &&
    (RIGHT_TO_LEFT.test(next.text + word.text[0]) ? next.left === word.left : true);
}

/** Sets what was typed over the page among its characters, on the line of its label. */
function withTyped(glyphs: Word[], typed: Typed[]): Word[] {
  const added = typed.map((box): Word => {
    const distance = (glyph: Word) => -overlapX(glyph, box) + Math.abs(glyph.top - box.top);
    const nearby = glyphs.filter((glyph) => glyph.base > box.top - 30 && glyph.top < box.bottom + 15);
    const [label] = nearby.filter(({ base }) => base > box.top + 2 && base < box.bottom + 2)
      .sort((a, b) => distance(a) - distance(b));
    const size = label?.size ?? 10, base = label?.base ?? box.top + Math.min(heightOf(box) * 0.75, 12);
    const isLabelled = label || !box.name || nearby.some((glyph) => overlapX(glyph, box) > 0);
    const text = (isLabelled ? box.text : `${box.name}: ${box.text}`).replace(/\s+/g, " ");
    const right = Math.min(box.right, box.left + text.length * size / 2), order = (label?.order ?? Infinity) + 0.5;
    return {
      ...box,
      ...standingOn(base, size),
      right,
      text,
      order,
      spaced: true,
      font: { bold: false, mono: false },
      typed: true,
    };
  });
  // The blank or the box that was there to be filled in.
  const isBlank = (glyph: Word) => /[_.☐□]/.test(glyph.text) && typed.some((box) => box.name && holds(box, glyph));
  return typed.length ? [...glyphs.filter((glyph) => !isBlank(glyph)), ...added] : glyphs;
}

/** A form that was flattened or printed on has its values over rows of underscores or dots. */
function withoutFilledBlanks(glyphs: Word[]): Word[] {
  const isStroke = ({ text }: Word) => text === "_" || text === "." || text === "…";
  const blanks = splitBefore(
    glyphs,
    (glyph, [first]) => isStroke(glyph) !== isStroke(first) || glyph.base !== first.base,
  )
    .filter((row) => row.length > 3 && isStroke(row[0]));
  const filled = new Set(
    blanks.filter((row) => {
      const box = around(row);
      return glyphs.some((glyph) => holds(box, glyph) && !isStroke(glyph));
    }).flat(),
  );
  return glyphs.filter((glyph) => !filled.has(glyph));
}
