// What a piece of syntax does where it stands.
import ts from "typescript";
import { Meaning, type Relationship } from "../facts.ts";
import type { Branch } from "../gatherer.ts";

const Kind = ts.SyntaxKind;

const BRANCHES = new Map<ts.SyntaxKind, Branch>([
  [Kind.IfStatement, "if"],
  [Kind.ForStatement, "loop"],
  [Kind.ForInStatement, "loop"],
  [Kind.ForOfStatement, "loop"],
  [Kind.WhileStatement, "loop"],
  [Kind.DoStatement, "loop"],
  [Kind.SwitchStatement, "switch"],
  [Kind.CaseClause, "case"],
  [Kind.CatchClause, "catch"],
  [Kind.ConditionalExpression, "ternary"],
  [Kind.AmpersandAmpersandToken, "logic"],
  [Kind.BarBarToken, "logic"],
  [Kind.QuestionQuestionToken, "logic"],
  [Kind.ArrowFunction, "closure"],
  [Kind.FunctionExpression, "closure"],
  [Kind.FunctionDeclaration, "closure"],
]);

export function branchOf(node: ts.Node): Branch | undefined {
  const branch = BRANCHES.get(node.kind);
  return branch === "if" && (node.parent as ts.IfStatement).elseStatement === node ? "elseIf" : branch;
}

/** How the name or `a.b.c` at this node is used. */
export function relationshipOf(node: ts.Node): Relationship {
  const { parent } = node;
  switch (parent.kind) {
    case Kind.CallExpression:
    case Kind.NewExpression:
    case Kind.Decorator:
      return (parent as ts.CallExpression).expression === node ? "calls" : "references";
    case Kind.TaggedTemplateExpression:
      return "calls";
    case Kind.NonNullExpression:
    case Kind.ParenthesizedExpression:
      return relationshipOf(parent);
    case Kind.ExpressionWithTypeArguments:
      if (!ts.isHeritageClause(parent.parent)) return "references";
      return parent.parent.token === Kind.ExtendsKeyword ? "extends" : "implements";
    default:
      return "references";
  }
}

export function meaningOf(node: ts.Node): number {
  const { parent } = node;
  switch (parent.kind) {
    case Kind.TypeReference:
      return Meaning.type;
    case Kind.ImportType:
      return (parent as ts.ImportTypeNode).isTypeOf ? Meaning.value : Meaning.type;
    case Kind.ExportAssignment:
    case Kind.ImportEqualsDeclaration:
      return Meaning.any;
    case Kind.ExpressionWithTypeArguments:
      return ts.isPartOfTypeNode(parent) ? Meaning.type : Meaning.value;
    default:
      return Meaning.value;
  }
}

/** Whether an identifier is looked up in its scope, and is not the name of a declaration, a member or a label. */
export function isLookedUp(node: ts.Identifier): boolean {
  const parent = node.parent as ts.Node & Record<string, unknown>;
  if (parent.name === node) return parent.kind === Kind.ShorthandPropertyAssignment;
  if (parent.tagName === node) return !/^[a-z]/.test(node.text);
  if (parent.right === node) return parent.kind === Kind.BinaryExpression;
  return parent.propertyName !== node && parent.label !== node && parent.parameterName !== node &&
    parent.namespace !== node;
}

const HAS_MEMBER_NAME = new Set([
  Kind.PropertyAccessExpression,
  Kind.MethodDeclaration,
  Kind.MethodSignature,
  Kind.PropertyDeclaration,
  Kind.PropertySignature,
  Kind.PropertyAssignment,
  Kind.ShorthandPropertyAssignment,
  Kind.GetAccessor,
  Kind.SetAccessor,
  Kind.JsxAttribute,
]);

/** Whether a member's name is a key, which only the type that its place expects can explain. */
export function isKey(name: ts.Node, isSymbol: (node: ts.Node) => boolean): boolean {
  if (!namesMember(name)) return true;
  const { parent } = ts.isComputedPropertyName(name.parent) ? name.parent : name;
  return ts.isJsxAttribute(parent) || (ts.isObjectLiteralExpression(parent.parent) && !isSymbol(parent));
}

/** Whether an identifier or a string names a member of some type. */
export function namesMember(node: ts.Node): boolean {
  const parent = node.parent as ts.Node & Record<string, unknown>;
  switch (parent.kind) {
    case Kind.BindingElement:
      return parent.parent.kind === Kind.ObjectBindingPattern && !parent.dotDotDotToken &&
        (parent.propertyName ?? parent.name) === node;
    case Kind.Parameter:
      return parent.name === node && ts.isParameterPropertyDeclaration(parent, parent.parent);
    case Kind.QualifiedName:
      return parent.right === node;
    case Kind.ElementAccessExpression:
      return parent.argumentExpression === node && node.kind !== Kind.Identifier;
    case Kind.BinaryExpression:
      // `#name in value`
      return node.kind === Kind.PrivateIdentifier;
    case Kind.ComputedPropertyName:
      return node.kind !== Kind.Identifier && namesMember(parent);
    default:
      return parent.name === node && HAS_MEMBER_NAME.has(parent.kind);
  }
}
