// What a declaration is called, and what it is given.
import ts from "typescript";
import { commonJsTarget, unwrap } from "./imports.ts";

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

export function isFunctionValue(node?: ts.Node): node is ts.ArrowFunction | ts.FunctionExpression {
  return node !== undefined && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
}

/** What a variable, a property, an assignment or a default export is given, at the end of any `a = b = …`. */
export function valueOf(node: ts.Node): ts.Node | undefined {
  const given = ts.isBinaryExpression(node)
    ? node.right
    : ts.isExportAssignment(node)
    ? node.expression
    : (node as ts.VariableDeclaration).initializer;
  const bare = given && unwrap(given);
  return bare && isAssignment(bare) ? valueOf(bare) : bare;
}

/** Each assignment in `a = b = …`, from the left. */
export function assignmentsIn(node?: ts.Node): ts.BinaryExpression[] {
  return node && isAssignment(node) ? [node, ...assignmentsIn(node.right)] : [];
}

/** What holds the chain of assignments that this one is in: most often a statement or a variable. */
export function headOf({ parent }: ts.Node): ts.Node {
  return isAssignment(parent) ? headOf(parent) : parent;
}

/** The function that gives `this` its meaning here. */
export function scopeOfThis(node: ts.Node): ts.Node | undefined {
  return ts.findAncestor(node, (above) => ts.isFunctionLike(above) && !ts.isArrowFunction(above));
}

export function nameOf(node: ts.Node): ts.Identifier | ts.PrivateIdentifier | ts.StringLiteralLike | undefined {
  const name = ts.isBinaryExpression(node) && commonJsTarget(node.left) !== "whole"
    ? (node.left as ts.PropertyAccessExpression).name
    : ((ts.isBinaryExpression(node) ? valueOf(node) : node) as ts.NamedDeclaration).name;
  if (name && ts.isComputedPropertyName(name)) {
    return ts.isStringLiteralLike(name.expression) ? name.expression : undefined;
  }
  return name && (ts.isMemberName(name) || ts.isStringLiteralLike(name)) ? name : undefined;
}
