// Go's functions, types, fields and variables.
import { posix } from "node:path";
import { type Clue, type Definition, Meaning, type Path } from "../../facts.ts";
import { aliasTag, embedTag, wantedTag } from "../../link/entities.ts";
import { part, pathTo, typeFor, UNKNOWN } from "../clues.ts";
import { isAskedFor } from "./library.ts";
import { clauseTag, packageTag } from "./modules.ts";
import { fieldsOf, given, resultOf, sliceOf, slotsOf } from "./values.ts";
import type { Syntax } from "../syntax.ts";
import type { Declaration } from "../symbol_table.ts";
import type { Walker } from "../walker.ts";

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

export function declareFunction(node: Syntax, walker: Walker): void {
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
    const parameters = receiverType && walker.rules.bareType(receiverType)?.parent?.field("type_arguments")?.parts;
    parameters?.forEach(({ text }, index) => walker.variable(text, typeFor(["parameter", index, UNKNOWN])));
    walker.visit(node.field("type_parameters"));
    // Asked before a parameter can hide a package of its name.
    if (definition) definition.holds = resultOf(node, walker);
    walker.visitExcept(node, "name", "type_parameters");
  });
}

export function declareType(node: Syntax, walker: Walker): void {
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
  // Its fields are symbols of their own, but not those that it embeds.
  const list = embedded.length ? undefined : body.ofType("field_declaration_list", "method_elem")[0];
  walker.declare(node, { ...own, type, bases, body: list }, (definition) => {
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
    walker.symbols.define(node, { ...common(name, walker, true), ...traits, type: "variable" }, struct);
  }
}

export function declareValues(node: Syntax, walker: Walker): void {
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
    if (name.text === "_" && values[index]) noteAssertion(walker.typePath(type), values[index], walker);
    if (walker.inCode || name.text === "_") return walker.variable(name.text, walk());
    walker.declare(node, { ...common(name, walker), type: "variable" }, (definition) => definition!.holds = walk());
  });
}

/** `var _ fs.StatFS = Disk{}`, with `&Disk{}`, `(*Disk)(nil)` or `new(Disk)` as well. */
function noteAssertion(face: Path | undefined, value: Syntax, walker: Walker): void {
  const [name] = /(?!new\b)\b[\p{L}_][\p{L}\w]*/u.exec(value.text) ?? [];
  if (face?.names.length !== 2 || !name) return;
  walker.last.push(() => {
    const type = walker.symbols.child(undefined, name);
    if (type && !type.asserts?.some(({ names }) => `${names}` === `${face.names}`)) (type.asserts ??= []).push(face);
  });
}

/** `return &Entry{…}` where the result is an `fs.FileInfo` says as much. */
export function visitReturn(node: Syntax, walker: Walker): void {
  node.children.forEach(walker.visit);
  let holder = node.parent;
  while (holder && !holder.field("parameters")) holder = holder.parent;
  node.parts[0]?.parts.forEach((value, index) => {
    const literal = value.field("operand") ?? value;
    if (literal.type !== "composite_literal" || literal.field("type")?.type !== "type_identifier") return;
    noteAssertion(walker.typePath(slotsOf(holder?.field("result"))[index]), literal.field("type")!, walker);
  });
}

export function declareShort(node: Syntax, walker: Walker): void {
  const left = node.field("left"), right = node.field("right");
  const declares = left && right && walker.out.text.slice(left.end, right.start).includes(":=");
  const names = left?.parts ?? [], values = right?.type === "expression_list" ? right.parts : right ? [right] : [];
  if (declares && values[0]?.type === "func_literal" && declareClosure(node, names, values[0], walker)) return;
  walker.visit(right);
  if (!declares) return walker.visit(left);
  names.map((_, index) =>
    node.type === "range_clause" ? part(walker.clueOf(right), index) : given(values, index, names.length, walker)
  ).forEach((value, index) => walker.variable(names[index].text, value));
}

/** `visit := func() {…}` is how Go declares a function inside another. A repeat of the name stays a local. */
function declareClosure(node: Syntax, [name, other]: Syntax[], literal: Syntax, walker: Walker): boolean {
  const holder = walker.holders.at(-1);
  if (other || holder?.type !== "function" || walker.symbols.child(holder, name.text)) return false;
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
  walker.local(name.text, { path: pathTo(walker.symbols.child(holder, name.text)!) });
  return true;
}

/** All the types are read first, since a parameter may have the name of a later one's package. */
export function declareParameters(node: Syntax, walker: Walker): void {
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
