import type { Lines } from "../lines.ts";
import type { Part } from "./gather.ts";

/** How much of a part is shown. A number is that many of its first lines. */
export type Form = "whole" | "brief" | number;

/** Writes parts as Markdown. */
export class Layout {
  constructor(private linesOf: (file: string) => Lines, private stoppedAt?: number) {}

  lineCount({ ranges: [[first, last]] }: Part): number {
    return last - first + 1;
  }

  section(part: Part, form: Form): string {
    // Quoted, so that no line of a note reads as a part of the prompt.
    if (part.role === "note") return `## note on ${part.id}\n${part.brief!.replace(/^/gm, "> ")}`;
    const [[first]] = part.ranges, lines = this.linesOf(part.file);
    const ranges = typeof form === "number" ? [[first, first + form - 1]] : part.ranges;
    const gap = part.role === "imports" ? "\n" : "\n…\n";
    const code = form === "brief" ? part.brief! : ranges.map(([from, to]) => lines.slice(from, to)).join(gap);
    // A fence longer than any in the code keeps that code from ending it.
    const fence = "`".repeat((code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
    const where = ranges.map(([from, to]) => from === to ? from : `${from}-${to}`).join(", ");
    const heading = `## ${part.role} ${part.id} (${form === "brief" ? "signature, " : ""}${where}${part.rest ?? ""})`;
    return `${heading}\n${fence}\n${code}\n${fence}`;
  }

  /** `named` is how many omissions are listed by id. The rest are counted. */
  render(parts: Part[], forms: Map<Part, Form>, named: number): { prompt: string; omitted: string[] } {
    const sections: string[] = [], omitted: string[] = [], shown = new Map<string, [number, number][]>();
    for (const part of parts) {
      const form = forms.get(part), earlier = shown.getOrInsert(part.file, []);
      if (
        part.role !== "note" &&
        part.ranges.every(([from, to]) => earlier.some(([first, last]) => first <= from && to <= last))
      ) continue;
      if (form) sections.push(this.section(part, form));
      if (form === "whole") earlier.push(...part.ranges);
      else if (typeof form === "number") omitted.push(`${part.id} from line ${part.ranges[0][0] + form}`);
      else omitted.push(`${form ? "body of" : part.role} ${part.id}`);
      if (form && part.role === "focus" && part.rest) omitted.push(`comment of ${part.id}`);
    }
    if (this.stoppedAt) omitted.push(`whatever lies past depth ${this.stoppedAt}`);
    const rest = omitted.splice(named).length;
    return {
      prompt: sections.join("\n"),
      omitted: rest ? [...omitted, `${rest} ${named ? "more" : "parts"}`] : omitted,
    };
  }
}
