import assert from "node:assert/strict";
import { join } from "node:path";

export interface Edit {
  file: string;
  line: number;
  column: number;
  oldText: string;
  newText: string;
}

/** The text of each edited file, by its path. No file is changed. */
export function applyEdits(folder: string, edits: Edit[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [file, own] of Map.groupBy(edits, ({ file }) => file)) {
    const path = join(folder, file), lines = Deno.readTextFileSync(path).split("\n");
    for (const { line, column, oldText, newText } of own.toSorted((a, b) => b.column - a.column)) {
      const text = lines[line - 1];
      assert.ok(text.startsWith(oldText, column - 1), `${file}:${line}:${column} is not ${oldText}`);
      lines[line - 1] = text.slice(0, column - 1) + newText + text.slice(column - 1 + oldText.length);
    }
    texts.set(path, lines.join("\n"));
  }
  return texts;
}
