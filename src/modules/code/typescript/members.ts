// Asks the type checker which declarations a member's name refers to, and which ones a member overrides.
import ts from "typescript";
import { type Mention, OUTSIDE, symbolId } from "../facts.ts";
import { Lines } from "../lines.ts";
import { declarationsOf, type Declared, holdsUses } from "./declarations.ts";
import { commonJsTarget, loadedBy } from "./imports.ts";
import { keyedBy, keysOf, pickedFrom } from "./keys.ts";
import { isKey, namesMember, relationshipOf } from "./roles.ts";
import { isAssignment, scopeOfThis } from "./syntax.ts";

type Name = ts.Identifier | ts.PrivateIdentifier | ts.StringLiteralLike;
type Meant = Pick<Mention, "targets" | "relationship" | "shorthand" | "declares" | "literal" | "guessed">;

const Kind = ts.SyntaxKind;
const declaredIn = new WeakMap<ts.SourceFile, Map<ts.Node, Declared>>();

const declarationsAround = (node: ts.Node) => declaredIn.getOrInsertComputed(node.getSourceFile(), declarationsOf);
const declared = (node: ts.Node) => declarationsAround(node).get(node);
const isOwner = (node: ts.Node) => Boolean(declared(node) && holdsUses(declared(node)!));

/** In `res.json = function () { this.send(); }`, the `res.send = …` beside it, which the checker often misses. */
function assignedBeside(receiver: ts.Node, name: string): ts.Node[] {
  if (receiver.kind !== Kind.ThisKeyword) return [];
  const ownerOf = (node?: ts.Node) =>
    node && isAssignment(node) && ts.isPropertyAccessExpression(node.left) && node.left.expression.getText();
  const scope = scopeOfThis(receiver);
  const owner = scope && declared(scope.parent) && ownerOf(scope.parent);
  if (!owner) return [];
  return [...declarationsAround(receiver)]
    .flatMap(([node, { definition }]) => definition.name === name && ownerOf(node) === owner ? [node] : []);
}

/** A value that is passed, assigned or returned. An object literal counts for what is spread into it. */
function mayFlow(node: ts.Node): node is ts.Expression {
  const isValue = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node) || ts.isCallOrNewExpression(node) ||
    ts.isObjectLiteralExpression(node) || ts.isAwaitExpression(node) || node.kind === Kind.ThisKeyword;
  if (!isValue) return false;
  const { parent } = node, { initializer, body, right } = parent as unknown as Record<string, ts.Node>;
  if (ts.isCallOrNewExpression(parent)) return parent.expression !== node;
  return initializer === node || body === node || (right === node && isAssignment(parent)) ||
    ts.isReturnStatement(parent) || ts.isArrayLiteralExpression(parent) || ts.isShorthandPropertyAssignment(parent) ||
    ts.isJsxExpression(parent);
}

export class MemberResolver {
  #ids = new Map<ts.Node, string>();

  /** `fileOf` gives the id of a scanned file. */
  constructor(private checker: ts.TypeChecker, private fileOf: (path: string) => string | undefined) {}

  mentionsIn(source: ts.SourceFile, names: Set<string>, asKeys: boolean): Map<string, Mention[]> {
    const found = new Map<string, Mention[]>(), lines = new Lines(source.text);
    const visit = (node: ts.Node): void => {
      if (!ts.isMemberName(node) && !ts.isStringLiteralLike(node)) return ts.forEachChild(node, visit);
      const { text } = node;
      if (!names.has(text) || !(namesMember(node) || ts.isStringLiteralLike(node))) return;
      const meant = isKey(node, isOwner) === asKeys && this.#resolve(node);
      if (!meant) return;
      const start = node.getStart(source) + (ts.isStringLiteralLike(node) ? 1 : 0);
      const owner = declared(ts.findAncestor(node, isOwner) ?? source)?.definition.key;
      found.getOrInsert(text, []).push({ token: [...lines.place(start), text], owner, ...meant });
    };
    visit(source);
    return found;
  }

  /** Each pair of members of this name where the file gives a value with the first for a type with the second. */
  flowsIn(source: ts.SourceFile, name: string, near: RegExp): Pick<Mention, "declares" | "targets">[] {
    const flows: Pick<Mention, "declares" | "targets">[] = [], { checker } = this;
    const visit = (node: ts.Node): void => {
      ts.forEachChild(node, visit);
      const expected = mayFlow(node) ? checker.getContextualType(node) : undefined;
      const targets = expected ? this.#properties(checker.getNonNullableType(expected), name) : [];
      if (!targets.length) return;
      for (const declares of this.#properties(checker.getNonNullableType(checker.getTypeAtLocation(node)), name)) {
        if (!targets.includes(declares)) flows.push({ declares, targets });
      }
    };
    // Checking every call of a file is slow, so only the statements that match `near` are.
    source.statements.filter((statement) => near.test(statement.getText(source))).forEach(visit);
    return flows;
  }

  #resolve(name: Name): Meant | undefined {
    try {
      return this.#meaningOf(name);
    } catch {
      // The checker can overflow the stack or trip on broken code. The use then counts as unresolved.
      return { targets: [], relationship: "references" };
    }
  }

  #meaningOf(name: Name): Meant | undefined {
    if (!namesMember(name)) return this.#key(name as ts.StringLiteralLike);
    const key = ts.isComputedPropertyName(name.parent) ? name.parent : name;
    const { checker } = this, { text } = name, { parent } = key;
    if (ts.isBindingElement(parent)) {
      const use = this.#use(checker.getTypeAtLocation(parent.parent), text, "references");
      return use && { ...use, shorthand: parent.propertyName ? undefined : "key" };
    }
    if (ts.isJsxAttribute(parent)) {
      const targets = this.#expected(parent.parent, text);
      return targets.length ? { targets, relationship: "references" } : undefined;
    }
    if (
      ts.isObjectLiteralExpression(parent.parent) && (parent as ts.NamedDeclaration).name === key &&
      ts.isObjectLiteralElement(parent)
    ) {
      return this.#inLiteral(parent, parent.parent, text);
    }
    if (ts.isClassElement(parent) || ts.isTypeElement(parent) || ts.isParameter(parent)) {
      return { declares: this.#idOf(parent), targets: this.#overridden(parent, text), relationship: "overrides" };
    }
    const relationship = relationshipOf(parent);
    const { expression } = parent as ts.PropertyAccessExpression;
    if (expression && this.#isUntypedCall(expression)) return { targets: [], relationship };
    const targets = this.#idsOf(checker.getSymbolAtLocation(name));
    if (targets.length) return { targets, relationship };
    if (!expression) return;
    const beside = assignedBeside(expression, text).map((node) => this.#idOf(node));
    if (beside.length) return { targets: beside, relationship };
    // JavaScript adds members where the checker does not look, so one that it cannot find may still exist.
    const isOpen = name.flags & ts.NodeFlags.JavaScriptFile;
    return this.#use(checker.getTypeAtLocation(expression), text, relationship) ??
      (isOpen ? { targets: [], relationship } : undefined);
  }

  /** As `expect(…).not` is where no types are installed. The checker would go through every argument to say so. */
  #isUntypedCall(node: ts.Node): boolean {
    let head = node, isCall = false;
    while (ts.isPropertyAccessExpression(head) || (ts.isCallExpression(head) && !loadedBy(head))) {
      isCall ||= ts.isCallExpression(head);
      head = head.expression;
    }
    return isCall && ts.isIdentifier(head) && Boolean(this.checker.getTypeAtLocation(head).flags & ts.TypeFlags.Any);
  }

  /** A string that its place makes the name of a member. With no targets, it only may be. */
  #key(node: ts.StringLiteralLike): Meant | undefined {
    const { types, doubtful } = keyedBy(node, this.checker);
    const targets = [...new Set(types.flatMap((type) => this.#properties(type, node.text)))];
    if (targets.every((id) => id.startsWith(OUTSIDE))) return;
    // As in `spyOn(cart, "total")`, where `cart` is a module.
    const isExport = doubtful && types.some(({ symbol }) => symbol?.flags & ts.SymbolFlags.ValueModule);
    if (isExport) return { targets, guessed: true, relationship: "references" };
    return { targets: doubtful ? [] : targets, relationship: "references" };
  }

  /** A member of a receiver. With no targets, the receiver could be anything. */
  #use(receiver: ts.Type, name: string, relationship: Mention["relationship"]): Meant | undefined {
    const targets = this.#properties(receiver, name);
    return targets.length || receiver.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)
      ? { targets, relationship }
      : undefined;
  }

  #inLiteral(member: ts.ObjectLiteralElement, literal: ts.ObjectLiteralExpression, name: string): Meant | undefined {
    const shorthand = ts.isShorthandPropertyAssignment(member) ? "key" : undefined;
    const { left, right } = literal.parent as ts.BinaryExpression;
    // `({ open } = door)` reads a member.
    if (left === literal) {
      const use = this.#use(this.checker.getTypeAtLocation(right), name, "references");
      return use && { ...use, shorthand };
    }
    if (left && commonJsTarget(left)) return;
    const targets = this.#expected(literal, name), declares = this.#idOf(member);
    // The key of a `Record<"a" | "b", …>` has no declaration, and still cannot change.
    const expected = targets.length ? undefined : this.checker.getContextualType(literal);
    if (expected && this.checker.getPropertyOfType(this.checker.getNonNullableType(expected), name)) {
      targets.push(`${OUTSIDE}a type that is made from strings:${declares.replaceAll(":", "/")}`);
    }
    return {
      declares,
      literal: true,
      targets,
      shorthand,
      relationship: shorthand ? "references" : "overrides",
    };
  }

  /** The members that a literal's context expects of it. */
  #expected(literal: ts.ObjectLiteralExpression | ts.JsxAttributes, name: string): string[] {
    const type = this.checker.getContextualType(literal);
    return type ? this.#properties(type, name) : [];
  }

  #overridden(member: ts.Declaration, name: string): string[] {
    // An interface that is declared twice has one member of each name.
    const own = ts.isParameter(member)
      ? undefined
      : this.checker.getSymbolAtLocation((member as ts.NamedDeclaration).name!);
    return [...new Set([...this.#inherited(member, name), ...this.#idsOf(own)])].filter((id) =>
      id !== this.#idOf(member)
    );
  }

  #inherited(member: ts.Declaration, name: string): string[] {
    const holder = ts.isParameter(member) ? member.parent.parent : member.parent;
    const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
    const bases = (holder as ts.ClassDeclaration).heritageClauses?.flatMap(({ types }) => types) ?? [];
    return bases.flatMap((base) =>
      this.#properties(this.checker.getTypeAtLocation(isStatic ? base.expression : base), name)
    );
  }

  #properties(type: ts.Type, name: string): string[] {
    const apparent = this.checker.getApparentType(type), parts = apparent.isUnion() ? apparent.types : [apparent];
    return [
      ...new Set(parts.flatMap((part) => {
        const property = this.checker.getPropertyOfType(part, name), ids = this.#idsOf(property);
        return property && !ids.length ? this.#mappedFrom(part, name) : ids;
      })),
    ];
  }

  /** The members of `Record<keyof Door, …>` have no declarations, but take their names from the door's. */
  #mappedFrom(mapped: ts.Type, name: string): string[] {
    if (mapped.isIntersection()) return mapped.types.flatMap((part) => this.#mappedFrom(part, name));
    const [given] = mapped.aliasTypeArguments ?? [], node = mapped.symbol?.declarations?.[0];
    const picked = !given && node && ts.isMappedTypeNode(node) ? pickedFrom(node, this.checker) : [];
    return [
      ...[...keysOf(given, this.checker), ...picked].flatMap((type) => this.#properties(type, name)),
      ...given ? this.#mappedFrom(given, name) : [],
    ];
  }

  #idsOf(symbol?: ts.Symbol): string[] {
    if (!symbol) return [];
    const roots = this.checker.getRootSymbols(symbol)
      .map((root) => root.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(root) : root);
    return [...new Set(roots.flatMap(({ declarations = [] }) => declarations.flatMap((node) => this.#idsAt(node))))];
  }

  #idsAt(node: ts.Declaration): string[] {
    const { left } = (node.parent?.parent ?? {}) as ts.BinaryExpression;
    if (ts.isShorthandPropertyAssignment(node) && left && commonJsTarget(left)) {
      return this.#idsOf(this.checker.getShorthandAssignmentValueSymbol(node));
    }
    // In JavaScript the declaration of `a.b = …` is its left side.
    const id = this.#idOf(ts.isPropertyAccessExpression(node) ? node.parent : node),
      { name } = node as ts.NamedDeclaration;
    // A library's own declarations are not searched, so what they override comes along with them.
    const isLibraryMember = id.startsWith(OUTSIDE) && (ts.isTypeElement(node) || ts.isClassElement(node));
    return isLibraryMember && name && ts.isIdentifier(name) ? [id, ...this.#inherited(node, name.text)] : [id];
  }

  /** A symbol's id. Anything else gets its way down from the top of its file, which editing a function body keeps. */
  #idOf(node: ts.Node): string {
    return this.#ids.getOrInsertComputed(node, () => {
      const { fileName } = node.getSourceFile(), file = this.fileOf(fileName);
      const key = file === undefined ? undefined : declared(node)?.definition.key;
      if (key !== undefined) return symbolId(file!, key);
      const place = file === undefined ? OUTSIDE + fileName.replace(/.*\/node_modules\/|^\//, "") : `/${file}`;
      return `${place}:${wayTo(node)}`;
    });
  }
}

function wayTo(node: ts.Node): string {
  if (!node.parent) return "";
  let index = 0;
  ts.forEachChild(node.parent, (child) => child === node || void index++);
  return `${wayTo(node.parent)}.${index}`;
}
