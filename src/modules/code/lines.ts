/** Turns offsets into lines and columns as editors count them: from 1, in UTF-16 units, with CRLF as one break. */
export class Lines {
  #starts = [0];

  constructor(readonly text: string) {
    for (const match of text.matchAll(/\r\n?|\n/g)) this.#starts.push(match.index + match[0].length);
  }

  get count(): number {
    return this.#starts.length;
  }

  lineAt(offset: number): number {
    let low = 0, high = this.#starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  place(offset: number): [line: number, column: number] {
    const line = this.lineAt(offset);
    return [line, offset - this.#starts[line - 1] + 1];
  }

  offset(line: number, column = 1): number {
    return (this.#starts[line - 1] ?? this.text.length) + column - 1;
  }

  /** Whole lines, both ends included, without the last break. */
  slice(first: number, last: number): string {
    return this.text.slice(this.offset(Math.max(first, 1)), this.offset(last + 1)).trimEnd();
  }
}
