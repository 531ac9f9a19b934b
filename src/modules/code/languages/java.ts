import wasm from "tree-sitter-java/tree-sitter-java.wasm" with { type: "bytes" };
import { type Clue, Meaning } from "../facts.ts";
import type { Entity, Project, Resolver } from "../link/entities.ts";
import { builtin, instance, named, pathTo, typeFor } from "./clues.ts";
import { arrayOf, itemOf, lambdaParameter, library, types, values } from "./java_values.ts";
import type { Syntax } from "./syntax.ts";
import { type Declaration, each, type Rules, walked, type Walker, words } from "./walker.ts";

const classTag = (inPackage: string | undefined, name: string) => `java ${inPackage ? `${inPackage}.` : ""}${name}`;
/** Fields, types and methods may share a name. */
const NOT_A_METHOD = Meaning.any & ~Meaning.value;

function common(node: Syntax, walker: Walker, name = node.field("name")!): Omit<Declaration, "type"> {
  const [, access] = /\b(public|private)\b/.exec(node.ofType("modifiers")[0]?.text ?? "") ?? [];
  const exported = access === "public" || walker.holders.at(-1)?.type === "interface";
  return { name, exported, seenIn: access === "private" ? walker.file : undefined };
}

function declareType(node: Syntax, walker: Walker): void {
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
function inheriting(base: Clue | undefined, walker: Walker, walk: () => void): void {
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

function declareMethod(node: Syntax, walker: Walker): void {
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

function declareVariables(node: Syntax, walker: Walker): void {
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
    walker.variable(name.text, type.text === "var" ? walker.valueOf(value) : holds);
  });
}

/** A parameter, a resource, a loop's variable or a pattern. */
function declareLocal(node: Syntax, walker: Walker): void {
  const name = node.field("name") ?? node.ofType("variable_declarator")[0]?.field("name");
  const type = node.field("type") ?? node.field("right") ?? node.parts.find(({ type }) => /type/.test(type));
  walker.visitExcept(node, "name", "body");
  let value = walker.typeOf(type);
  if (type?.text === "var") value = walker.valueOf(node.field("value"));
  if (type?.text === "var" && node.type === "enhanced_for_statement") value = itemOf(value);
  if (name) {
    walker.variable(name.text, node.type === "spread_parameter" || node.field("dimensions") ? arrayOf(value) : value);
  }
  walker.visit(node.field("body"));
}

/** `Door door`, in a `case` or a record's pattern. The grammar gives its parts no roles. */
function declarePattern({ parts: [type, name] }: Syntax, walker: Walker): void {
  walker.visit(type);
  if (name) walker.variable(name.text, walker.typeOf(type));
}

function namesOf(node: Syntax): Syntax[] {
  return node.type === "scoped_identifier" ? [...namesOf(node.field("scope")!), node.field("name")!] : [node];
}

const rules: Rules = {
  name: "java",
  identifiers: words("identifier type_identifier this super"),
  access(node) {
    if (node.type === "field_access") return [node.field("object"), node.field("field")];
    if (/^(scoped_(type_)?identifier|method_reference)$/.test(node.type)) {
      return [node.parts[0], node.parts.slice(1).at(-1)];
    }
  },
  bareType: (node) => node.type === "generic_type" ? node.children[0] : node.text === "var" ? undefined : node,
  branches: {
    ...{ if_statement: "if", ternary_expression: "ternary", catch_clause: "catch", "&&": "logic", "||": "logic" },
    ...{ for_statement: "loop", enhanced_for_statement: "loop", while_statement: "loop", do_statement: "loop" },
    ...{ switch_expression: "switch", lambda_expression: "closure" },
  },
  values,
  types,
  scopes: words(
    "block for_statement enhanced_for_statement catch_clause try_with_resources_statement lambda_expression switch_block",
  ),
  visitors: {
    ...each("class_declaration interface_declaration enum_declaration record_declaration", declareType),
    annotation_type_declaration: declareType,
    ...each("method_declaration constructor_declaration compact_constructor_declaration", declareMethod),
    annotation_type_element_declaration: declareMethod,
    ...each("field_declaration constant_declaration local_variable_declaration", declareVariables),
    ...each("formal_parameter spread_parameter catch_formal_parameter", declareLocal),
    ...each("resource enhanced_for_statement instanceof_expression", declareLocal),
    ...each("type_pattern record_pattern_component", declarePattern),
    ...each(
      "identifier type_identifier field_access scoped_type_identifier",
      (node, walker) => walker.refer(node, "references", { meaning: NOT_A_METHOD }),
    ),
    module_declaration() {},
    break_statement() {},
    continue_statement() {},
    labeled_statement: (node, walker) => node.parts.slice(1).forEach(walker.visit),
    element_value_pair(node, walker) {
      walker.referThrough(node.parent!.parent?.field("name"), node.field("key"), "references", {
        meaning: Meaning.value,
      });
      walker.visit(node.field("value"));
    },
    variable_declarator: (node, walker) => walker.visit(node.field("value")),
    type_parameter(node, walker) {
      const { text } = node.ofType("type_identifier")[0], [bound] = node.ofType("type_bound");
      const index = node.parent!.parent?.field("parameters") && !node.parent!.parent.type.startsWith("record")
        ? -1
        : node.index;
      walker.variable(text);
      walker.visit(bound);
      walker.variable(text, typeFor(["parameter", index, walker.typeOf(bound?.parts[0])]));
    },
    package_declaration: (node, walker) => walker.out.facts.outline.package = node.parts.at(-1)!.text,
    import_declaration(node, walker) {
      const written = namesOf(node.parts[0]), path = { module: "", names: written.map(({ text }) => text) };
      walker.out.facts.imports.push(path);
      walker.referTo(written, "imports", path);
      if (node.ofType("asterisk").length) walker.out.facts.outline.stars.push(path);
      else walker.bind(path.names.at(-1)!, path, node);
    },
    enum_constant(node, walker) {
      const traits = { exported: true, holds: walker.lookUp("this")?.value, meaning: Meaning.field };
      walker.declare(
        node,
        { ...traits, name: node.field("name")!, type: "variable", member: !walker.inCode },
        (own) => inheriting(own && node.field("body") && traits.holds, walker, () => walker.visitExcept(node, "name")),
      );
    },
    switch_label(node, walker) {
      if (!node.parts.length) return;
      const subject = node.parent!.parent?.parent?.field("condition")?.parts[0];
      const inside = walker.valueOf(subject), meaning = Meaning.field | Meaning.namespace;
      walker.out.branch("case", () => {
        for (const label of node.parts) {
          if (label.type !== "identifier") walker.visit(label);
          // An enum's constant needs no import here.
          else walker.referTo([label], "references", { meaning, inside });
        }
      });
    },
    lambda_expression(node, walker) {
      const parameters = node.field("parameters")!;
      if (parameters.type === "formal_parameters") walker.visit(parameters);
      else if (parameters.type === "identifier") walker.variable(parameters.text, lambdaParameter(node, walker));
      else parameters.parts.forEach(({ text }) => walker.variable(text));
      walker.visit(node.field("body"));
    },
    method_reference: (node, walker) => walker.refer(node, "calls"),
    method_invocation(node, walker) {
      const args = node.field("arguments"), holder = node.field("object"), name = node.field("name")!;
      const extra = { meaning: Meaning.value, arity: args?.parts.length };
      // A variable of the same name does not hide a method.
      if (holder) walker.referThrough(holder, name, "calls", extra);
      else walker.referTo([name], "calls", extra, { locals: false });
      walker.withArguments(name, args);
      walker.visit(node.field("type_arguments"));
    },
    object_creation_expression(node, walker) {
      walker.inherit(node.field("type")!, "calls");
      const [body] = node.ofType("class_body");
      for (const child of node.children) if (child.role !== "type" && child !== body) walker.visit(child);
      if (!body) return;
      const base = walker.typeOf(node.field("type"));
      walker.scoped(
        () => (walker.variable("this", base),
          walker.variable("super", base),
          inheriting(base, walker, () => walker.visit(body))),
      );
    },
  },
};

/** Every dotted prefix is a package until a class is found in it. */
function inPackage(name: string | undefined, member: string, project: Project): Entity[] {
  const classes = project.tagged(classTag(name, member));
  return classes.length ? classes : [{ kind: "package", name: name ? `${name}.${member}` : member }];
}

const resolver: Resolver = {
  locate: () => ({ kind: "package", name: "" }),
  inside: (holder, name, project) => holder.kind === "package" ? inPackage(holder.name, name, project) : [],
  around: (file, name, project) => project.tagged(classTag(project.outline(file).package, name)),
  unknown: (name) => ({ kind: "package", name }),
};

const reserved = `abstract assert boolean break byte case catch char class const continue default do double else enum
  extends false final finally float for goto if implements import instanceof int interface long native new null package
  private protected public return short static strictfp super switch synchronized this throw throws transient true try
  void volatile while`;

export const load = () => walked(rules, wasm, reserved, { importsPackages: true, library, resolver: () => resolver });
