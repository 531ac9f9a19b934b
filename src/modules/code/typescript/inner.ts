// Which fields are symbols, and which declarations inside a function or an expression.
import ts from "typescript";
import { unwrap } from "./imports.ts";
import { isAssignment, isFunctionValue, nameOf, valueOf } from "./syntax.ts";

const Kind = ts.SyntaxKind;

/** A `case` is an enum's. A function or a class is one that only the code around it can name. */
export type InnerKind = "field" | "method" | "case" | "function" | "class";

/** Syntax through which a type's members are still those of what it is written for. */
const TYPE_WRAPPERS = new Set([
  Kind.TypeLiteral,
  Kind.UnionType,
  Kind.IntersectionType,
  Kind.ParenthesizedType,
  Kind.ArrayType,
  Kind.TypeReference,
]);

/** What a node declares, if anything. `holder` has the declarations of the nearest symbol around it. */
export function innerKindOf(node: ts.Node, holder?: ts.Node[]): InnerKind | undefined {
  switch (node.kind) {
    case Kind.FunctionDeclaration:
      return "function";
    case Kind.ClassDeclaration:
      return "class";
    case Kind.VariableDeclaration:
      return nameOf(node) && isCallback(valueOf(node)) ? "function" : undefined;
    case Kind.EnumMember:
      return holder?.includes(node.parent) && nameOf(node) ? "case" : undefined;
    case Kind.Constructor:
      return holder && isHeldBy(holder, node.parent) ? "method" : undefined;
    case Kind.Parameter:
      return holder?.includes(node.parent) && ts.isParameterPropertyDeclaration(node, node.parent)
        ? "field"
        : undefined;
    case Kind.BinaryExpression:
      return holder && assignsField(node, holder) ? "field" : undefined;
    case Kind.PropertyAssignment:
    case Kind.PropertyDeclaration:
    case Kind.PropertySignature:
    case Kind.MethodDeclaration:
    case Kind.MethodSignature:
    case Kind.GetAccessor:
    case Kind.SetAccessor:
      return holder && nameOf(node) && memberKindOf(node, holder);
  }
}

function isCallback(value?: ts.Node): boolean {
  return isFunctionValue(value) ||
    Boolean(value && ts.isCallExpression(value) && /^(React\.)?useCallback$/.test(value.expression.getText()));
}

function memberKindOf(node: ts.Node, holder: ts.Node[]): InnerKind | undefined {
  const { parent } = node, typed = (node as ts.PropertySignature).type;
  const isMethod = ts.isFunctionLike(node) || isFunctionValue(valueOf(node)) || (typed && ts.isFunctionTypeNode(typed));
  // The keys of `module.exports = {…}` are exports.
  if (isHeldBy(holder, parent)) return isMethod ? "method" : isAssignment(parent.parent) ? undefined : "field";
  if (!isMethod || !ts.isObjectLiteralExpression(parent)) return;
  // Inside a function, the handlers in a call's options are as good as anonymous.
  return ts.isCallOrNewExpression(parent.parent) && ts.findAncestor(parent, ts.isFunctionLike) ? undefined : "method";
}

/** Whether a class, an object or a type is what the holder declares, and not just something written inside it. */
function isHeldBy(holder: ts.Node[], body: ts.Node): boolean {
  if (!ts.isTypeLiteralNode(body)) return holder.some((one) => one === body || valueOf(one) === body);
  const written = ts.findAncestor(body, ({ kind }) => !TYPE_WRAPPERS.has(kind))!;
  return holder.includes(written) && (ts.isTypeAliasDeclaration(written) || ts.isPropertySignature(written));
}

/** JavaScript declares a field by `this.size = …` in the constructor. */
function assignsField(node: ts.Node, [holder]: ts.Node[]): boolean {
  if (!(node.flags & ts.NodeFlags.JavaScriptFile) || !ts.isConstructorDeclaration(holder)) return false;
  if (!isAssignment(node) || node.parent.parent !== holder.body || !ts.isPropertyAccessExpression(node.left)) {
    return false;
  }
  const { expression, name } = node.left;
  return unwrap(expression).kind === Kind.ThisKeyword &&
    !holder.parent.members.some((member) => nameOf(member)?.text === name.text);
}
