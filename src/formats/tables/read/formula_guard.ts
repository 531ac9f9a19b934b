// A spreadsheet runs a CSV cell that starts like a formula. An export puts an apostrophe before such text, and reading
// takes it off again. Text that has such apostrophes already gets one more, so that it too comes back as it was.

const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** A signed number, amount or phone number, or a lone dash, which a spreadsheet takes as a value. */
const VALUE = /^(?:-|[-+]\p{Sc}?[\d.,]*\d(?:e[-+]?\d+| ?[%\p{Sc}])?)$/iu;

export function guardFormula(text: string): string {
  return FORMULA.test(text) && !VALUE.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text[0] === "'" && FORMULA.test(text) ? text.slice(1) : text;
}
