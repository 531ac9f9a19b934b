// A workbook holds dates, times and zero-padded codes as plain numbers. Only the field's format tells them apart.
import type { Field } from "../table.ts";

/** A code, such as a postcode, has a mask of zeros and hyphens that its digits fill. */
export type Look = "number" | "date" | "datetime" | "time" | "duration" | { mask: string };

const DAY_MS = 86_400_000;
/** The day numbers of 1970-01-01, and of the day after 9999-12-31. */
const [UNIX_DAY, UNIX_DAY_1904, END_DAY] = [25_569, 24_107, 2_958_466];
/** Letters beside these places for digits are a unit, as in `0.00 USD`, which libraries write without quotes. */
const QUANTITY = /#|0\.0|^0 /;

/** Formats below 164 are built in, and come without a code: ECMA-376 part 1, 18.8.30. */
export function lookOf(id: number, code?: string): Look {
  if (code === undefined) {
    const within = (low: number, high: number) => id >= low && id <= high;
    if (id === 22) return "datetime";
    if (id === 46) return "duration";
    if (within(18, 21) || within(32, 33) || within(45, 47)) return "time";
    return within(14, 17) || within(27, 36) || within(50, 58) ? "date" : "number";
  }
  const mask = code.replace(/\\|;@$/g, "");
  if (/^00+(-0+)*$/.test(mask)) return { mask };
  const tokens = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am\/pm/gi, "")
    .split(";").filter((section) => !QUANTITY.test(section)).join();
  if (/\[[hms]+\]/i.test(tokens)) return "duration";
  if (/[hs]/i.test(tokens)) return /[yd]/i.test(tokens) ? "datetime" : "time";
  return /[ymd]/i.test(tokens) ? "date" : "number";
}

export function numberField(text: string, look: Look, from1904: boolean): Field {
  const value = Number(text);
  if (!Number.isFinite(value)) return text;
  if (typeof look === "object" && /^\d+$/.test(text)) return fillMask(look.mask, text);
  if (typeof look === "object" || look === "number" || value < 0 || value >= END_DAY) {
    return /^-?\d{16,19}$/.test(text) ? { rawJSON: text } : value;
  }
  const ms = Math.round(value * DAY_MS);
  if (look === "duration") return String(Math.floor(ms / 3_600_000)).padStart(2, "0") + iso(ms).slice(13);
  // No date is below 1, and some built-in formats are a date in one language and a time in another.
  if (value < 1) return iso(ms).slice(11);
  // The 1900 calendar has a 29 February that never was.
  const epoch = from1904 ? UNIX_DAY_1904 : value < 60 ? UNIX_DAY - 1 : UNIX_DAY;
  const moment = iso(ms - epoch * DAY_MS);
  return look === "date" && ms % DAY_MS === 0 ? moment.slice(0, 10) : moment;
}

/** From the right. Surplus digits go in front. */
function fillMask(mask: string, text: string): string {
  const digits = [...text];
  const filled = [...mask].reverse().map((mark) => mark === "0" ? digits.pop() ?? "0" : mark);
  return digits.join("") + filled.reverse().join("");
}

function iso(ms: number): string {
  return new Date(ms).toISOString().replace("T", " ").replace(/(\.000)?Z$/, "");
}
