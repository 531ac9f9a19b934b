/** GFM, whose first row is the header, or else tabs between fields. */
export function writeTable(grid: string[][], markdown = true): string {
  if (!grid.length) return "";
  if (!markdown) return grid.map((row) => row.map((field) => field.replace(/\n+/g, " ")).join("\t")).join("\n");
  const width = grid.reduce((most, row) => Math.max(most, row.length), 0);
  const line = (fields: string[]) => `| ${fields.join(" | ")} |${"  |".repeat(width - fields.length)}`;
  const [head, ...rest] = grid.map((row) =>
    line(row.map((field) => field.replaceAll("|", "\\|").replace(/\n+/g, "<br>")))
  );
  return [head, line(Array(width).fill("---")), ...rest].join("\n");
}

/** A table within another's field, where Markdown allows only lines. */
export function writeInnerTable(grid: string[][]): string {
  return grid.map((row) => row.join(" / ").replace(/\n+/g, " ")).join("\n");
}
