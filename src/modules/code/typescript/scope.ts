// Resolves a name within one file, from the tables that the compiler's binder leaves on each scope.
import ts from "typescript";
import { Meaning, type Path } from "../facts.ts";
import type { Declared } from "./declarations.ts";
import { importedBy } from "./imports.ts";

/** The binder's own fields, which the compiler's published types leave out. */
interface Scope extends ts.Node {
  locals?: Map<ts.__String, ts.Symbol & { exportSymbol?: ts.Symbol }>;
  symbol?: ts.Symbol;
  name?: ts.Identifier;
}

const { SyntaxKind: Kind, SymbolFlags: Flags } = ts;

function flagsFor(meaning: number): number {
  return Flags.Alias | (meaning & Meaning.value ? Flags.Value : 0) | (meaning & Meaning.type ? Flags.Type : 0) |
    (meaning & Meaning.namespace ? Flags.Namespace : 0);
}

function symbolIn(scope: Scope, name: ts.__String, flags: number): ts.Symbol | undefined {
  const local = scope.locals?.get(name);
  if (local) {
    if (local.flags & flags) return local;
    if (local.exportSymbol && local.exportSymbol.flags & flags) return local.exportSymbol;
  }
  let other;
  switch (scope.kind) {
    case Kind.SourceFile:
      // `export import a = b.c` is the one export that has no local.
      other = scope.symbol?.exports?.get(name);
      return other?.declarations?.some(ts.isImportEqualsDeclaration) ? other : undefined;
    case Kind.ModuleDeclaration:
    case Kind.EnumDeclaration:
      other = scope.symbol?.exports?.get(name);
      return other && other.flags & flags & (Flags.ModuleMember | Flags.EnumMember) ? other : undefined;
    case Kind.FunctionExpression:
    case Kind.ClassExpression:
    case Kind.ClassDeclaration:
    case Kind.InterfaceDeclaration:
      if ((ts.isExpression(scope) as boolean) && scope.name?.escapedText === name && scope.symbol!.flags & flags) {
        return scope.symbol;
      }
      other = scope.symbol?.members?.get(name);
      return other && other.flags & flags & Flags.TypeParameter ? other : undefined;
  }
}

/** A symbol that no path leads to is given by its key. */
type Found = Path | string | undefined;

export class Scopes {
  #paths = new Map<ts.Symbol, Found>();

  constructor(private declared: Map<ts.Node, Declared>) {}

  /** Where a name leads. It is undefined for a local variable, and a name that the file does not declare is a global. */
  pathOf(name: ts.Identifier, meaning: number): Found {
    const flags = flagsFor(meaning);
    for (let scope: ts.Node | undefined = name.parent; scope; scope = scope.parent) {
      const symbol = symbolIn(scope as Scope, name.escapedText, flags);
      if (!symbol) continue;
      if (!this.#paths.has(symbol)) {
        // An alias may name itself.
        this.#paths.set(symbol, undefined).set(symbol, this.#origin(symbol));
      }
      return this.#paths.get(symbol);
    }
    return { names: [name.text] };
  }

  /** Where `a.b.c` leads. */
  pathOfEntity(node: ts.Node): Path | undefined {
    if (ts.isIdentifier(node)) {
      const found = this.pathOf(node, Meaning.any);
      return typeof found === "string" ? undefined : found;
    }
    if (!ts.isQualifiedName(node) && !ts.isPropertyAccessExpression(node)) return;
    const [left, right] = ts.isQualifiedName(node) ? [node.left, node.right] : [node.expression, node.name];
    const path = this.pathOfEntity(left);
    return path && { module: path.module, names: [...path.names, right.text] };
  }

  #origin({ declarations = [] }: ts.Symbol): Found {
    for (const node of declarations) {
      // A function or class expression that knows its own name stands for the variable that holds it.
      const holder = ts.isExpression(node) &&
        this.declared.get(node.parent)?.definition.name === (node as Scope).name?.text;
      const own = this.declared.get(holder ? node.parent : node);
      if (own && (own.definition.local || ts.isParameter(node))) return own.definition.key;
      if (own) return own.definition.member ? undefined : { names: own.path };
      const path = importedBy(node) ?? (ts.isImportEqualsDeclaration(node) && this.pathOfEntity(node.moduleReference));
      if (path) return path;
    }
  }
}
