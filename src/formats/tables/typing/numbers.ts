// Numbers as people write them.
import type { Field } from "../fields.ts";
import type { Decimal } from "../table.ts";
import { readShape } from "./units.ts";

type Figure = number | bigint;

/** What a field means under each decimal mark. */
export interface NumberReadings extends Partial<Record<Decimal, Figure>> {
  /** The text without its sign and unit. */
  digits: string;
  unit?: string;
}

/** The commonest spelling, less that which may mark thousands. It needs none of the patterns below. */
const FRACTION = /^-?(?:0|[1-9]\d*)\.(?:\d\d?|\d{4,})$/;
/** The point of "Rs.500" belongs to the unit, and that of "1.200,-" stands for no cents. */
const PARTS = /^(\D{0,8}?)((?:(?<!\p{L})\.)?\d(?:[\d.,'’ ]*\d)?(?:[eE][-+]?\d{1,3})?)([.,][-–—]{1,2})?(\D{0,8})$/u;
const SPELLINGS: Record<Decimal, RegExp> = {
  // The last form of the whole part is India's: 12,34,567.
  ".": /^(\d+|[1-9]\d{0,2}([, '’])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(\d+))?(?:e(.+))?$/i,
  ",": /^(\d+|[1-9]\d{0,2}([. '’])\d{3}(?:\2\d{3})*)(?:,(\d+))?(?:e(.+))?$/i,
};
/** Most amounts: two decimals show which mark is which, and so few digits are exact. */
const CENTS = /^(?:[1-9]\d{0,2}(?:(?:,\d{3}){1,3}\.|(?:\.\d{3}){1,3},)|\d{1,12}[.,])\d\d$/;
const UNTIDY = /[^ -~£¥€]|^ | {2}| $/;
/** Phone numbers, network addresses, and part numbers such as 2310009E13. */
const NEVER_NUMBER = /^\+[\d ]{7,}$|^\d{1,3}(?:\.(?:1\d\d|2[0-4]\d|25[0-5])){3}$|^\d{2,}e\d+$/i;
const INFINITY = /^([-−+]?)(?:inf|infinity|9e999)$/i;
const LONE_DASH = /^(\D{0,5})[-–—](\D{0,5})$/;
const MAX_LENGTH = 64;
/** So many digits always survive as a double. */
const SAFE_DIGITS = 15;

const SCALE = "[kKmMbBT]|[bm]n|MM|[Mm]io|Mrd|Tsd|[Tt]housand|[MmBb]illion|[Tt]rillion|[Ll]akhs?|[Cc]rores?|万|億|亿";
const MEASURE = "[kcmµ]?[gml]|[mµn]?s|h|hrs?|min|[kKMGT]i?B|kWh?|lbs?|oz|ft|x|°[CF]?|[CD][Rr]|‰|" +
  "Hours?|Days?|Weeks?|Months?|Years?|Min(?:ute)?s?|Units?|Items?|Pcs|Stück|Std|KG|Kg";
/** `1.2M`, `12 kg`, `<5`, `100+`, `75:30`: a person sees a quantity, though it is not one number. */
const QUANTITY = new RegExp(
  String.raw`^[<>~≈≤≥±']?=? ?[-−+(]?(?:[A-Z]{0,3}\p{Sc} ?|[A-Z]{3} (?=[\d,]+[.,]))?-?` +
    String.raw`(?:\d+(?:[,.' ]\d{2,3})*(?:[.,]\d+)?(?:e[-+]?\d+)?|\d+(?::[0-5]\d){1,2})` +
    String.raw`(?: ?(?:${SCALE}|${MEASURE})\.?| (?:[\p{Ll}/²³]{1,7}|[A-Z]{3}))? ?[\p{Sc}%]?\)?[+*†]*$`,
  "u",
);
const SCALE_OR_SIGN = new RegExp(String.raw`^(?!ms)(?:(?:${SCALE}|[CD]R)s?(?![a-z])|[-−)])`, "iu");
/** `$5/mo`, `$10-$20`. */
const PRICE = /^\p{Sc} ?\d[\d.,]*[kKM]? ?(?:\/|[-–] ?\p{Sc}?\d|per |each)/u;
const VERSION = /^\d+(?:\.\d+){2,}$/;
/** With leading zeros, too long for a number, or an American postcode in full. */
const CODE = /^(?:0\d[\d. ]*|\d{19,}|\d{5}-\d{4})$/;

/** `loosely` also takes what loses its leading zeros or its last digits. */
export function readNumber(text: string, loosely = false): NumberReadings | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (FRACTION.test(text)) {
    const value = Number(text), isExact = text.length <= SAFE_DIGITS || String(value) === text;
    if (isExact) return { ".": value, ",": undefined, digits: text, unit: undefined };
  }
  if (UNTIDY.test(text)) {
    // Hebrew and Arabic locales put marks of direction around a number.
    text = text.replace(/\p{Cf}/gu, "").replace(/[\uff01-\uff5e￥]/g, (wide) => wide.normalize("NFKC")).replace(
      /\s+/g,
      " ",
    ).trim();
  }
  const parts = PARTS.exec(text);
  if (!parts || text.endsWith("e999")) return withoutDigits(text);
  const [, before, written, noCents, after] = parts, digits = noCents ? `${written}${noCents[0]}00` : written;
  const shape = before || after ? readShape(`${before}#${after}`) : { isNegative: false };
  if (!shape) return undefined;
  const { unit } = shape;
  if (!loosely && !unit && (/^0\d/.test(digits) || NEVER_NUMBER.test(text))) return undefined;
  // R100 and CAD-12 are codes.
  if (unit && /[A-Z]-?$/.test(before) && !/(?:USD|EUR|GBP|CHF)$/.test(before) && /^\d+$/.test(digits)) return undefined;
  if (unit !== "%" && CENTS.test(digits)) {
    const value = (shape.isNegative ? -1 : 1) * wholeOf(digits) / 100, hasPoint = digits.at(-3) === ".";
    return { ".": hasPoint ? value : undefined, ",": hasPoint ? undefined : value, digits, unit };
  }
  const sign = shape.isNegative ? "-" : "";
  const under = (mark: Decimal) => figureOf(sign, SPELLINGS[mark].exec(digits), unit === "%", loosely);
  const point = under("."), comma = /[.,]/.test(digits) ? under(",") : point;
  return point === undefined && comma === undefined ? undefined : { ".": point, ",": comma, digits, unit };
}

/** The number that its digits make without the marks between them. */
function wholeOf(text: string): number {
  let whole = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0) whole = whole * 10 + digit;
  }
  return whole;
}

/** Infinity, and the `$ -` by which an accountant writes zero. */
function withoutDigits(text: string): NumberReadings | undefined {
  const infinite = INFINITY.exec(text);
  if (infinite) return sameEitherWay(/[-−]/.test(infinite[1]) ? -Infinity : Infinity, text);
  const unit = LONE_DASH.test(text) && readShape(text.replace(LONE_DASH, "$1#$2"))?.unit;
  return unit && unit !== "%" ? sameEitherWay(0, "0", unit) : undefined;
}

function sameEitherWay(figure: Figure, digits: string, unit?: string): NumberReadings {
  return { ".": figure, ",": figure, digits, unit };
}

function figureOf(sign: string, spelt: string[] | null, isPercent: boolean, loosely: boolean): Figure | undefined {
  if (!spelt) return undefined;
  const [, grouped = "0", separator, fraction = "", exponent] = spelt;
  const whole = separator || grouped.includes(",") ? grouped.replace(/\D/g, "") : grouped;
  const power = Number(exponent ?? 0) - (isPercent ? 2 : 0);
  const value = Number(`${sign}${whole}.${fraction}${power ? `e${power}` : ""}`);
  if (whole.length + fraction.length <= SAFE_DIGITS && Math.abs(power) < 290) return value;
  if (!fraction && !exponent && !isPercent) {
    if (Number.isSafeInteger(value)) return value;
    const exact = BigInt(sign + whole);
    if (BigInt.asIntN(64, exact) === exact) return exact;
  } else if (survives(whole + fraction, value)) return value;
  return loosely ? value : undefined;
}

/** A program may print more digits of a double than it needs. */
function survives(digits: string, value: number): boolean {
  const significant = (number: string) => number.replace(/e.*|\D/g, "").replace(/^0+|0+$/g, "");
  const typed = significant(digits);
  if (!typed || !Number.isFinite(value)) return !typed;
  // C rounds a last half to even, where JavaScript rounds it up.
  return typed === significant(String(value)) || typed === significant(value.toPrecision(typed.length)) ||
    `${typed}5` === significant(value.toPrecision(100));
}

/** As `readNumber`, for text and for what its file types as a number. */
export function numberIn(field: Field, loosely = false): NumberReadings | undefined {
  if (typeof field === "string") return readNumber(field, loosely);
  if (typeof field === "number") return sameEitherWay(field, "");
  if (typeof field !== "object" || field === null || field instanceof Uint8Array) return undefined;
  if ("value" in field) return sameEitherWay(field.value, "", field.unit);
  const figure = readNumber(field.rawJSON.replace(/e(?=\d\d?$)/i, "e+"), loosely)?.["."];
  return figure === undefined ? undefined : sameEitherWay(figure, "");
}

/** Digits that name something. */
export function isCode(text: string): boolean {
  return CODE.test(text) || NEVER_NUMBER.test(text);
}

export function isQuantity(text: string): boolean {
  return text.length <= MAX_LENGTH && !VERSION.test(text) && (QUANTITY.test(text) || PRICE.test(text));
}

/** Whether this text after a number scales it or gives its sign, as a unit would not. */
export function changesFigure(suffix: string): boolean {
  return SCALE_OR_SIGN.test(suffix);
}

/** A spelling that is a number among other numbers, and something else alone: `555 123 456`, `(1)`, `Inf`. */
export function mayBeCode(text: string): boolean {
  return /^\d{3}( \d{3})+$|^\(\d+\)$|^\d+-$|inf/i.test(text);
}
