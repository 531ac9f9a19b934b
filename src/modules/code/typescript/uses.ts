// One walk over a file: every name that leads out of its function, with the metrics and imports met on the way.
import ts from "typescript";
import { Meaning, type Path, type Relationship, type Site, type Token, type Use } from "../facts.ts";
import type { Gatherer } from "../gatherer.ts";
import { exportedBy, usesOwnExport } from "./exports.ts";
import { commonJsTarget, importedBy, loadedBy } from "./imports.ts";
import { mayBeKey } from "./keys.ts";
import { branchOf, isKey, isLookedUp, meaningOf, namesMember, relationshipOf } from "./roles.ts";
import type { Scopes } from "./scope.ts";
import { assignmentsIn, headOf, isAssignment, nameOf, valueOf } from "./syntax.ts";

const { SyntaxKind: Kind, forEachChild } = ts;

export class UseWalker {
  readonly members = new Set<string>();
  readonly keys = new Set<string>();
  /** Bodies that decide no type outside themselves. */
  readonly sealed: ts.Node[] = [];
  /** Tokens that a longer chain has already taken. */
  #taken = new Set<ts.Node>();

  constructor(
    private source: ts.SourceFile,
    private sites: Map<ts.Node, Site>,
    private scopes: Scopes,
    private out: Gatherer,
  ) {}

  visit = (node: ts.Node): void => {
    const { kind } = node;
    if (kind === Kind.Identifier) return this.#identifier(node as ts.Identifier);
    if (ts.isStringLiteralLike(node) || kind === Kind.PrivateIdentifier) {
      if (namesMember(node) || (ts.isStringLiteralLike(node) && mayBeKey(node))) {
        this.#member(node as ts.StringLiteral);
      }
      return;
    }
    const site = this.sites.get(node);
    if (site) return this.out.within(site, () => this.#enter(node));
    const branch = branchOf(node);
    if (branch && !(branch === "closure" && this.sites.has(node.parent))) {
      this.out.branch(branch, () => this.#enter(node));
    } else this.#enter(node);
  };

  #enter(node: ts.Node): void {
    switch (node.kind) {
      case Kind.ImportDeclaration:
      case Kind.JSDocImportTag:
      case Kind.ExportDeclaration:
        this.#importFrom((node as ts.ImportDeclaration).moduleSpecifier);
        break;
      case Kind.ExternalModuleReference:
        this.#importFrom((node as ts.ExternalModuleReference).expression);
        break;
      case Kind.ImportType:
        this.#importType(node as ts.ImportTypeNode);
        break;
      case Kind.ExportSpecifier:
        return this.#specifier(node, exportedBy(node as ts.ExportSpecifier, this.scopes), "exports");
      case Kind.VariableDeclaration:
        this.#specifier(node, importedBy(node), "imports");
        if (this.sites.has(node)) this.#exportedVariable(node as ts.VariableDeclaration);
        break;
      case Kind.ImportSpecifier:
      case Kind.ImportClause:
      case Kind.ImportEqualsDeclaration:
      case Kind.BindingElement:
        this.#specifier(node, importedBy(node), "imports");
        break;
      case Kind.PropertyAccessExpression:
        this.#ownExport(node as ts.PropertyAccessExpression);
        break;
      case Kind.CallExpression:
        this.#call(node as ts.CallExpression);
        break;
      case Kind.TaggedTemplateExpression:
        this.#textArgument((node as ts.TaggedTemplateExpression).tag, (node as ts.TaggedTemplateExpression).template);
        break;
      case Kind.Block:
        if ((node.parent as ts.FunctionDeclaration).type) this.sealed.push(node);
    }
    // JSDoc is parsed only in JavaScript files, where it holds their types.
    (node as { jsDoc?: ts.JSDoc[] }).jsDoc?.forEach((comment) => this.#jsDoc(comment));
    forEachChild(node, this.visit);
  }

  #jsDoc(node: ts.Node): void {
    if (ts.isJSDocTypeExpression(node) || ts.isJSDocImportTag(node)) this.visit(node);
    else forEachChild(node, (child) => this.#jsDoc(child));
  }

  #token(name: ts.Identifier): Token {
    // The length is no guide to the start where a name is spelled with escapes.
    const start = name.end - name.text.length;
    return this.out.token(this.out.text.startsWith(name.text, start) ? start : name.getStart(this.source), name.text);
  }

  #add(path: Path, tokens: Token[], relationship: Relationship, meaning: number): Use {
    const use = { module: path.module, names: path.names, tokens, owner: this.out.owner?.key, relationship, meaning };
    this.out.facts.uses.push(use);
    return use;
  }

  #identifier(node: ts.Identifier): void {
    if (this.#taken.delete(node)) return;
    if (namesMember(node)) this.#member(node);
    if (!isLookedUp(node)) return;
    const chain = chainFrom(node), meaning = meaningOf(chain.end);
    const path = this.scopes.pathOf(node, meaning === Meaning.type && chain.names.length ? Meaning.namespace : meaning);
    if (!path) return;
    if (typeof path === "string") return this.#local(node, path);
    const use = this.#follow(path, [node], chain, meaning);
    const exporter = this.#commonJsExport(chain.end);
    if (exporter) {
      const { expression } = headOf(exporter) as ts.ExpressionStatement;
      if (isAssignment(exporter)) this.#exportKeys(use, expression);
      else if (exporter.kind === Kind.PropertyAssignment) this.#exportKey(use, exporter);
      use.relationship = "exports";
    } else if (node.parent.kind === Kind.ShorthandPropertyAssignment) use.shorthand = "value";
    else if (chain.end.parent.kind === Kind.ExportAssignment) use.relationship = "exports";
  }

  #member(name: ts.Identifier | ts.StringLiteral): void {
    (isKey(name, (node) => this.sites.has(node)) ? this.keys : this.members).add(name.text);
  }

  #local(name: ts.Identifier, key: string): void {
    (this.out.facts.resolved ??= []).push({
      token: this.#token(name),
      owner: this.out.owner?.key,
      relationship: relationshipOf(name),
      targets: [key],
      shorthand: name.parent.kind === Kind.ShorthandPropertyAssignment ? "value" : undefined,
    });
  }

  #ownExport(node: ts.PropertyAccessExpression): void {
    const { name } = node;
    if (!("commonJsModuleIndicator" in this.source && this.source.commonJsModuleIndicator)) return;
    if (!ts.isIdentifier(name) || !usesOwnExport(node)) return;
    const [, path] = this.out.facts.outline.bindings.find(([exported]) => exported === name.text) ?? [];
    if (!path?.names.length) return;
    this.#taken.add(name);
    this.#add(path, [this.#token(name)], relationshipOf(node), Meaning.value);
  }

  /** `var run = exports.run = …` */
  #exportedVariable({ name, initializer }: ts.VariableDeclaration): void {
    if (ts.isIdentifier(name)) this.#exportKeys({ names: [name.text] }, initializer);
  }

  #exportKeys(path: Path, chain?: ts.Node): void {
    for (const one of assignmentsIn(chain)) if (commonJsTarget(one.left) === "one") this.#exportKey(path, one);
  }

  /** The key is renamed with the symbol, as the name in an ES export is. */
  #exportKey(path: Path, exporter: ts.Node): void {
    const key = nameOf(exporter);
    if (key && ts.isIdentifier(key)) this.#add(path, [this.#token(key)], "exports", Meaning.value);
  }

  #follow(path: Path, head: ts.Identifier[], { names, end }: Chain, meaning: number): Use {
    for (const name of names) this.#taken.add(name);
    const whole = { module: path.module, names: path.names.concat(names.map(({ text }) => text)) };
    return this.#add(whole, head.concat(names).map((name) => this.#token(name)), relationshipOf(end), meaning);
  }

  /** The assignment or property through which a name becomes a CommonJS export. */
  #commonJsExport({ parent }: ts.Node): ts.Node | undefined {
    const inLiteral = parent.kind === Kind.ShorthandPropertyAssignment || parent.kind === Kind.PropertyAssignment;
    const assignment = inLiteral ? parent.parent.parent : parent;
    if (!isAssignment(assignment) || this.sites.has(parent)) return;
    const head = headOf(assignment);
    if (head.parent !== this.source && !(inLiteral && this.sites.has(head))) return;
    const target = commonJsTarget(assignment.left);
    const exports = inLiteral ? target === "whole" : target && ts.isIdentifier(valueOf(assignment)!);
    return exports ? parent : undefined;
  }

  #specifier(node: ts.Node, path: Path | undefined, relationship: Relationship): void {
    if (!path) return;
    const { name, propertyName } = node as ts.ImportSpecifier;
    for (const written of [propertyName, name]) {
      if (written && ts.isIdentifier(written)) this.#add(path, [this.#token(written)], relationship, Meaning.any);
    }
  }

  #importFrom(specifier?: ts.Node): void {
    if (specifier && ts.isStringLiteralLike(specifier)) {
      this.out.facts.imports.push({ module: specifier.text, names: [] });
    }
  }

  #importType(node: ts.ImportTypeNode): void {
    const specifier = (node.argument as ts.LiteralTypeNode).literal;
    if (!specifier || !ts.isStringLiteral(specifier)) return;
    this.#importFrom(specifier);
    let head = node.qualifier;
    while (head && ts.isQualifiedName(head)) head = head.left;
    const chain = head ? chainFrom(head) : { names: [], end: node };
    if (head) chain.names.unshift(head);
    this.#follow({ module: specifier.text, names: [] }, [], chain, meaningOf(chain.end));
  }

  #call(node: ts.CallExpression): void {
    const loaded = loadedBy(node);
    if (!loaded) return this.#textArgument(node.expression, node.arguments[0]);
    const { module, dynamic } = loaded, chain = chainFrom(node);
    this.out.facts.imports.push({ module, names: [], dynamic });
    if (dynamic) return;
    const use = this.#follow({ module, names: [] }, [], chain, Meaning.value);
    if (ts.isVariableDeclaration(chain.end.parent)) use.relationship = "imports";
  }

  #textArgument(callee: ts.Node, argument?: ts.Node): void {
    const text = argument && ((argument as ts.TemplateExpression).head ?? argument);
    if (!text || !(text.kind === Kind.TemplateHead || ts.isStringLiteralLike(text))) return;
    const name = ((callee as ts.PropertyAccessExpression).name ?? callee).text;
    if (name) this.out.callWithText(name, (text as ts.LiteralLikeNode).text);
  }
}

/** The names that follow a node in `node.a.b`, and the whole expression. */
interface Chain {
  names: ts.Identifier[];
  end: ts.Node;
}

function chainFrom(head: ts.Node): Chain {
  const names: ts.Identifier[] = [];
  let end = head;
  for (;; end = end.parent) {
    const { kind, expression, name, left, right } = end.parent as ts.Node & Record<string, ts.Identifier>;
    if (kind === Kind.PropertyAccessExpression && expression === end) names.push(name);
    else if (kind === Kind.QualifiedName && left === end) names.push(right);
    else return { names, end };
  }
}
