// What an imported name stands for, in ES modules and CommonJS.
import ts from "typescript";
import type { Path } from "../facts.ts";

const Kind = ts.SyntaxKind;
const WRAPPERS = new Set([
  Kind.ParenthesizedExpression,
  Kind.AsExpression,
  Kind.SatisfiesExpression,
  Kind.NonNullExpression,
  Kind.TypeAssertionExpression,
]);

export function unwrap(node: ts.Node): ts.Node {
  return WRAPPERS.has(node.kind) ? unwrap((node as ts.ParenthesizedExpression).expression) : node;
}

/** The specifier of `require("…")` or `import("…")`. */
export function loadedBy(node: ts.Node): { module: string; dynamic: boolean } | undefined {
  if (node.kind !== Kind.CallExpression) return;
  const { expression, arguments: [specifier] } = node as ts.CallExpression;
  const dynamic = expression.kind === Kind.ImportKeyword;
  if (!dynamic && !(expression.kind === Kind.Identifier && (expression as ts.Identifier).text === "require")) return;
  return specifier && ts.isStringLiteralLike(specifier) ? { module: specifier.text, dynamic } : undefined;
}

/** What `require("…")` or `await import("…")` gives, or a property of that. */
function loadedValue(node?: ts.Node): Path | undefined {
  if (!node) return;
  if (ts.isParenthesizedExpression(node)) return loadedValue(node.expression);
  if (ts.isPropertyAccessExpression(node)) return extend(loadedValue(node.expression), node.name);
  const awaited = ts.isAwaitExpression(node), loaded = loadedBy(awaited ? node.expression : node);
  return loaded && loaded.dynamic === awaited ? { module: loaded.module, names: [] } : undefined;
}

function extend(path: Path | undefined, name: ts.Node): Path | undefined {
  return path && ts.isIdentifier(name) ? { module: path.module, names: [...path.names, name.text] } : undefined;
}

function from({ moduleSpecifier }: ts.ImportDeclaration | ts.JSDocImportTag, ...names: string[]): Path | undefined {
  return ts.isStringLiteral(moduleSpecifier) ? { module: moduleSpecifier.text, names } : undefined;
}

/** Where a declaration leads, if all that it does is to name something from another module. */
export function importedBy(node: ts.Node): Path | undefined {
  if (ts.isImportSpecifier(node)) return from(node.parent.parent.parent, (node.propertyName ?? node.name).text);
  if (ts.isNamespaceImport(node)) return from(node.parent.parent);
  if (ts.isImportClause(node)) return from(node.parent, "default");
  if (ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)) {
    return { module: (node.moduleReference.expression as ts.StringLiteral).text ?? "", names: [] };
  }
  if (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node)) return loadedValue(node.initializer);
  if (ts.isBinaryExpression(node)) return loadedValue(node.right);
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
    return extend(importedBy(node.parent.parent), node.propertyName ?? node.name);
  }
}

/** Whether an assignment to this sets all of a module's exports, or one. */
export function commonJsTarget(node: ts.Node): "whole" | "one" | undefined {
  if (!ts.isPropertyAccessExpression(node)) return;
  const holder = ts.isIdentifier(node.expression) ? node.expression.text : commonJsTarget(node.expression);
  if (holder === "module") return node.name.text === "exports" ? "whole" : undefined;
  return holder === "exports" || (holder === "whole" && !ts.isIdentifier(node.expression)) ? "one" : undefined;
}
