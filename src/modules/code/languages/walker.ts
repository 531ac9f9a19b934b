// The walk that Python, Go, Rust and Java share. Each language says what its syntax means, and the walker keeps scopes.
import { type Clue, type Definition, Meaning, type Path, type Relationship, type Use } from "../facts.ts";
import type { Branch, Gatherer } from "../gatherer.ts";
import { ClueTable, instance, member, named, UNKNOWN } from "./clues.ts";
import { type Local, Scopes } from "./scopes.ts";
import { type Declaration, SymbolTable } from "./symbol_table.ts";
import type { Parsed, Syntax } from "./syntax.ts";

export type Table<Result> = Record<string, (node: Syntax, walker: Walker) => Result>;

export interface Rules {
  name: string;
  identifiers: string[];
  /** For each form of `a.b`, its two sides. */
  access(node: Syntax): [holder: Syntax | undefined, member: Syntax | undefined] | undefined;
  /** The named type inside a pointer, a generic and the like. */
  bareType(node: Syntax): Syntax | undefined;
  /** What follows the name of a module, which no variable can hide. */
  modulesJoin?: string;
  branches: Record<string, Branch>;
  /** Syntax that begins a scope for local names. */
  scopes: string[];
  /** Syntax that needs more than a walk over its children. */
  visitors: Table<void>;
  /** The value of each kind of expression, other than a name. */
  values: Table<Clue>;
  /** A value of each kind of type, other than a name. */
  types: Table<Clue | undefined>;
}

/** What a language may add to a use. */
export type Extra = Partial<Omit<Use, "on" | "inside">> & { on?: Clue; inside?: Clue };

export class Walker extends Scopes {
  /** The symbols around the walk, outermost first. */
  readonly holders: Definition[] = [];
  readonly symbols: SymbolTable;
  readonly clues = new ClueTable();
  /** What is to be done once the walk is over. */
  readonly last: (() => void)[] = [];
  /** What the Java class around the walk extends, if that class is no symbol. */
  inherited?: Clue;
  #values = new Map<Syntax, Clue>();

  constructor(
    readonly rules: Rules,
    readonly file: string,
    readonly out: Gatherer,
    readonly parse: (text: string) => Parsed,
  ) {
    super();
    this.symbols = new SymbolTable(rules.name, out);
  }

  /** Whether the walk is right inside a function or an initializer, where most declarations are only local names. */
  get inCode(): boolean {
    const type = this.holders.at(-1)?.type;
    return type === "function" || type === "variable";
  }

  visit = (node?: Syntax): void => {
    if (!node) return;
    let branch = this.rules.branches[node.type];
    if (branch === "if" && (node.role === "alternative" || node.parent!.type === "else_clause")) branch = "elseIf";
    if (branch) this.out.branch(branch, () => this.#enter(node));
    else this.#enter(node);
  };

  #enter(node: Syntax): void {
    const visitor = this.rules.visitors[node.type], isScope = this.rules.scopes.includes(node.type);
    if (isScope) this.scopes.push(new Map());
    if (visitor) visitor(node, this);
    else if (this.rules.identifiers.includes(node.type) || this.rules.access(node)) this.refer(node);
    else node.children.forEach(this.visit);
    if (!isScope) return;
    // A block's value may rest on its own locals.
    if (this.rules.values[node.type]) this.clueOf(node);
    this.scopes.pop();
  }

  /** Walks a node's children, but for those in the given roles. */
  visitExcept(node: Syntax, ...roles: string[]): void {
    for (const child of node.children) if (!roles.includes(child.role!)) this.visit(child);
  }

  /** The local that a written name means. */
  #localAt({ text, end }: Syntax): Local | undefined {
    const { modulesJoin } = this.rules;
    if (!modulesJoin || !this.out.text.startsWith(modulesJoin, end) || /^\p{Lu}/u.test(text)) return this.lookUp(text);
    return this.scopes.findLast((scope) => scope.get(text)?.path)?.get(text);
  }

  /** What an expression gives. Ask after walking it, and before its scope changes. */
  clueOf = (node?: Syntax): Clue => {
    if (!node) return UNKNOWN;
    let value = this.#values.get(node);
    if (!value) this.#values.set(node, value = this.rules.values[node.type]?.(node, this) ?? this.nameOf(node));
    return value;
  };

  /** A value of the type that is written. */
  typeOf = (node?: Syntax): Clue => (node && this.rules.types[node.type]?.(node, this)) ?? instance(this.clueOf(node));

  /** What `a` or `a.b` stands for. */
  nameOf(node: Syntax): Clue {
    if (this.rules.identifiers.includes(node.type)) {
      const { text } = node, local = this.#localAt(node);
      return local?.value ?? named(local?.path ?? { names: [text] });
    }
    const [holder, name] = this.rules.access(node) ?? [];
    return holder && name ? member(this.clueOf(holder), name.text) : this.clueOf(holder ?? name);
  }

  typePath(type?: Syntax): Path | undefined {
    const bare = type && this.rules.bareType(type), { names, rest } = this.#chain(bare);
    if (rest || !names.length) return;
    const local = this.#localAt(names[0]), texts = names.map(({ text }) => text);
    return local ? local.path && { ...local.path, names: [...local.path.names, ...texts.slice(1)] } : { names: texts };
  }

  /** Makes a symbol, and walks its inside in a scope of its own. Inside a function it may be only a local name. */
  declare(node: Syntax, declaration: Declaration, inside: (definition?: Definition) => void): void {
    const { name, nested, member, arity } = declaration;
    if (this.inCode && !nested) {
      // A method of a local or anonymous class overrides its base's. With no known base, it may override any of its name.
      if (member) this.referTo([name], "references", { on: this.inherited ?? UNKNOWN, meaning: Meaning.value, arity });
      else this.variable(name.text);
      return this.scoped(inside);
    }
    const [definition, site] = this.symbols.define(node, declaration, this.holders.at(-1));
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
    if (member) names.push(member);
    if (names.length) this.referTo(names, relationship, rest ? { ...extra, on: this.clueOf(rest) } : extra);
  }

  referTo(written: Syntax[], relationship: Relationship, extra: Extra = {}, { locals = true } = {}): void {
    const isBare = !extra.on && extra.module === undefined;
    const local = locals && isBare && written.length ? this.#localAt(written[0]) : undefined;
    // A variable's own token refers to nothing that is indexed.
    if (local?.value) written = written.slice(1);
    if (!written.length) return;
    const path = local?.value ? undefined : local?.path, names = written.map(({ text }) => text);
    const on = extra.on ?? local?.value, inside = extra.inside ?? (isBare && !local ? this.inherited : undefined);
    this.out.facts.uses.push({
      module: path?.module,
      parent: path?.parent,
      names: path ? [...path.names, ...names.slice(1)] : names,
      tokens: written.map(({ start }, index) => this.out.token(start, names[index])),
      owner: this.out.owner?.key,
      relationship,
      meaning: Meaning.any,
      ...extra,
      on: on && this.clues.numberOf(on),
      inside: inside && this.clues.numberOf(inside),
    });
  }

  /** Records a name that is a field of this value if it has one, as in `T{a: 1}`. */
  referToKey(key: Syntax, inside: Clue, extra?: Extra): void {
    if (inside !== UNKNOWN) {
      this.referTo([key], "references", { inside, meaning: Meaning.field, ...extra }, { locals: false });
    }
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
    this.withArguments(
      callee && (this.rules.access(callee)?.[1] ?? (callee.children.length ? undefined : callee)),
      args,
    );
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

/** One entry of a table for several types of syntax. */
export function each<Result>(types: string, entry: Table<Result>[string]): Table<Result> {
  return Object.fromEntries(words(types).map((type) => [type, entry]));
}
