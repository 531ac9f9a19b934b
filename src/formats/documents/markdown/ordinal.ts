/** The number of a list's item, in the numerals that start with `first`: 1, a, A, i or I. */
export function ordinal(first: string | undefined, number: number): string {
  if (!first || !/^[ai]$/i.test(first) || number < 1 || number > 3999) return String(number);
  const digit = (value: number, [one, five, ten]: string) =>
    value % 5 === 4 ? one + (value > 5 ? ten : five) : (value > 4 ? five : "") + one.repeat(value % 5);
  const text = /a/i.test(first)
    ? String.fromCharCode(97 + (number - 1) % 26).repeat(Math.ceil(number / 26))
    : [...String(number).padStart(4, "0")].map((value, at) => digit(Number(value), ["m", "cdm", "xlc", "ivx"][at]))
      .join("");
  return /[AI]/.test(first) ? text.toUpperCase() : text;
}
