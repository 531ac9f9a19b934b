// The strings in which Python names code, and which a rename must therefore change.
import { selfOf } from "./python_values.ts";
import type { Syntax } from "./syntax.ts";
import type { Walker } from "./walker.ts";

const NAME = /[\p{L}_][\p{L}\w]*/gu;
const DOTTED = /(?<!['"\p{L}\w])[\p{L}_][\p{L}\w.]*/gu;
const IN_ANNOTATION = /^(subscript|list|tuple|binary_operator)$/;

export function namesInString(node: Syntax, walker: Walker): void {
  const [content] = node.ofType("string_content"), holes = node.ofType("interpolation"), parent = node.parent!;
  if (!content || holes.length) return holes.forEach(walker.visit);
  if (parent.parent?.field("left")?.text === "__all__") return walker.referTo([content], "exports");
  if (parent.parent?.field("left")?.text === "__slots__") {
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

function isAnnotation(node: Syntax): boolean {
  let above = node.parent!;
  while (IN_ANNOTATION.test(above.type) && !holdsValues(above)) above = above.parent!;
  if (above.type !== "type") return false;
  const generic = above.parent!.parent;
  return generic?.type !== "generic_type" || !holdsValues(generic) || (!above.index && generic.text.startsWith("A"));
}

const holdsValues = ({ text }: Syntax) => /^(\w+\.)?(Literal|Annotated)\[/.test(text);
