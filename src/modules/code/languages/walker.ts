// The walk that Python, Go, Rust and Java share. Each language says what its syntax means, and the walker keeps scopes.
import {
  type Clue,
  type Definition,
  type Facts,
  Meaning,
  type Path,
  type Relationship,
  type Site,
  type Use,
} from "../facts.ts";
import { type Branch, Gatherer, keyMaker, oneLine } from "../gatherer.ts";
import { type Language, memberTag, receiverTag } from "../link/entities.ts";
import { ClueTable, instance, member, named, trimmed, UNKNOWN } from "./clues.ts";
import { commentAbove } from "./comments.ts";
import { type Parsed, parserFor, type Syntax } from "./syntax.ts";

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

/** A local name: one that stands for a path, as an import does, or a variable. */
export interface Local {
  path?: Path;
  value?: Clue;
  /** The type that a Python variable is annotated with. */
  declared?: Clue;
  /** It belongs to a Python class's body, which the bodies of its methods cannot see. */
  shallow?: boolean;
}

export interface Declaration extends Partial<Omit<Definition, "key" | "name" | "type">> {
  name: Syntax;
  type: Definition["type"];
  exported: boolean;
  /** It is a symbol even inside a function. */
  nested?: boolean;
  /** Its comment, where that is not the one above it. */
  description?: string;
  /** Where its signature ends, if not at its own body. */
  body?: Syntax;
  params?: Syntax[];
  returnType?: Syntax;
  async?: boolean;
}

/** What a language may add to a use. */
export type Extra = Partial<Omit<Use, "on" | "inside">> & { on?: Clue; inside?: Clue };

type Traits = Omit<Language, "name" | "reserved" | "read">;

/** Loads a language that is read by walking its syntax. */
export async function walked(rules: Rules, wasm: Uint8Array, reserved: string, traits: Traits): Promise<Language> {
  const parse = await parserFor(wasm);
  const read = (file: string, text: string): Facts => {
    const walker = new Walker(rules, file, new Gatherer(text), parse),
      { root, fault } = parse(text),
      { facts } = walker.out;
    if (fault) walker.out.syntaxError(fault.offset, fault.message);
    walker.visit(root);
    walker.last.forEach((work) => work());
    for (const one of facts.outline.definitions) {
      one.holds = one.holds && one.holds !== UNKNOWN ? trimmed(one.holds) : undefined;
    }
    return { ...facts, clues: walker.clues.entries };
  };
  return { ...traits, name: rules.name, reserved: new Set(words(reserved)), read };
}

export class Walker {
  /** The symbols around the walk, outermost first. */
  readonly holders: Definition[] = [];
  readonly clues = new ClueTable();
  /** What is to be done once the walk is over. */
  readonly last: (() => void)[] = [];
  /** Whether `shallow` names are out of sight. */
  deep = false;
  /** What the Java class around the walk extends, if that class is no symbol. */
  inherited?: Clue;
  #scopes: Map<string, Local>[] = [];
  #children = new Map<string, Definition>();
  #values = new Map<Syntax, Clue>();
  #keyFor = keyMaker();

  constructor(
    readonly rules: Rules,
    readonly file: string,
    readonly out: Gatherer,
    readonly parse: (text: string) => Parsed,
  ) {}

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
    if (isScope) this.#scopes.push(new Map());
    if (visitor) visitor(node, this);
    else if (this.rules.identifiers.includes(node.type) || this.rules.access(node)) this.refer(node);
    else node.children.forEach(this.visit);
    if (!isScope) return;
    // A block's value may rest on its own locals.
    if (this.rules.values[node.type]) this.valueOf(node);
    this.#scopes.pop();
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

  local(name: string, local: Local): void {
    this.#scopes.at(-1)?.set(name, local);
  }

  variable(name: string, value: Clue = UNKNOWN): void {
    this.local(name, { value });
  }

  lookUp(name: string): Local | undefined {
    for (let index = this.#scopes.length - 1; index >= 0; index--) {
      const local = this.#scopes[index].get(name);
      if (local && !(this.deep && local.shallow)) return local;
    }
  }

  /** The local that a written name means. */
  #localAt({ text, end }: Syntax): Local | undefined {
    const { modulesJoin } = this.rules;
    if (!modulesJoin || !this.out.text.startsWith(modulesJoin, end) || /^\p{Lu}/u.test(text)) return this.lookUp(text);
    return this.#scopes.findLast((scope) => scope.get(text)?.path)?.get(text);
  }

  /** The first symbol of this name so far, in a symbol or at the top of the file. */
  child(parent: Definition | undefined, name: string): Definition | undefined {
    return this.#children.get(`${parent?.key} ${name}`);
  }

  /** What an expression gives. Ask after walking it, and before its scope changes. */
  valueOf = (node?: Syntax): Clue => {
    if (!node) return UNKNOWN;
    let value = this.#values.get(node);
    if (!value) this.#values.set(node, value = this.rules.values[node.type]?.(node, this) ?? this.nameOf(node));
    return value;
  };

  /** A value of the type that is written. */
  typeOf = (node?: Syntax): Clue => (node && this.rules.types[node.type]?.(node, this)) ?? instance(this.valueOf(node));

  /** What `a` or `a.b` stands for. */
  nameOf(node: Syntax): Clue {
    if (this.rules.identifiers.includes(node.type)) {
      const { text } = node, local = this.#localAt(node);
      return local?.value ?? named(local?.path ?? { names: [text] });
    }
    const [holder, name] = this.rules.access(node) ?? [];
    return holder && name ? member(this.valueOf(holder), name.text) : this.valueOf(holder ?? name);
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
    const [definition, site] = this.define(node, declaration, this.holders.at(-1));
    this.holders.push(definition);
    this.out.within(site, () => this.scoped(() => inside(definition)));
    this.holders.pop();
  }

  /** Makes a symbol whose text stays its holder's. */
  define(node: Syntax, declaration: Declaration, holder: Definition | undefined): [Definition, Site] {
    const { name, exported, description, body, params, returnType, async, nested: _, ...traits } = declaration;
    const parent = holder?.key, owner = traits.receiver?.names.at(-1), { text } = name, language = this.rules.name;
    const key = this.#keyFor([parent?.replace(/#\d+$/, ""), owner, text].filter(Boolean).join("."));
    const tags = [...traits.tags ?? []];
    if (traits.member) tags.push(memberTag(language, text));
    if (owner) tags.push(receiverTag(language, owner, text));
    const meaning = traits.type === "function" ? Meaning.value : Meaning.any;
    const local = holder?.type === "function" || undefined;
    const definition = { key, name: text, parent, meaning, local, ...traits, tags };
    const above = commentAbove(node, this.out.lines),
      outer = node.parent?.type === "decorated_definition" ? node.parent : node;
    const site = this.out.define(definition, {
      name: this.out.token(name.start, text),
      start: node.start,
      end: node.end,
      bodyStart: (body ?? node.field("body"))?.start,
      comment: { start: Math.min(above.start, outer.start), text: description ?? above.text },
      exported: exported && !local && !holder?.local,
      params: params?.map(({ text }) => oneLine(text, 100)),
      returnType: returnType && oneLine(returnType.text, 200),
      async,
    });
    if (!owner) this.#children.getOrInsert(`${parent} ${text}`, definition);
    return [definition, site];
  }

  /** Records `a` or `a.b.c`, and walks whatever else it starts from. */
  refer(node: Syntax | undefined, relationship: Relationship = "references", extra: Extra = {}): void {
    this.referThrough(node, undefined, relationship, extra);
  }

  referThrough(holder: Syntax | undefined, member: Syntax | undefined, relationship: Relationship, extra: Extra): void {
    const { names, rest } = this.#chain(holder);
    this.visit(rest);
    if (member) names.push(member);
    if (names.length) this.referTo(names, relationship, rest ? { ...extra, on: this.valueOf(rest) } : extra);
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
