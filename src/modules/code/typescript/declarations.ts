// Which declarations of a file are symbols of the graph: those at the top or in a namespace, their methods and fields,
// and the functions declared inside them.
import ts from "typescript";
import { type Definition, isField, Meaning, type SymbolType } from "../facts.ts";
import { keyMaker } from "../gatherer.ts";
import { commonJsTarget, importedBy } from "./imports.ts";
import { innerKindOf } from "./inner.ts";
import { assignmentsIn, isFunctionValue, nameOf, valueOf } from "./syntax.ts";

export interface Declared {
  definition: Definition;
  /** Several for overloads, for a getter with its setter, and for a namespace that is opened again. */
  nodes: ts.Node[];
  /** The names that lead to it from the top of the file. */
  path: string[];
}

const { value, type, namespace } = Meaning;

/** Each declaring node, with its symbol. The file must be bound. */
export function declarationsOf(source: ts.SourceFile): Map<ts.Node, Declared> {
  const all = new Map<ts.Node, Declared>(), mergeable = new Map<string, Declared>(), keyFor = keyMaker();

  const byKey = new Map<string, Declared>();

  function add(node: ts.Node, kind: SymbolType, meaning: number, holder?: Declared, member?: true): Declared {
    const name = ts.isConstructorDeclaration(node) ? "constructor" : nameOf(node)?.text ?? "default";
    const path = [...holder?.path ?? [], name];
    const isStatic = ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Static;
    const identity = `${holder?.definition.key} ${name} ${ts.isAccessor(node) || node.kind} ${isStatic}`;
    let declared = mergeable.get(identity);
    if (!declared) {
      const definition = {
        key: keyFor(path.join(".")),
        name,
        type: kind,
        meaning,
        parent: holder?.definition.key,
        member,
      };
      declared = { definition, nodes: [], path };
    }
    const mayContinue = (ts.isFunctionLike(node) && !(node as ts.FunctionDeclaration).body) || ts.isAccessor(node) ||
      ts.isModuleDeclaration(node) || (member && kind === "variable");
    if (mayContinue) mergeable.set(identity, declared);
    else mergeable.delete(identity);
    declared.nodes.push(node);
    all.set(node, declared);
    byKey.set(declared.definition.key, declared);
    return declared;
  }

  function addMethods(members: readonly ts.Node[], holder: Declared): void {
    for (const node of members) {
      const typed = (node as ts.PropertySignature).type;
      const holdsFunction = isFunctionValue(valueOf(node)) || (typed && ts.isFunctionTypeNode(typed));
      const named = nameOf(node) || ts.isConstructorDeclaration(node);
      if (named && (ts.isFunctionLike(node) || holdsFunction)) add(node, "function", value, holder, true);
    }
  }

  function addValue(node: ts.Node, holder?: Declared): void {
    const given = valueOf(node);
    if (isFunctionValue(given) || ts.isMethodDeclaration(node)) add(node, "function", value, holder);
    else if (given && ts.isClassExpression(given)) addMethods(given.members, add(node, "class", value | type, holder));
    else {
      const declared = add(node, "variable", value, holder);
      if (given && ts.isObjectLiteralExpression(given)) addMethods(given.properties, declared);
    }
  }

  function addVariable(node: ts.VariableDeclaration | ts.ArrayBindingElement, holder?: Declared): void {
    if (ts.isOmittedExpression(node) || importedBy(node)) return;
    if (!ts.isIdentifier(node.name)) node.name.elements.forEach((element) => addVariable(element, holder));
    else if (ts.isBindingElement(node)) add(node, "variable", value, holder);
    else addValue(node, holder);
  }

  /** `exports.run = …`, `module.exports = …`, `Door.prototype = {…}` and `Door.prototype.open = …`. */
  function addAssignment(node: ts.BinaryExpression): void {
    const target = commonJsTarget(node.left), given = valueOf(node)!;
    // Compilers begin a file with `exports.a = exports.b = void 0`.
    if (ts.isVoidExpression(given)) return;
    const isCode = isFunctionValue(given) || ts.isClassExpression(given);
    if (target === "whole" && ts.isObjectLiteralExpression(given)) {
      for (const property of given.properties) {
        const held = valueOf(property);
        const isOwn = ts.isMethodDeclaration(property) || (held && !ts.isIdentifier(held) && !importedBy(property));
        if (isOwn && nameOf(property)) addValue(property);
      }
    } else if (target === "whole" ? isCode : target && !ts.isIdentifier(given) && !importedBy(node)) addValue(node);
    else if (!target && ts.isPropertyAccessExpression(node.left)) {
      const holder = byKey.get(node.left.expression.getText().replace(/\.prototype$/, ""));
      if (holder && isFunctionValue(given)) add(node, "function", value, holder, true);
      else if (holder && node.left.name.text === "prototype" && ts.isObjectLiteralExpression(given)) {
        addMethods(given.properties, holder);
      }
    }
  }

  function addStatement(node: ts.Node, holder?: Declared): void {
    if (ts.isFunctionDeclaration(node)) add(node, "function", value, holder);
    else if (ts.isClassDeclaration(node)) addMethods(node.members, add(node, "class", value | type, holder));
    else if (ts.isInterfaceDeclaration(node)) addMethods(node.members, add(node, "interface", type, holder));
    else if (ts.isEnumDeclaration(node)) add(node, "type", value | type | namespace, holder);
    else if (ts.isTypeAliasDeclaration(node)) {
      const declared = add(node, "type", type, holder);
      if (ts.isTypeLiteralNode(node.type)) addMethods(node.type.members, declared);
    } else if (ts.isVariableStatement(node)) {
      node.declarationList.declarations.forEach((one) => addVariable(one, holder));
    } else if (ts.isModuleBlock(node)) node.statements.forEach((statement) => addStatement(statement, holder));
    else if (ts.isModuleDeclaration(node) && node.body && ts.isIdentifier(node.name)) {
      if (node.flags & ts.NodeFlags.GlobalAugmentation) return addStatement(node.body);
      const hasValues = (node as unknown as { symbol: ts.Symbol }).symbol.flags & ts.SymbolFlags.ValueModule;
      addStatement(node.body, add(node, "type", hasValues ? value | namespace : namespace, holder));
    } else if (ts.isExportAssignment(node) && !ts.isIdentifier(valueOf(node)!)) addValue(node);
    else if (ts.isExpressionStatement(node)) assignmentsIn(node.expression).forEach(addAssignment);
  }

  function addInner(node: ts.Node, holder?: Declared): void {
    const kind = all.has(node) ? undefined : innerKindOf(node, holder?.nodes);
    if (kind === "field" || kind === "method") {
      // A constructor declares fields of its class.
      const isOfClass = kind === "field" && ts.isConstructorDeclaration(holder!.nodes[0]);
      const owner = isOfClass ? byKey.get(holder!.definition.parent!) : holder;
      add(node, kind === "field" ? "variable" : "function", value, owner, true);
    } else if (kind === "case") add(node, "variable", value | type, holder);
    // It has no meaning, so no lookup by name finds it.
    else if (kind) add(node, kind, 0, holder).definition.local = true;
    const inner = kind === "field" && ts.isConstructorDeclaration(holder!.nodes[0]) ? holder : all.get(node) ?? holder;
    ts.forEachChild(node, (child) => addInner(child, inner));
  }

  source.statements.forEach((statement) => addStatement(statement));
  // These come last, so that one never takes the plain key from a namesake that other files can import.
  addInner(source);
  return all;
}

/** What a field's type or value refers to counts as used by its holder. */
export function holdsUses({ definition, nodes }: Declared): boolean {
  return !isField(definition) && !ts.isEnumMember(nodes[0]);
}
