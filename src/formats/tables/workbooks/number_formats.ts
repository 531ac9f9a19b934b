// A workbook holds dates, times and zero-padded codes as plain numbers. Only the field's format tells them apart.
import type { Field } from "../fields.ts";
import { DAY_MS, duration, serialDate } from "../typing/serial.ts";
import { unitIn } from "../typing/units.ts";

/** A code, such as a postcode, has a mask of zeros and hyphens that its digits fill. An amount has decimals or a unit. */
export type Look = "number" | "date" | "datetime" | "time" | "duration" | { mask: string } | { unit?: string };

/** The day after 9999-12-31. */
const END_DAY = 2_958_466;
/** Letters beside these places for digits are a unit, as in `0.00 USD`, which libraries write without quotes. */
const QUANTITY = /#|0\.0|^0 /;

/** Formats below 164 are built in, and come without a code: ECMA-376 part 1, 18.8.30. */
export function lookOf(id: number, code?: string): Look {
  if (code === undefined) {
    const within = (low: number, high: number) => id >= low && id <= high;
    if (id === 22) return "datetime";
    if (within(9, 10)) return { unit: "%" };
    // The currency of 5 to 8, 42 and 44 is that of the reader's system.
    if ([2, 4, 5, 6, 7, 8, 11, 39, 40, 42, 43, 44].includes(id)) return {};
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
  return /[ymd]/i.test(tokens) ? "date" : amountLook(code.split(";")[0]);
}

function amountLook(section: string): Look {
  // A percent sign in quotes is only text, and does not scale the number.
  const bare = section.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]/g, "");
  if (bare.includes("%")) return { unit: "%" };
  // Ledgers such as Tally's tell a debit from a credit by the format alone.
  const unit = /" ?([CD]r)"/.exec(section)?.[1] ??
    unitIn(section.replace(/\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\%]/g, "$1"));
  return unit || /\.[0#]|E[-+]/.test(bare) ? { unit } : "number";
}

export function numberField(text: string, look: Look, from1904: boolean): Field {
  const value = Number(text);
  if (!Number.isFinite(value)) return text;
  if (typeof look === "object" && "mask" in look) {
    // Some programs write 2134 as 2134.0, or as 2.134E3.
    const digits = [text, String(value)].find((spelling) => /^\d+$/.test(spelling));
    return digits ? fillMask(look.mask, digits) : value;
  }
  if (text.length > 15 && /^-?\d{16,19}$/.test(text)) return { rawJSON: text };
  if (typeof look === "object") return { value, unit: look.unit };
  if (look === "number" || value < 0 || value >= END_DAY) return value;
  return look === "duration" ? duration(Math.round(value * DAY_MS)) : serialDate(value, from1904, look !== "date");
}

/** From the right. Surplus digits go in front. */
function fillMask(mask: string, text: string): string {
  const digits = [...text];
  const filled = [...mask].reverse().map((mark) => mark === "0" ? digits.pop() ?? "0" : mark);
  return digits.join("") + filled.reverse().join("");
}
