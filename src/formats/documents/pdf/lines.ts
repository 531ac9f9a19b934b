// Makes a page's text of the pieces that pdf.js finds on it.

export interface Piece {
  str: string;
  transform: number[];
  width: number;
  fontName: string;
  hasEOL: boolean;
}

interface Line {
  text: string;
  x: number;
  y: number;
  /** The width of a character, if the line starts in a typewriter font. */
  pitch?: number;
}

/** The dots between an entry in a table of contents and its page number. */
const LEADER = / ?(?:\. ?){6,500}(?=[\divxlc]+$)/;
const MAX_INDENT = 80;

export function textOfPage(items: Piece[], styles: Record<string, { fontFamily: string }>): string {
  const lines: Line[] = [];
  let open: Line | undefined;
  for (const { str, transform, width, fontName, hasEOL } of items) {
    if (!open && str?.trim()) {
      // Chinese prose has a fixed pitch too.
      const isCode = styles[fontName]?.fontFamily === "monospace" && /^[ -~]+$/.test(str);
      lines.push(open = { text: "", x: transform[4], y: transform[5], pitch: isCode ? width / str.length : undefined });
    }
    if (open) open.text += str ?? "";
    if (hasEOL) open = undefined;
  }
  return runsOf(lines).flatMap(indented).map((text) => text.replace(LEADER, " … ")).join("\n").trimEnd();
}

/** Lines of code that follow one another down the page are one run. Any other line stands alone. */
function runsOf(lines: Line[]): Line[][] {
  const runs: Line[][] = [];
  lines.forEach((line, at) => {
    const above = lines[at - 1];
    if (line.pitch && above?.pitch && line.y < above.y) runs.at(-1)!.push(line);
    else runs.push([line]);
  });
  return runs;
}

/** A PDF holds no leading spaces, only where each line starts. */
function indented(run: Line[]): string[] {
  const margin = run.reduce((least, { x }) => Math.min(least, x), Infinity);
  return run.map(({ text, x, pitch }) =>
    " ".repeat(pitch ? Math.min(Math.round((x - margin) / Math.abs(pitch)), MAX_INDENT) : 0) + text
  );
}
