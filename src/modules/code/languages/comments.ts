import type { Lines } from "../lines.ts";
import type { Syntax } from "./syntax.ts";

/** The comments and attributes that stand right above a declaration. */
export function commentAbove(node: Syntax, lines: Lines): { start: number; text: string } {
  // A Go declaration's comment stands above its keyword.
  const isFirstSpec = node.type.endsWith("_spec") && lines.lineAt(node.parent!.start) === lines.lineAt(node.start);
  const statement = isFirstSpec ? node.parent! : node, siblings = statement.parent?.children ?? [];
  let start = statement.start, text = "";
  for (let index = statement.index - 1; index >= 0; index--) {
    const other = siblings[index],
      trails = index > 0 && lines.lineAt(siblings[index - 1].end - 1) === lines.lineAt(other.start);
    if (
      !/comment$|^attribute_item$/.test(other.type) || trails || lines.lineAt(other.end - 1) < lines.lineAt(start) - 1
    ) break;
    start = other.start;
    if (other.type !== "attribute_item") text = `${other.text.trimEnd()}\n${text}`;
  }
  return { start, text: text.trimEnd() };
}
