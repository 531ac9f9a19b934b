import { posix } from "node:path";
import wasm from "tree-sitter-go/tree-sitter-go.wasm" with { type: "bytes" };
import { type Clue, type Definition, Meaning } from "../facts.ts";
import { aliasTag, embedTag, wantedTag } from "../link/entities.ts";
import { part, pathTo, typeFor, UNKNOWN } from "./clues.ts";
import { isAskedFor, library } from "./go_library.ts";
import { clauseTag, goResolver, packageTag } from "./go_modules.ts";
import { fieldsOf, given, resultOf, sliceOf, slotsOf, types, values } from "./go_values.ts";
import type { Syntax } from "./syntax.ts";
import { type Declaration, each, type Rules, walked, type Walker, words } from "./walker.ts";

/** How far back a constant looks for its type. */
const MAX_RUN = 200;
const SAME_TYPES: Record<string, string> = { any: "interface{}", byte: "uint8", rune: "int32" };

function common(name: Syntax, walker: Walker, member = false): Omit<Declaration, "type"> {
  const folder = posix.dirname(walker.file), exported = /^\p{Lu}/u.test(name.text);
  if (member) {
    return { name, exported, member, tags: [], seenIn: exported || folder === "." ? undefined : `${folder}/` };
  }
  const tags = [packageTag(folder, name.text)], clause = walker.out.facts.outline.package ?? "main";
  if (!/^main$|_test$/.test(clause) && clause !== posix.basename(folder)) tags.push(clauseTag(clause));
  return { name, exported, tags, member };
}

/** A type or a signature as any package would spell it: with no names of parameters, and no packages. */
function spelled(node: Syntax): string {
  if (node.field("parameters")) {
    const list = (role: string) =>
      slotsOf(node.field(role)).map((type) => (type.parent!.type.startsWith("variadic") ? "..." : "") + spelled(type));
    return `(${list("parameters")})(${list("result")})`;
  }
  return node.text.replace(/[\p{L}\w]+\.(?!\.)/gu, "").replace(/\b(any|byte|rune)\b/g, (name) => SAME_TYPES[name])
    .replace(/\s/g, "");
}

function declareFunction(node: Syntax, walker: Walker): void {
  const receiverType = node.field("receiver")?.parts[0]?.field("type"), receiver = walker.typePath(receiverType);
  const own = common(node.field("name")!, walker, node.type !== "function_declaration");
  const params = node.field("parameters")?.parts ?? [], returnType = node.field("result"), { text } = own.name;
  if (own.member) {
    const count = slotsOf(node.field("parameters")).length;
    const isGeneric = receiverType ? receiverType.text.includes("[") : node.parent!.parent?.field("type_parameters");
    own.takes = params.at(-1)?.type.startsWith("variadic") ? [count - 1] : [count, count];
    own.types = isGeneric ? undefined : spelled(node);
    if (node.type === "method_elem") own.tags!.push(wantedTag(text));
  }
  const pinned = own.member ? isAskedFor(text, own.types) : /^(main|init)$/.test(text);
  const traits = { receiver, params, returnType, pinned: pinned || undefined };
  walker.declare(node, { ...own, ...traits, type: "function" }, (definition) => {
    const parameters = receiverType && rules.bareType(receiverType)?.parent?.field("type_arguments")?.parts;
    parameters?.forEach(({ text }, index) => walker.variable(text, typeFor(["parameter", index, UNKNOWN])));
    walker.visit(node.field("type_parameters"));
    // Asked before a parameter can hide a package of its name.
    if (definition) definition.holds = resultOf(node, walker);
    walker.visitExcept(node, "name", "type_parameters");
  });
}

function declareType(node: Syntax, walker: Walker): void {
  const body = node.field("type")!,
    type = body.type === "struct_type" ? "class" : body.type === "interface_type" ? "interface" : "type";
  const fields = fieldsOf(body), own = common(node.field("name")!, walker);
  const embedded = [
    ...fields.filter((field) => !field.field("name")).map((field) => field.field("type")!),
    ...body.ofType("type_elem").flatMap(({ parts }) => parts.length === 1 ? parts : []),
  ];
  const bases = embedded.flatMap((base) => walker.typePath(base) ?? []);
  if (type === "class") own.tags!.push(...bases.map(({ names }) => embedTag(names.at(-1)!)));
  if (node.type === "type_alias") {
    Object.assign(own, { types: spelled(body), tags: [...own.tags!, aliasTag(own.name.text)] });
  }
  walker.declare(node, { ...own, type, bases }, (definition) => {
    walker.visit(node.field("type_parameters"));
    for (const base of embedded) walker.inherit(base, "extends");
    body.ofType("type_elem").filter(({ parts }) => parts.length > 1).forEach(walker.visit);
    const rest = type === "class" ? fields : type === "interface" ? body.ofType("method_elem") : [body];
    for (const part of rest) if (part.field("name") || type === "type") walker.visit(part);
    if (definition && type === "type") definition.holds = walker.typeOf(body);
    if (definition) fields.forEach((field) => defineFields(field, definition, walker));
  });
  if (walker.inCode) walker.variable(own.name.text, typeFor(walker.typeOf(body)));
}

function defineFields(node: Syntax, struct: Definition, walker: Walker): void {
  const traits = { holds: walker.typeOf(node.field("type")), meaning: Meaning.field | Meaning.value };
  for (const name of node.fields("name").filter(({ text }) => text !== "_")) {
    walker.define(node, { ...common(name, walker, true), ...traits, type: "variable" }, struct);
  }
}

function declareValues(node: Syntax, walker: Walker): void {
  // A constant with no value repeats the last one that has.
  let source = node;
  while (node.type === "const_spec" && !source.field("value") && source.index && node.index - source.index < MAX_RUN) {
    source = node.parent!.children[source.index - 1];
  }
  const names = node.fields("name"), type = source.field("type"), values = source.field("value")?.parts ?? [];
  names.forEach((name, index) => {
    const walk = (): Clue => {
      if (!index) walker.visitExcept(node, "name");
      return type ? walker.typeOf(type) : given(values, index, names.length, walker);
    };
    if (walker.inCode || name.text === "_") return walker.variable(name.text, walk());
    walker.declare(node, { ...common(name, walker), type: "variable" }, (definition) => definition!.holds = walk());
  });
}

function declareShort(node: Syntax, walker: Walker): void {
  const left = node.field("left"), right = node.field("right");
  const declares = left && right && walker.out.text.slice(left.end, right.start).includes(":=");
  const names = left?.parts ?? [], values = right?.type === "expression_list" ? right.parts : right ? [right] : [];
  if (declares && values[0]?.type === "func_literal" && declareClosure(node, names, values[0], walker)) return;
  walker.visit(right);
  if (!declares) return walker.visit(left);
  names.map((_, index) =>
    node.type === "range_clause" ? part(walker.valueOf(right), index) : given(values, index, names.length, walker)
  ).forEach((value, index) => walker.variable(names[index].text, value));
}

/** `visit := func() {…}` is how Go declares a function inside another. A repeat of the name stays a local. */
function declareClosure(node: Syntax, [name, other]: Syntax[], literal: Syntax, walker: Walker): boolean {
  const holder = walker.holders.at(-1);
  if (other || holder?.type !== "function" || walker.child(holder, name.text)) return false;
  const traits = {
    params: literal.field("parameters")?.parts,
    returnType: literal.field("result"),
    body: literal.field("body"),
  };
  walker.declare(
    node,
    { name, ...traits, holds: resultOf(literal, walker), type: "function", exported: false, nested: true },
    () => literal.children.forEach(walker.visit),
  );
  walker.local(name.text, { path: pathTo(walker.child(holder, name.text)!) });
  return true;
}

/** All the types are read first, since a parameter may have the name of a later one's package. */
function declareParameters(node: Syntax, walker: Walker): void {
  const clues = node.parts.map((one) => (walker.visit(one.field("type")), walker.typeOf(one.field("type"))));
  let position = 0;
  node.parts.forEach((one, index) => {
    for (const { text } of one.fields("name")) {
      const isType = one.type === "type_parameter_declaration", clue = clues[index];
      const own = node.parent!.type.startsWith("type_") ? position++ : -1;
      walker.variable(
        text,
        isType ? typeFor(["parameter", own, clue]) : one.type.startsWith("variadic") ? sliceOf(clue) : clue,
      );
    }
  });
}

/** `f[T](x)`, which the grammar cannot tell from a call of an item or from a conversion. */
function indexedCall(node: Syntax, callee: Syntax, walker: Walker): void {
  const head = callee.field("operand") ?? callee.field("type");
  walker.refer(head, "references", { indexed: true });
  [...callee.children, ...node.children].filter((one) => one !== head && one !== callee).forEach(walker.visit);
}

const rules: Rules = {
  name: "go",
  identifiers: words("identifier type_identifier package_identifier"),
  access(node) {
    if (node.type === "selector_expression") return [node.field("operand"), node.field("field")];
    if (node.type === "qualified_type") return [node.field("package"), node.field("name")];
  },
  bareType: (node) =>
    /^(pointer|generic|parenthesized)_type$/.test(node.type) ? rules.bareType(node.children[0]) : node,
  branches: {
    ...{ if_statement: "if", for_statement: "loop", "&&": "logic", "||": "logic", func_literal: "closure" },
    ...{ expression_switch_statement: "switch", type_switch_statement: "switch", select_statement: "switch" },
    ...{ expression_case: "case", type_case: "case", communication_case: "case" },
  },
  values,
  types,
  scopes: words(`block func_literal function_type if_statement for_statement expression_switch_statement
    type_switch_statement expression_case type_case communication_case default_case`),
  visitors: {
    package_clause: (node, walker) => walker.out.facts.outline.package = node.parts[0].text,
    import_spec(node, walker) {
      const path = { module: node.field("path")!.text.slice(1, -1), names: [] };
      const name = node.field("name")?.text ??
        posix.basename(path.module.replace(/[./]v\d+$/, "")).replace(/^go-|[-.]go$/g, "");
      walker.out.facts.imports.push(path);
      if (name === ".") walker.out.facts.outline.stars.push(path);
      else if (name !== "_") walker.bind(name, path, node);
    },
    ...each("function_declaration method_declaration", declareFunction),
    method_elem(node, walker) {
      if (walker.holders.at(-1)?.type === "interface") return declareFunction(node, walker);
      // An interface that is no symbol may ask for any method of this name.
      walker.referTo([node.field("name")!], "references", { on: UNKNOWN, meaning: Meaning.value });
      walker.scoped(() => walker.visitExcept(node, "name"));
    },
    ...each("type_spec type_alias", declareType),
    ...each("var_spec const_spec", declareValues),
    ...each("short_var_declaration range_clause receive_statement", declareShort),
    ...each("parameter_list type_parameter_list", declareParameters),
    type_switch_statement(node, walker) {
      const alias = node.field("alias")?.text, cases = node.ofType("type_case", "default_case");
      [node.field("initializer"), node.field("value")].forEach(walker.visit);
      const subject = walker.valueOf(node.field("value"));
      for (const one of cases) {
        const [type, other] = one.fields("type");
        walker.scoped(() => {
          if (alias) walker.variable(alias, type && !other ? walker.typeOf(type) : subject);
          walker.visit(one);
        });
      }
    },
    keyed_element(node, walker) {
      // A bare key is a field's name, unless this is a map or an array.
      const [key, value] = node.parts, [name] = key.children, literal = walker.valueOf(node.parent);
      if (name?.type !== "identifier") walker.visit(key);
      else if (walker.lookUp(name.text)) walker.referTo([name], "references", { on: literal, meaning: Meaning.field });
      else walker.referToKey(name, literal);
      walker.visit(value);
    },
    type_conversion_expression(node, walker) {
      if (node.field("type")!.type === "generic_type") indexedCall(node, node.field("type")!, walker);
      else node.children.forEach(walker.visit);
    },
    call_expression(node, walker) {
      if (node.field("function")!.type === "index_expression") {
        return indexedCall(node, node.field("function")!, walker);
      }
      const args = node.field("arguments"), parts = args?.parts ?? [];
      // One call may give several arguments.
      const isSpread = parts.at(-1)?.type === "variadic_argument" ||
        (parts.length === 1 && parts[0].type === "call_expression");
      walker.call(node.field("function"), args, { arity: isSpread ? undefined : parts.length });
      walker.visit(node.field("type_arguments"));
    },
  },
};

const reserved = `break case chan const continue default defer else fallthrough for func go goto if import interface
  map package range return select struct switch type var`;

export const load = () =>
  walked(rules, wasm, reserved, { importsPackages: true, structural: true, library, resolver: goResolver });
