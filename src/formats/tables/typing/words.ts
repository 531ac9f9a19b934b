// The words that stand for something other than text.
import { type Field, textOf } from "../fields.ts";

/** The forms with `#` and `Err:` are a spreadsheet's errors, in any language. */
const MISSING =
  /^(?:N\/?A|n\.a\.|NaN|NaT|<NA>|null|\\N|[-–—−]{0,3}|#(?:N\/[AD]|NV|N\/B|[¡¿]?[\p{L}/0]{3,12}[!?])|Err:\d{3}|0000-00-00(?: 00:00:00)?)$/iu;
/** As spreadsheets save them in the commonest languages. */
const BOOLEAN = /^(?:(true|wahr|vrai|verdadero|verdadeiro|vero|waar|истина)|false|falsch|faux|falso|onwaar|ложь)$/i;
const PLACEHOLDER =
  /^(?:pending|tb[acd]|unk(?:nown)?|none|nil|missing|open|unpaid|waived|free|varies|withheld|suppressed|n\/?[ak]|not? \w+|[^\p{L}\d]+)$/iu;

/** A word that people put where a value is not known. Unlike a missing mark, it may mean something. */
export function isPlaceholder(field: Field): boolean {
  return PLACEHOLDER.test(textOf(field));
}

/** What stands for no value among numbers or dates. */
export function isMissing(field: Field): boolean {
  return typeof field === "string" ? MISSING.test(field.trim()) : field === null || field === undefined;
}

export function readBoolean(field: Field): 0 | 1 | undefined {
  if (typeof field === "boolean") return field ? 1 : 0;
  const found = typeof field === "string" && BOOLEAN.exec(field);
  return found ? found[1] ? 1 : 0 : undefined;
}

export function isFormula(text: string): boolean {
  return /^=(?:$|[-+($'\w])/.test(text);
}
