import { posix } from "node:path";
import wasm from "tree-sitter-go/tree-sitter-go.wasm" with { type: "bytes" };
import { Meaning } from "../../facts.ts";
import { UNKNOWN } from "../clues.ts";
import { library } from "./library.ts";
import { goResolver } from "./modules.ts";
import { types, values } from "./values.ts";
import {
  declareFunction,
  declareParameters,
  declareShort,
  declareType,
  declareValues,
  visitReturn,
} from "./symbols.ts";
import type { Syntax } from "../syntax.ts";
import { walked } from "../walked.ts";
import { each, type Rules, type Walker, words } from "../walker.ts";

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
    return_statement: visitReturn,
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
      const subject = walker.clueOf(node.field("value"));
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
      const [key, value] = node.parts, [name] = key.children, literal = walker.clueOf(node.parent);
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
