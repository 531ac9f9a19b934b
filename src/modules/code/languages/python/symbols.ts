// Python's functions, classes, variables and fields.
import { type Clue, type Definition, Meaning } from "../../facts.ts";
import { builtin, either, NOTHING, pathTo, typeFor, UNKNOWN } from "../clues.ts";
import { inferred, maybe, namesBoundIn, set, targets, unpack, widen } from "./flow.ts";
import { listOf, selfOf } from "./values.ts";
import type { Syntax } from "../syntax.ts";
import type { Local } from "../scopes.ts";
import type { Declaration } from "../symbol_table.ts";
import type { Walker } from "../walker.ts";

/** The class that each method's first parameter is an instance of. */
const receivers = new WeakMap<Local, Definition>();
/** The names that each class's body declares, wherever in it. */
const bodyNames = new WeakMap<Definition, Set<string>>();

export function common(node: Syntax, name = node.field("name") ?? node.field("left")!): Omit<Declaration, "type"> {
  const first = node.field("body")?.parts[0]?.children[0], { text } = name;
  const description = first?.type === "string" ? first.ofType("string_content")[0]?.text : undefined;
  const pinned = /^__\w+__$/.test(text) || undefined;
  return { name, exported: !/^_(?!_.*__$)/.test(text), description, pinned, meaning: Meaning.any };
}

/** Declares a symbol. In a class it is a member, which the rest of the class's body can name without a prefix. */
function declare(node: Syntax, walker: Walker, declaration: Declaration, inside: (own: Definition) => void): void {
  const holder = walker.holders.at(-1), member = holder?.type === "class", { text } = declaration.name;
  walker.declare(node, { ...declaration, member, nested: true }, (own) => inside(own!));
  if (member) walker.local(text, { path: pathTo(walker.symbols.child(holder, text)!), shallow: true });
}

/** A name that is assigned anywhere in a function is local in all of it. At the top, plain assignments make symbols. */
export function declareLocals(body: Syntax, walker: Walker, parameters = new Set<string>()): void {
  const names = namesBoundIn(body), parent = walker.holders.at(-1)?.key;
  const symbols = new Set(
    names.filter((name) => (parent ? /_definition$/ : /_definition$|^assignment$/).test(name.parent!.type)).map((
      { text },
    ) => text),
  );
  for (const { text } of names) {
    if (parameters.has(text)) continue;
    if (!symbols.has(text)) walker.variable(text, NOTHING);
    else if (parent) walker.local(text, { path: { parent, names: [text] } });
  }
}

/** `self` is what the first parameter is given, if this is a method. */
export function enterFunction(node: Syntax, walker: Walker, self?: Clue): void {
  const parameters = node.field("parameters")?.parts ?? [], names = new Set<string>();
  for (const parameter of parameters) [parameter.field("type"), parameter.field("value")].forEach(walker.visit);
  walker.visit(node.field("return_type"));
  const annotations = parameters.map((parameter) => parameter.field("type") && walker.typeOf(parameter.field("type")));
  parameters.forEach((parameter, index) => {
    const pattern = parameter.field("name") ??
      (parameter.type === "typed_parameter" ? parameter.children[0] : parameter);
    const [name] = targets(pattern), type = annotations[index] ?? UNKNOWN, isSelf = self && !index && name === pattern;
    if (!name) return;
    const value = isSelf
      ? self
      : name === pattern
      ? type
      : pattern.type.startsWith("list")
      ? listOf(type)
      : builtin("dict", builtin("str"), type);
    const local = { value, declared: annotations[index] && value };
    if (isSelf) receivers.set(local, walker.holders.at(-2)!);
    names.add(name.text);
    walker.local(name.text, local);
  });
  const { deep } = walker;
  walker.deep = true;
  if (node.type !== "lambda") declareLocals(node.field("body") ?? node, walker, names);
  maybe(() => walker.visit(node.field("body")));
  walker.deep = deep;
}

/** The function that an `@overload` is followed by, which has its name. */
function overloaded(stub: Syntax): Syntax | undefined {
  const outer = stub.parent!;
  if (!outer.ofType("decorator").some(({ text }) => /^@\s*([\w.]+\.)?overload\b/.test(text))) return;
  const siblings = outer.parent!.children;
  let at = outer.index + 1;
  while (siblings[at]?.type === "comment") at++;
  const next = siblings[at]?.field("definition") ?? siblings[at];
  return next?.type === stub.type && next.field("name")?.text === stub.field("name")?.text ? next : undefined;
}

/** The overloads before each function. They are one symbol with it. */
const overloads = new WeakMap<Syntax, Syntax[]>();

export function declareFunction(node: Syntax, walker: Walker): void {
  const stubs = overloads.get(node) ?? [], next = overloaded(node);
  if (next) {
    stubs.push(node);
    return void overloads.set(next, stubs);
  }
  const decorators = node.parent!.ofType("decorator").map(({ text }) => /[\w.]+/.exec(text)?.[0] ?? "");
  const has = (pattern: RegExp) => decorators.some((name) => pattern.test(name)) || undefined;
  const own = common(node), params = node.field("parameters")?.parts, returnType = node.field("return_type");
  const isMethod = walker.holders.at(-1)?.type === "class", hasSelf = isMethod && !has(/staticmethod$/);
  const isOfClass = has(/classmethod$/) || /^__(new|init_subclass)__$/.test(own.name.text);
  const self = hasSelf ? isOfClass ? typeFor(selfOf(walker)) : selfOf(walker) : undefined;
  const traits = {
    params,
    returnType,
    async: node.text.startsWith("async"),
    overrides: has(/(^|\.)override$/),
    getter: isMethod ? has(/property$|\.(setter|deleter)$/) : undefined,
    // A decorator may change what it takes.
    takes: isMethod && params && !has(/^(?!(\w+\.)?(class|static|abstract)method$|override$)/)
      ? takes(params.slice(hasSelf ? 1 : 0))
      : undefined,
  };
  declare(node, walker, { ...own, ...traits, type: "function" }, (definition) => {
    const site = walker.out.owner!, types = [...stubs, node].flatMap((one) => one.field("return_type") ?? []);
    site.tokens.unshift(...stubs.map((stub) => walker.out.token(stub.field("name")!.start, definition.name)));
    if (stubs.length) site.span[0] = stubs[0].parent!.start;
    for (const stub of stubs) walker.scoped(() => enterFunction(stub, walker, self));
    // A setter's value is its getter's.
    if (has(/\.(setter|deleter)$/)) {
      definition.holds = walker.symbols.child(walker.holders.at(-2), definition.name)?.holds;
    } else if (types.length) definition.holds = either(...types.map(walker.typeOf));
    else inferred.add(definition);
    enterFunction(node, walker, self);
  });
}

function takes(parameters: Syntax[]): Definition["takes"] {
  const named = parameters.filter(({ type }) => !type.endsWith("separator")),
    plain = named.filter(({ text }) => !text.startsWith("*"));
  const required = plain.filter((one) => !one.field("value")).length;
  return plain.length < named.length ? [required] : [required, plain.length];
}

export function declareClass(node: Syntax, walker: Walker): void {
  const supers = node.field("superclasses")?.parts ?? [], bases = supers.flatMap((base) => walker.typePath(base) ?? []);
  declare(node, walker, { ...common(node), type: "class", bases }, (own) => {
    const body = node.field("body"), { deep } = walker;
    for (const base of supers) walker.inherit(base, "extends");
    bodyNames.set(own, new Set(body && namesBoundIn(body).map(({ text }) => text)));
    walker.deep = deep && walker.holders.filter(({ type }) => type === "class").length > 1;
    walker.visit(body);
    walker.deep = deep;
  });
}

export function assignment(node: Syntax, walker: Walker): void {
  const left = node.field("left")!, type = node.field("type"), holder = walker.holders.at(-1);
  const walk = () => {
    walker.visitExcept(node, "left");
    const isAlias = type?.text.endsWith("TypeAlias"), right = node.field("right");
    return isAlias ? typeFor(walker.typeOf(right)) : type ? walker.typeOf(type) : walker.clueOf(right);
  };
  if (walker.inCode || left.type !== "identifier" || walker.symbols.child(holder, left.text)) {
    return assign(left, walk(), walker, Boolean(type));
  }
  declare(node, walker, { ...common(node), type: "variable" }, (own) => {
    const value = walk(), isEnum = holder?.bases?.some(({ names }) => /(Enum|Flag|Choices)$/.test(names.at(-1) ?? ""));
    own.holds = isEnum && !type && !own.name.startsWith("_") ? selfOf(walker) : value;
    if (!type) inferred.add(own);
  });
}

/** Gives a value to the variables and fields in a target, and walks the rest of it. */
export function assign(target: Syntax | undefined, whole: Clue, walker: Walker, isAnnotated = false): void {
  unpack(target, whole, (one, value) => {
    const local = one.type === "identifier" ? walker.lookUp(one.text) : undefined;
    if (local?.value) {
      if (isAnnotated) local.declared = value;
      return set(local, local.declared && !isAnnotated ? ["narrowed", null, value, local.declared] : value);
    }
    if (one.type === "identifier") {
      widen(walker.symbols.child(local ? walker.holders.at(-1) : undefined, one.text), value);
    } else if (assignField(one, value, walker, isAnnotated)) return;
    walker.visit(one);
  });
}

/** The first `self.name = …` declares a field, unless the class's body has that name. Tells whether it did. */
function assignField(target: Syntax, value: Clue, walker: Walker, isAnnotated: boolean): boolean {
  const name = target.field("attribute"), object = target.field("object");
  const local = name && object?.type === "identifier" && walker.lookUp(object.text),
    owner = local && receivers.get(local);
  if (!owner) return false;
  const known = walker.symbols.child(owner, name.text);
  if (known || bodyNames.get(owner)?.has(name.text)) {
    if (known?.type === "variable") widen(known, value);
    return false;
  }
  const statement = target.parent!.type === "assignment" ? target.parent! : target;
  const traits = { member: true, assigned: true, holds: value, body: statement.field("right") };
  const [field] = walker.symbols.define(statement, { ...common(target, name), ...traits, type: "variable" }, owner);
  if (!isAnnotated) inferred.add(field);
  return true;
}
