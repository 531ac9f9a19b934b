import wasm from "tree-sitter-java/tree-sitter-java.wasm" with { type: "bytes" };
import { Meaning } from "../../facts.ts";
import { typeFor } from "../clues.ts";
import { lambdaParameter, library, types, values } from "./values.ts";
import { declareLocal, declareMethod, declarePattern, declareType, declareVariables, inheriting } from "./symbols.ts";
import { resolver } from "./modules.ts";
import type { Syntax } from "../syntax.ts";
import { walked } from "../walked.ts";
import { each, type Rules, words } from "../walker.ts";

/** Fields, types and methods may share a name. */
const NOT_A_METHOD = Meaning.any & ~Meaning.value;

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
    module_declaration(node, walker) {
      for (const directive of node.field("body")?.ofType("uses_module_directive", "provides_module_directive") ?? []) {
        for (const type of directive.parts) walker.refer(type, "references", { meaning: NOT_A_METHOD });
      }
    },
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
      const inside = walker.clueOf(subject), meaning = Meaning.field | Meaning.namespace;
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

const reserved = `abstract assert boolean break byte case catch char class const continue default do double else enum
  extends false final finally float for goto if implements import instanceof int interface long native new null package
  private protected public return short static strictfp super switch synchronized this throw throws transient true try
  void volatile while`;

export const load = () => walked(rules, wasm, reserved, { importsPackages: true, library, resolver: () => resolver });
