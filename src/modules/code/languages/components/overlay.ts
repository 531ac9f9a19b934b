/** Writes code over a blanked copy of a text. Line breaks stay, and so every place keeps its line and column. */
export class Overlay {
  readonly shorthands: number[] = [];
  readonly respelled: [offset: number, name: string][] = [];
  #chars: string[];

  constructor(readonly source: string) {
    this.#chars = source.replace(/[^\r\n\u2028\u2029]/g, " ").split("");
  }

  get text(): string {
    return this.#chars.join("");
  }

  keep(start: number, end: number): void {
    for (let at = start; at < end; at++) this.#chars[at] = this.source[at];
  }

  /** Writes from an offset on, around line breaks. */
  put(offset: number, code: string): void {
    for (const char of code) {
      while (/[\r\n]/.test(this.#chars[offset] ?? "")) offset++;
      if (offset < this.#chars.length) this.#chars[offset++] = char;
    }
  }

  /** Keeps an expression as a statement. It takes the character on each side, and one more before if that is free. */
  expression(start: number, end: number, [open, close] = "[]"): void {
    if (this.#chars[start - 2] === " ") this.#chars[start - 2] = ";";
    this.keep(start, end);
    this.put(start - 1, open);
    this.put(end, close);
  }

  /** Keeps a name as a statement. It takes the character on each side. */
  name(start: number, end: number, isShorthand = false): void {
    this.put(start - 1, ";");
    this.keep(start, end);
    this.put(end, ";");
    if (isShorthand) this.shorthands.push(start);
  }
}
