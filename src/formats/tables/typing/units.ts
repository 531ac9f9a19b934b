// The signs and currencies that stand around the digits of a number.
import { remembering } from "./remember.ts";

/** Those of ISO 4217 that are in wide use and are no English word. */
const CODES =
  "AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HRK HUF IDR ILS INR ISK JPY " +
  "KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN QAR RMB RON RSD RUB SAR SEK SGD THB TRY TWD UAH USD " +
  "VND XAF XOF ZAR UGX TZS JOD CRC UYU TND DZD usd eur gbp";
const WORDS =
  "[kK]r S?[fF]r Rs Rp RM R KSh Ksh S/ Tk Dhs zł Kč Ft lei din TL руб р грн лв [Ee]uros? EURO 元 円 원 บาท đ";
const UNIT = new RegExp(
  String.raw`(?<!\p{L})(?:[A-Z]{0,3}\p{Sc}|%|(?:${`${CODES} ${WORDS}`.replaceAll(" ", "|")})(?!\p{L})\.?)`,
  "gu",
);
const SIGNS: Record<string, string> = { USD: "$", US$: "$", EUR: "€", GBP: "£", JPY: "¥", INR: "₹", Euro: "€" };

export interface Surroundings {
  isNegative: boolean;
  unit?: string;
}

/** What `$(#)` or `# €` means, where `#` stands for the digits. */
export const readShape = remembering((shape: string): Surroundings | undefined => {
  const units = shape.match(UNIT) ?? [], sign = shape.replace(UNIT, "").replaceAll(" ", "");
  const isNegative = /^(?:[-−–△▲]#|\(#\)|#[-−])$/.test(sign);
  // A code may tell whose dollar it is: $5 CAD.
  const isOne = units.length < 2 || (units.length === 2 && units[0].length === 1 && /^[A-Z]{3}$/.test(units[1]));
  return isOne && (isNegative || /^\+?#$/.test(sign)) ? { isNegative, unit: units.at(-1) } : undefined;
});

/** The first currency or percent sign in the text. */
export function unitIn(text: string): string | undefined {
  return text.match(UNIT)?.[0];
}

/** One spelling for the spellings of a unit. */
export function unitKey(unit: string): string {
  return unit.length === 1 ? unit : SIGNS[unit] ?? unit.replace(/\.$/, "").toLowerCase();
}

/** Whether those who use this currency write 1,234.50. */
export function takesPoint(unit: string): boolean {
  return /^(?:(?:US|AU?|CA?|NZ|HK|S|MX)?\$|[£¥₹₩元円원]|USD|GBP|AUD|NZD|JPY|CNY|RMB|INR|HKD|SGD|Rs\.?)$/.test(unit);
}
