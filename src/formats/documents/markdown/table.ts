/** GFM, whose first row is the header, or else tabs between fields. Every row has as many as the first. */
export function writeTable(grid: string[][], markdown = true): string {
  if (!grid.length) return "";
  if (!markdown) return grid.map((row) => row.map((field) => field.replace(/\n+/g, " ")).join("\t")).join("\n");
  const line = (fields: string[]) => `| ${fields.join(" | ")} |`;
  const [head, ...rest] = grid.map((row) =>
    line(row.map((field) => field.replaceAll("|", "\\|").replace(/\n+/g, "<br>")))
  );
  return [head, line(Array(grid[0].length).fill("---")), ...rest].join("\n");
}
