// Lays paragraphs out under the list items and quotations around them, and notes where each heading and anchor falls.
import { checkTextLength, type Heading } from "../document.ts";

/** What stands before a container's first line, and before its others. */
interface Margin {
  first: string;
  rest: string;
  used?: boolean;
}

export class Writer {
  text = "";
  readonly headings: Heading[] = [];
  readonly pages: number[] = [];
  readonly anchors = new Map<string, number>();
  /** Anchors that will point to the next paragraph. */
  waiting: string[] = [];
  #margins: Margin[] = [];
  #tight = false;
  #atPageTop = false;

  indented(first: string, rest: string, write: () => void): void {
    this.#margins.push({ first, rest });
    write();
    this.#margins.pop();
  }

  /** `inList` keeps the items of a list on adjacent lines. */
  add(paragraph: string, inList = false): void {
    if (!paragraph) return;
    const margins = this.#margins;
    if (this.#atPageTop) this.text += "\n";
    else if (this.text) {
      const startsItem = margins.some(({ used }) => !used);
      const blankLine = margins.map(({ used, rest }) => used ? rest : "").join("").trimEnd();
      this.text += inList && this.#tight && startsItem ? "\n" : `\n${blankLine}\n`;
    }
    this.#tight = inList;
    this.#atPageTop = false;
    this.settleAnchors();
    const first = margins.map(({ used, first, rest }) => used ? rest : first).join("");
    const rest = margins.map(({ rest }) => rest).join("");
    const lines = rest ? paragraph.split("\n") : [paragraph];
    checkTextLength(this.text.length + paragraph.length + lines.length * rest.length);
    this.text += lines.map((line, index) => !index ? first + line : line ? rest + line : rest.trimEnd()).join("\n");
    for (const margin of margins) margin.used = true;
  }

  startPage(): void {
    const mark = `<!-- page ${this.pages.length + 1} -->`;
    this.add(mark);
    this.pages.push(this.text.length - mark.length);
    this.#atPageTop = true;
  }

  /** `written` is the heading as the text shows it. Without any, it is only listed. */
  heading(level: number, title: string, written: string): void {
    this.endList();
    const before = this.text.length;
    this.add(written);
    this.settleAnchors();
    if (title) this.headings.push({ level, title, start: written ? this.text.length - written.length : before });
  }

  /** Makes the next list start after a blank line. */
  endList(): void {
    this.#tight = false;
  }

  settleAnchors(): void {
    for (const name of this.waiting) if (!this.anchors.has(name)) this.anchors.set(name, this.text.length);
    this.waiting = [];
  }
}
