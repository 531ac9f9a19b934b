// The walk that Python, Go, Rust and Java share. Each language says what its syntax means, and the walker keeps scopes.
import { type Definition, type Facts, Meaning, type Path, type Relationship, type Site, type Use } from "../facts.ts";
import { type Branch, Gatherer, keyMaker, oneLine } from "../gatherer.ts";
import { type Language, memberTag, receiverTag } from "../link/entities.ts";
import { commentAbove } from "./comments.ts";
import { parserFor, type Syntax } from "./syntax.ts";

export interface Rules {
  name: string;
  identifiers: string[];
  /** For each form of `a.b`, its two sides. */
  access(node: Syntax): [holder: Syntax | undefined, member: Syntax | undefined] | undefined;
  /** The named type inside a pointer, a generic and the like. */
  bareType(node: Syntax): Syntax | undefined;
  branches: Record<string, Branch>;
  /** Syntax that begins a scope for local names. */
  scopes: string[];
  /** Syntax that needs more than a walk over its children. */
  visitors: Record<string, (node: Syntax, walker: Walker) => void>;
}

/** A local name: an import, or a variable whose type may be known. */
export interface Local {
  path?: Path;
  receiver?: Use["receiver"];
  /** It belongs to a Python class's body, which the bodies of its methods cannot see. */
  shallow?: boolean;
}

export interface Declaration extends Partial<Omit<Definition, "key" | "name" | "type">> {
  name: Syntax;
  type: Definition["type"];
  exported: boolean;
  /** Its comment, where that is not the one above it. */
  description?: string;
  params?: Syntax[];
  returnType?: Syntax;
  async?: boolean;
}

export const UNKNOWN: Local = { receiver: "unknown" };

/** What a language may add to a use. */
type Extra = Partial<Use>;
type Traits = Omit<Language, "name" | "reserved" | "read">;

/** Loads a language that is read by walking its syntax. */
export async function walked(rules: Rules, wasm: Uint8Array, reserved: string, traits: Traits): Promise<Language> {
  const parse = await parserFor(wasm);
  const read = (file: string, text: string): Facts => {
    const { root, fault } = parse(text);
    const walker = new Walker(rules, file, new Gatherer(text));
    if (fault) walker.out.syntaxError(fault.offset, fault.message);
    walker.visit(root);
    return walker.out.facts;
  };
  return { ...traits, name: rules.name, reserved: new Set(words(reserved)), read };
}

export class Walker {
  /** The symbols around the walk, outermost first. */
  readonly holders: Definition[] = [];
  /** The symbols so far, by key. */
  readonly defined = new Map<string, Definition>();
  /** Whether `shallow` names are out of sight. */
  deep = false;
  /** What the Java class around the walk extends, if that class is no symbol. */
  inherited?: Path;
  #scopes: Map<string, Local>[] = [];
  #keyFor = keyMaker();

  constructor(readonly rules: Rules, readonly file: string, readonly out: Gatherer) {}

  /** Whether what is declared here is local to a function or an initializer, and so no symbol of the graph. */
  get inCode(): boolean {
    return this.holders.some(({ type }) => type === "function" || type === "variable");
  }

  visit = (node?: Syntax): void => {
    if (!node) return;
    let branch = this.rules.branches[node.type];
    if (branch === "if" && (node.role === "alternative" || node.parent!.type === "else_clause")) branch = "elseIf";
    if (branch) this.out.branch(branch, () => this.#enter(node));
    else this.#enter(node);
  };

  #enter(node: Syntax): void {
    const visitor = this.rules.visitors[node.type];
    const walk = () => {
      if (visitor) visitor(node, this);
      else if (this.rules.identifiers.includes(node.type) || this.rules.access(node)) this.refer(node);
      else node.children.forEach(this.visit);
    };
    if (this.rules.scopes.includes(node.type)) this.scoped(walk);
    else walk();
  }

  /** Walks a node's children, but for those in the given roles. */
  visitExcept(node: Syntax, ...roles: string[]): void {
    for (const child of node.children) if (!roles.includes(child.role!)) this.visit(child);
  }

  scoped(walk: () => void): void {
    this.#scopes.push(new Map());
    walk();
    this.#scopes.pop();
  }

  local(name: string, local: Local = UNKNOWN): void {
    this.#scopes.at(-1)?.set(name, local);
  }

  lookUp(name: string): Local | undefined {
    return this.#scopes.findLast((scope) => scope.has(name) && !(this.deep && scope.get(name)!.shallow))?.get(name);
  }

  /** A variable that is declared with a type, or that is given what may be a new instance of one. */
  typed(type: Syntax | undefined, receiver: "declared" | "inferred" = "declared"): Local {
    const path = this.typePath(type);
    return path ? { path, receiver } : UNKNOWN;
  }

  typePath(type?: Syntax): Path | undefined {
    const bare = type && this.rules.bareType(type), { names, rest } = this.#chain(bare);
    if (rest || !names.length) return;
    const local = this.lookUp(names[0].text), texts = names.map(({ text }) => text);
    return local ? local.path && { ...local.path, names: [...local.path.names, ...texts.slice(1)] } : { names: texts };
  }

  /** Makes a symbol, and walks its inside in a scope of its own. Inside a function it is only a local name. */
  declare(node: Syntax, declaration: Declaration, inside: (definition?: Definition) => void): void {
    const { name, exported, description, params, returnType, async, ...traits } = declaration;
    if (this.inCode) {
      // A method of a local or anonymous class overrides its base's. With no known base, it may override any of its name.
      const base = this.inherited;
      const through = base && { ...base, names: [...base.names, name.text], receiver: "declared" as const };
      if (traits.member) {
        this.referTo([name], "references", {
          receiver: "unknown",
          meaning: Meaning.value,
          arity: traits.arity,
          ...through,
        });
      } else this.local(name.text);
      return this.scoped(inside);
    }
    const parent = this.holders.at(-1)?.key, owner = traits.receiver?.names.at(-1);
    const key = this.#keyFor([parent?.replace(/#\d+$/, ""), owner, name.text].filter(Boolean).join("."));
    const tags = [...traits.tags ?? []];
    if (traits.member) tags.push(memberTag(this.rules.name, name.text));
    if (owner) tags.push(receiverTag(this.rules.name, owner, name.text));
    const meaning = traits.type === "function" ? Meaning.value : Meaning.any;
    const definition = { key, name: name.text, parent, meaning, ...traits, tags };
    const above = commentAbove(node, this.out.lines),
      outer = node.parent?.type === "decorated_definition" ? node.parent : node;
    const site: Site = this.out.define(definition, {
      name: this.out.token(name.start, name.text),
      start: node.start,
      end: node.end,
      bodyStart: node.field("body")?.start,
      comment: { start: Math.min(above.start, outer.start), text: description ?? above.text },
      exported,
      params: params?.map(({ text }) => oneLine(text, 100)),
      returnType: returnType && oneLine(returnType.text, 200),
      async,
    });
    this.defined.set(key, definition);
    this.holders.push(definition);
    this.out.within(site, () => this.scoped(() => inside(definition)));
    this.holders.pop();
  }

  /** Records `a` or `a.b.c`, and walks whatever else it starts from. */
  refer(node: Syntax | undefined, relationship: Relationship = "references", extra: Extra = {}): void {
    this.referThrough(node, undefined, relationship, extra);
  }

  referThrough(holder: Syntax | undefined, member: Syntax | undefined, relationship: Relationship, extra: Extra): void {
    const { names, rest } = this.#chain(holder);
    this.visit(rest);
    this.referTo(member ? [...names, member] : names, relationship, rest ? { ...extra, receiver: "unknown" } : extra);
  }

  referTo(written: Syntax[], relationship: Relationship, extra: Extra = {}, { locals = true } = {}): void {
    if (!written.length) return;
    let names = written.map(({ text }) => text);
    const isBare = !extra.receiver && extra.module === undefined;
    const local = locals && isBare ? this.lookUp(names[0]) : undefined;
    // A variable's own token refers to nothing that is indexed.
    if (local?.receiver) written = written.slice(1);
    if (!written.length) return;
    if (local) names = [...local.path?.names ?? [], ...names.slice(1)];
    this.out.facts.uses.push({
      module: local?.path?.module,
      names,
      tokens: written.map(({ start, text }) => this.out.token(start, text)),
      owner: this.out.owner?.key,
      relationship,
      meaning: Meaning.any,
      receiver: local?.receiver,
      inside: isBare && !local ? this.inherited : undefined,
      ...extra,
    });
  }

  /** Records a supertype, and walks its type arguments. */
  inherit(type: Syntax, relationship: Relationship, extra?: Extra): void {
    const bare = this.rules.bareType(type);
    if (!bare || bare === type) return this.refer(type, relationship, extra);
    this.refer(bare, relationship, extra);
    for (const child of type.children) if (child.start >= bare.end) this.visit(child);
  }

  call(callee: Syntax | undefined, args: Syntax | undefined, extra?: Extra): void {
    this.refer(callee, "calls", extra);
    this.withArguments(this.#chain(callee).names.at(-1), args);
  }

  withArguments(name: Syntax | undefined, args: Syntax | undefined): void {
    const text = args?.parts.slice(0, 2).find(({ type }) => /string/.test(type));
    if (name && text) this.out.callWithText(name.text, text.text.replace(/^\w*#*["'`]+/, ""));
    this.visit(args);
  }

  /** Brings a name into the file, or into the scope at hand. */
  bind(name: string, path: Path, statement: Syntax): void {
    const { outline, importLines } = this.out.facts, holder = this.holders.at(-1);
    // A Rust module that is written inline offers its imports as a file does.
    if (holder?.encloses) outline.bindings.push([`${holder.key}.${name}`, path]);
    if (holder) return this.local(name, { path });
    outline.bindings.push([name, path]);
    if (importLines.at(-1)?.span[0] !== statement.start) {
      importLines.push({ span: [statement.start, statement.end], names: [] });
    }
    importLines.at(-1)!.names.push(name);
  }

  #chain(node?: Syntax): { names: Syntax[]; rest?: Syntax } {
    if (!node) return { names: [] };
    if (this.rules.identifiers.includes(node.type)) return { names: [node] };
    const [holder, member] = this.rules.access(node) ?? [];
    if (!holder && !member) return { names: [], rest: node };
    const chain = this.#chain(holder);
    if (member) chain.names.push(member);
    return chain;
  }
}

export const words = (text: string): string[] => text.split(/\s+/);

/** One visitor for several types of syntax. */
export function each(types: string, visitor: Rules["visitors"][string]): Rules["visitors"] {
  return Object.fromEntries(words(types).map((type) => [type, visitor]));
}
