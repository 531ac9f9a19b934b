// What Go's expressions give, and what its types are.
import type { Clue } from "../../facts.ts";
import { builtin, called, instance, part, UNKNOWN } from "../clues.ts";
import type { Syntax } from "../syntax.ts";
import { each, type Table, type Walker } from "../walker.ts";

/** Slices and channels count as maps, so that the two variables of a `range` are always a collection's two parts. */
export const sliceOf = (item: Clue): Clue => builtin("map", builtin("int"), item);

/** The type of each parameter or result, since `a, b int` is two. */
export function slotsOf(list?: Syntax): Syntax[] {
  if (list?.type !== "parameter_list") return list ? [list] : [];
  return list.parts.flatMap((one) => Array(one.fields("name").length || 1).fill(one.field("type") ?? one));
}

export function resultOf(node: Syntax, walker: Walker): Clue {
  const results = slotsOf(node.field("result")).map(walker.typeOf);
  return results.length > 1 ? builtin("tuple", ...results) : results[0] ?? UNKNOWN;
}

export const fieldsOf = (struct: Syntax): Syntax[] =>
  struct.ofType("field_declaration_list")[0]?.ofType("field_declaration") ?? [];

/** What the name of this index is given in `a, b := …`. */
export function given(values: Syntax[], index: number, names: number, walker: Walker): Clue {
  if (values.length === names) return walker.clueOf(values[index]);
  if (values[0]?.type === "call_expression") return part(walker.clueOf(values[0]), index);
  return index ? builtin("bool") : walker.clueOf(values[0]);
}

const inner = (node: Syntax, walker: Walker) => walker.typeOf(node.parts[0]);
const functionOf = (node: Syntax, walker: Walker) => builtin("function", resultOf(node, walker));

export const types: Table<Clue | undefined> = {
  ...each("pointer_type parenthesized_type type_elem type_constraint", inner),
  ...each(
    "slice_type array_type implicit_length_array_type",
    (node, walker) => sliceOf(walker.typeOf(node.field("element"))),
  ),
  map_type: (node, walker) => builtin("map", walker.typeOf(node.field("key")), walker.typeOf(node.field("value"))),
  channel_type: (node, walker) => builtin("channel", walker.typeOf(node.field("value"))),
  function_type: functionOf,
  generic_type: (node, walker) =>
    instance(walker.clueOf(node.field("type")), ...node.field("type_arguments")?.parts.map(walker.typeOf) ?? []),
  struct_type(node, walker) {
    const fields = fieldsOf(node).flatMap((field) => field.fields("name"));
    return [
      "record",
      fields.map(({ text }) => text),
      ...fields.map(({ parent }) => walker.typeOf(parent!.field("type"))),
    ];
  },
};

export const values: Table<Clue> = {
  ...each("composite_literal type_assertion_expression", (node, walker) => walker.typeOf(node.field("type"))),
  ...each("interpreted_string_literal raw_string_literal", () => builtin("string")),
  ...each(
    "parenthesized_expression slice_expression binary_expression",
    (node, walker) => walker.clueOf(node.parts[0]),
  ),
  func_literal: functionOf,
  index_expression: (node, walker) => part(walker.clueOf(node.field("operand")), 1),
  unary_expression(node, walker) {
    const operand = walker.clueOf(node.field("operand"));
    return node.field("operator")?.text === "<-" ? part(operand, 0) : operand;
  },
  type_conversion_expression(node, walker) {
    const type = node.field("type");
    // It may as well be a call of a generic function.
    return type?.type === "generic_type" ? called(walker.clueOf(type.field("type"))) : walker.typeOf(type);
  },
  call_expression(node, walker) {
    const callee = node.field("function"), [first] = node.field("arguments")?.parts ?? [];
    const name = callee?.type === "identifier" && !walker.lookUp(callee.text) && callee.text;
    if (name === "new" || name === "make") return walker.typeOf(first);
    return name === "append" ? walker.clueOf(first) : called(walker.clueOf(callee));
  },
  /** An inner literal takes its type from the outer one. */
  literal_value({ parent: element }, walker) {
    if (element?.type !== "literal_element") {
      return element?.type === "composite_literal" ? walker.clueOf(element) : UNKNOWN;
    }
    const pair = element.parent!.type === "keyed_element" ? element.parent : undefined;
    return part(walker.clueOf((pair ?? element).parent), pair && !element.index ? 0 : 1);
  },
};
