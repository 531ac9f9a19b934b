/** GFM, whose first row is the header, or else tabs between fields. */
export function writeTable(grid: string[][], markdown = true): string {
  if (!grid.length) return "";
  if (!markdown) return grid.map((row) => row.map((field) => field.replace(/\n+/g, " ")).join("\t")).join("\n");
  const width = grid.reduce((most, row) => Math.max(most, row.length), 0);
  const [head, ...rest] = grid.map((row) => `|${row.map(asField).join("|")}|${" |".repeat(width - row.length)}`);
  return [head, `|${"-|".repeat(width)}`, ...rest].join("\n");
}

/** Padding would add a fifth to a table's tokens. Empty fields keep a space, since a run of bars is hard to count. */
function asField(text: string): string {
  // A last backslash would escape the bar.
  return text.replaceAll("|", "\\|").replace(/\n+/g, "<br>").replace(/\\$/, "\\ ") || " ";
}

/** A table within another's field, where Markdown allows only lines. */
export function writeInnerTable(grid: string[][]): string {
  return grid.map((row) => row.join(" / ").replace(/\n+/g, " ")).join("\n");
}
