// The names that a file offers, in ES modules and CommonJS.
import ts from "typescript";
import type { Outline, Path } from "../facts.ts";
import { WHOLE } from "../link/stars.ts";
import type { Declared } from "./declarations.ts";
import { commonJsTarget, importedBy } from "./imports.ts";
import type { Scopes } from "./scope.ts";
import { assignmentsIn, headOf, isAssignment, nameOf, scopeOfThis, valueOf } from "./syntax.ts";

export function exportedBy(specifier: ts.ExportSpecifier, scopes: Scopes): Path | undefined {
  const { moduleSpecifier } = specifier.parent.parent, name = specifier.propertyName ?? specifier.name;
  if (!moduleSpecifier) return scopes.pathOfEntity(name);
  return ts.isStringLiteral(moduleSpecifier) ? { module: moduleSpecifier.text, names: [name.text] } : undefined;
}

/** Whether this uses one of its own file's CommonJS exports: `exports.run`, or `this.run` in an exported function. */
export function usesOwnExport(node: ts.PropertyAccessExpression): boolean {
  if (node.expression.kind === ts.SyntaxKind.ThisKeyword) return isExportedMethod(scopeOfThis(node));
  if (commonJsTarget(node) !== "one") return false;
  const scope = ts.findAncestor(node, ts.isFunctionLike);
  if (!scope) return !(isAssignment(node.parent) && node.parent.left === node && isAtTop(node.parent));
  const declaresExports = (above: ts.Node & { locals?: Map<string, unknown> }) =>
    !ts.isSourceFile(above) && Boolean(above.locals?.has("exports") || above.locals?.has("module"));
  return !ts.findAncestor(node, declaresExports);
}

function isAtTop(assignment: ts.Node): boolean {
  const head = headOf(assignment);
  return ts.isSourceFile((ts.isVariableDeclaration(head) ? head.parent.parent : head).parent);
}

function isExportedMethod(scope?: ts.Node): boolean {
  const holder = scope && ts.isFunctionExpression(scope) ? scope.parent : scope;
  // In a constructor, `this` is the new object.
  if (!holder || /^\p{Lu}/u.test(nameOf(holder)?.text ?? "")) return false;
  if (isAssignment(holder)) return commonJsTarget(holder.left) === "one";
  const assignment = ts.isObjectLiteralExpression(holder.parent) && holder.parent.parent;
  return assignment && isAssignment(assignment) && commonJsTarget(assignment.left) === "whole" &&
    ts.isExpressionStatement(headOf(assignment));
}

export function exportsOf(
  source: ts.SourceFile,
  declared: Map<ts.Node, Declared>,
  scopes: Scopes,
): Pick<Outline, "bindings" | "stars"> {
  const bindings = new Map<string, [string, Path]>(), stars: Path[] = [];
  const bind = (name: string | undefined, path?: Path) => {
    if (name !== undefined && path) bindings.set(JSON.stringify([name, path]), [name, path]);
  };
  /** What an assignment or a property exports: a symbol that it declares, or one that it names. */
  const origin = (node: ts.Node): Path | undefined => {
    const own = declared.get(node), given = ts.isShorthandPropertyAssignment(node) ? node.name : valueOf(node);
    return own ? { names: own.path } : importedBy(node) ?? (given && scopes.pathOfEntity(given));
  };

  /** `var app = module.exports = …` exports its `variable`. */
  function addCommonJs(node: ts.BinaryExpression, variable?: ts.Node): void {
    const target = commonJsTarget(node.left), given = valueOf(node)!;
    if (target) bind(target === "one" ? nameOf(node)?.text : WHOLE, origin(variable ?? node));
    if (target === "whole" && ts.isObjectLiteralExpression(given)) {
      for (const property of given.properties) {
        const spread = ts.isSpreadAssignment(property) && scopes.pathOfEntity(property.expression);
        if (spread) stars.push(spread);
        else bind(nameOf(property)?.text, origin(property));
      }
    }
  }

  for (const node of source.statements) {
    if (ts.isExportAssignment(node)) bind(node.isExportEquals ? WHOLE : "default", origin(node));
    else if (ts.isExpressionStatement(node)) assignmentsIn(node.expression).forEach((one) => addCommonJs(one));
    else if (ts.isVariableStatement(node)) {
      for (const variable of node.declarationList.declarations) {
        assignmentsIn(variable.initializer).forEach((one) => addCommonJs(one, variable));
      }
    } else if (ts.isImportEqualsDeclaration(node) && node.modifiers) {
      bind(node.name.text, scopes.pathOfEntity(node.name));
    } else if (ts.isExportDeclaration(node)) {
      const clause = node.exportClause, module = (node.moduleSpecifier as ts.StringLiteral | undefined)?.text ?? "";
      if (!clause) stars.push({ module, names: [] });
      else if (ts.isNamespaceExport(clause)) bind(clause.name.text, { module, names: [] });
      else for (const specifier of clause.elements) bind(specifier.name.text, exportedBy(specifier, scopes));
    }
  }
  for (const [node, { definition, path }] of declared) {
    if (definition.parent) continue;
    const flags = ts.getCombinedModifierFlags(node as ts.Declaration);
    // A declaration file exports everything, unless it lists its exports.
    const implied = (node as { localSymbol?: ts.Symbol }).localSymbol !== undefined;
    if (flags & ts.ModifierFlags.Default) bind("default", { names: path });
    else if (flags & ts.ModifierFlags.Export || implied) bind(definition.name, { names: path });
  }
  return { bindings: [...bindings.values()], stars };
}
