// Java's classes, methods, fields and variables.
import { type Clue, Meaning } from "../../facts.ts";
import { builtin, instance, named, pathTo } from "../clues.ts";
import { arrayOf, itemOf } from "./values.ts";
import { classTag } from "./modules.ts";
import type { Syntax } from "../syntax.ts";
import type { Declaration } from "../symbol_table.ts";
import type { Walker } from "../walker.ts";

function common(node: Syntax, walker: Walker, name = node.field("name")!): Omit<Declaration, "type"> {
  const [, access] = /\b(public|private)\b/.exec(node.ofType("modifiers")[0]?.text ?? "") ?? [];
  const exported = access === "public" || walker.holders.at(-1)?.type === "interface";
  return { name, exported, seenIn: access === "private" ? walker.file : undefined };
}

export function declareType(node: Syntax, walker: Walker): void {
  const own = common(node, walker), type = /^(interface|annotation)/.test(node.type) ? "interface" : "class";
  const listed = (clause: string) =>
    node.ofType(clause).flatMap(({ parts: [first] }) => first.type === "type_list" ? first.parts : [first]);
  const parents = [...listed("superclass"), ...listed("extends_interfaces")], interfaces = listed("super_interfaces");
  const bases = [...parents, ...interfaces].flatMap((base) => walker.typePath(base) ?? []);
  const tags = walker.holders.length ? [] : [classTag(walker.out.facts.outline.package, own.name.text)];
  walker.declare(
    node,
    { ...own, type, bases, tags, encloses: true, meaning: Meaning.type | Meaning.namespace },
    (definition) => {
      const base = parents[0] ?? interfaces[0];
      walker.variable("this", definition && instance(named(pathTo(definition))));
      walker.visit(node.field("type_parameters"));
      walker.variable("super", parents.length ? walker.typeOf(parents[0]) : builtin("Object"));
      parents.forEach((base) => walker.inherit(base, "extends"));
      interfaces.forEach((base) => walker.inherit(base, "implements"));
      node.ofType("modifiers", "permits").forEach(walker.visit);
      for (const component of node.field("parameters")?.parts ?? []) declareComponent(component, walker);
      inheriting(definition || !base ? undefined : walker.typeOf(base), walker, () => walker.visit(node.field("body")));
    },
  );
}

/** Walks the body of a class that is no symbol, whose code can still name what it inherits. */
export function inheriting(base: Clue | undefined, walker: Walker, walk: () => void): void {
  const outer = walker.inherited;
  walker.inherited = base ?? outer;
  walk();
  walker.inherited = outer;
}

/** A record's component is both a field and the method that reads it. */
function declareComponent(node: Syntax, walker: Walker): void {
  const name = node.field("name");
  if (!name || walker.inCode) return walker.visit(node);
  const traits = { holds: walker.typeOf(node.field("type")), meaning: Meaning.field | Meaning.value, arity: 0 };
  walker.declare(
    node,
    { name, exported: true, member: true, ...traits, type: "variable" },
    () => walker.visitExcept(node, "name"),
  );
}

export function declareMethod(node: Syntax, walker: Walker): void {
  const params = node.field("parameters")?.parts ?? [], isMethod = !node.type.includes("constructor");
  const arity = params.some(({ type }) => type === "spread_parameter") ? undefined : params.length;
  // A constructor is found through its class, never by its own name.
  const traits = { params, arity, returnType: node.field("type"), member: true, meaning: isMethod ? Meaning.value : 0 };
  const name = node.field("name")!.text;
  const pinned = /^(main\/1|toString\/0|hashCode\/0|equals\/1)$/.test(`${name}/${params.length}`) ||
    (name === "value" && node.type.startsWith("annotation")) || undefined;
  const overrides = /@Override\b/.test(node.ofType("modifiers")[0]?.text ?? "") || undefined;
  walker.declare(
    node,
    { ...common(node, walker), ...traits, pinned, overrides, type: "function" },
    (definition) => {
      walker.visitExcept(node, "name", "parameters", "body");
      if (definition) definition.holds = walker.typeOf(node.field("type"));
      [node.field("parameters"), node.field("body")].forEach(walker.visit);
    },
  );
}

export function declareVariables(node: Syntax, walker: Walker): void {
  const isField = node.type !== "local_variable_declaration" && !walker.inCode;
  node.fields("declarator").forEach((declarator, index) => {
    const name = declarator.field("name")!, value = declarator.field("value");
    const type = node.field("type")!, declared = walker.typeOf(type);
    const holds = declarator.field("dimensions") ? arrayOf(declared) : declared;
    const inside = () =>
      [...index ? [] : node.children.filter(({ role }) => role !== "declarator"), value].forEach(walker.visit);
    if (isField) {
      const traits = { holds, meaning: Meaning.field, member: true };
      return walker.declare(node, { ...common(node, walker, name), ...traits, type: "variable" }, inside);
    }
    inside();
    walker.variable(name.text, type.text === "var" ? walker.clueOf(value) : holds);
  });
}

/** A parameter, a resource, a loop's variable or a pattern. */
export function declareLocal(node: Syntax, walker: Walker): void {
  const name = node.field("name") ?? node.ofType("variable_declarator")[0]?.field("name");
  const type = node.field("type") ?? node.field("right") ?? node.parts.find(({ type }) => /type/.test(type));
  walker.visitExcept(node, "name", "body");
  let value = walker.typeOf(type);
  if (type?.text === "var") value = walker.clueOf(node.field("value"));
  if (type?.text === "var" && node.type === "enhanced_for_statement") value = itemOf(value);
  if (name) {
    walker.variable(name.text, node.type === "spread_parameter" || node.field("dimensions") ? arrayOf(value) : value);
  }
  walker.visit(node.field("body"));
}

/** `Door door`, in a `case` or a record's pattern. The grammar gives its parts no roles. */
export function declarePattern({ parts: [type, name] }: Syntax, walker: Walker): void {
  walker.visit(type);
  if (name) walker.variable(name.text, walker.typeOf(type));
}
