// Writes a rename as a unified diff.
import { posix } from "node:path";
import { Lines } from "../lines.ts";
import type { Workspace } from "../workspace.ts";
import type { Renamed } from "./plan.ts";

const BOM = "\uFEFF";

/** The text with these edits, which are in file order. */
export function applied(lines: Lines, renamed: Renamed[]): string {
  let text = "", from = 0;
  for (const { token: [line, column, oldText], newText } of renamed) {
    const offset = lines.offset(line, column);
    text += lines.text.slice(from, offset) + newText;
    from = offset + oldText.length;
  }
  return text + lines.text.slice(from);
}

/** Paths are from the first root. With no `diff --git` line, git takes them from there even inside a repository. */
export function patchOf(workspace: Workspace, renamed: Renamed[]): string {
  return Map.groupBy(renamed, ({ file }) => file).entries().map(([file, own]) => {
    const path = workspace.pathOf(file), name = posix.relative(workspace.roots[0].path, path);
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(workspace.paths.read(path)));
    // Columns are counted without the mark.
    const mark = text.startsWith(BOM) ? BOM : "", edited = mark + applied(new Lines(text.slice(mark.length)), own);
    return `--- ${header(`a/${name}`)}\n+++ ${header(`b/${name}`)}\n${hunksOf(text, edited)}`;
  }).toArray().join("");
}

function header(path: string): string {
  return /["\\\t\r\n]/.test(path) ? JSON.stringify(path) : path.includes(" ") ? `${path}\t` : path;
}

/** A rename adds and removes no line. Git asks for one line of context. */
function hunksOf(oldText: string, newText: string): string {
  const [before, after] = [oldText, newText].map((text) => text.split(/(?<=\n)/));
  const differs = (index: number) => before[index] !== after[index];
  const written = (sign: string, line: string) =>
    sign + line + (line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
  let hunks = "", body = "", length = 0;
  for (let index = 0; index <= before.length; index++) {
    if (index < before.length && [index - 1, index, index + 1].some(differs)) {
      body += differs(index) ? written("-", before[index]) + written("+", after[index]) : written(" ", before[index]);
      length++;
    } else if (length) {
      const range = `${index - length + 1},${length}`;
      hunks += `@@ -${range} +${range} @@\n${body}`;
      [body, length] = ["", 0];
    }
  }
  return hunks;
}
