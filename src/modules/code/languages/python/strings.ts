// The strings in which Python names code, and which a rename must therefore change.
import { prefixTag } from "../../link/entities.ts";
import { selfOf } from "./values.ts";
import type { Syntax } from "../syntax.ts";
import type { Walker } from "../walker.ts";

const NAME = /[\p{L}_][\p{L}\w]*/gu;
const DOTTED = /(?<!['"\p{L}\w])[\p{L}_][\p{L}\w.]*/gu;
const COMPUTES = /\bgetattr\([^,\n]+,\s*(?![\s]|["']\w+["']\s*[,)])/;
const computing = new WeakMap<Walker, boolean>();
const IN_ANNOTATION = /^(subscript|list|tuple|binary_operator)$/;

export function namesInString(node: Syntax, walker: Walker): void {
  const [content] = node.ofType("string_content"), holes = node.ofType("interpolation"), parent = node.parent!;
  if (content) noteComputed(node, content, walker);
  if (!content || holes.length) return holes.forEach(walker.visit);
  if (isListedIn("__all__", node, walker)) return walker.referTo([content], "exports");
  if (isListedIn("__slots__", node, walker)) {
    return walker.referTo([content], "references", { on: selfOf(walker) });
  }
  if (isAnnotation(node)) {
    return content.pieces(DOTTED).forEach((path) => walker.referTo(path.pieces(NAME), "references"));
  }
  if (parent.type !== "argument_list" || node.index > 1) return;
  const callee = parent.parent?.field("function")?.text ?? "";
  if (node.index === 1 && /(^|\.)((get|set|has|del)attr|patch\.object)$/.test(callee)) {
    walker.referThrough(parent.parts[0], content, "references", {});
  } else if (node.index === 0 && /(^|\.)(patch|setattr)$/.test(callee) && /^\w+(\.\w+)+$/.test(content.text)) {
    const [module, ...names] = content.pieces(NAME);
    if (module) walker.referTo(names, "references", { module: module.text });
  }
}

/** In a file that computes the names it looks up, a string may be a whole name or the beginning of several. */
function noteComputed(node: Syntax, content: Syntax, walker: Walker): void {
  const { out } = walker;
  if (!computing.getOrInsertComputed(walker, () => COMPUTES.test(out.text)) || content.end - content.start > 80) return;
  const [, name, rest] = /^([\p{L}_][\p{L}\w]*)(%s|\{\})?$/u.exec(content.text) ?? [];
  if (!name || content.index > 1) return;
  const isBeginning = rest || node.ofType("interpolation").length ||
    (node.role === "left" && node.parent!.type === "binary_operator");
  if (isBeginning && /[^_]_$/.test(name)) walker.holders.at(-1)?.tags?.push(prefixTag("python", name));
  else if (
    !isBeginning && /^(list|tuple|set)$/.test(node.parent!.type) && !isListedIn("__", node, walker)
  ) {
    (out.facts.doubts ??= []).push(out.token(content.start, name));
  }
}

/** Whether a string is in a statement such as `__all__ = […]` or `__all__.extend([…])`. */
function isListedIn(name: string, node: Syntax, { out }: Walker): boolean {
  let above = node.parent!;
  while (above.parent && /^(list|tuple|expression_list|binary_operator|argument_list)$/.test(above.type)) {
    above = above.parent;
  }
  return /assignment$|^call$/.test(above.type) && out.text.startsWith(name, above.start) &&
    (above.type !== "call" || /\.(append|extend|remove)$/.test(above.field("function")!.text));
}

function isAnnotation(node: Syntax): boolean {
  let above = node.parent!;
  while (IN_ANNOTATION.test(above.type) && !holdsValues(above)) above = above.parent!;
  if (above.type !== "type") return false;
  const generic = above.parent!.parent;
  return generic?.type !== "generic_type" || !holdsValues(generic) || (!above.index && generic.text.startsWith("A"));
}

const holdsValues = ({ text }: Syntax) => /^(\w+\.)?(Literal|Annotated)\[/.test(text);
