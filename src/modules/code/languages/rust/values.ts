// What Rust's expressions give, and what its types are. An Option or a Result counts as a list of one.
import type { Clue } from "../../facts.ts";
import type { Library } from "../../link/entities.ts";
import { builtin, called, either, giving, instance, NOTHING, part, through, UNKNOWN } from "../clues.ts";
import type { Syntax } from "../syntax.ts";
import { each, type Table, type Walker, words } from "../walker.ts";

/** A pointer has the methods of what it points to. */
export const POINTER = /^(\w+::)*(Box|Rc|Arc|Pin|Cow|Ref|RefMut|(Mutex|RwLock\w+)Guard)$/;

const PLAIN =
  /^((std|core|alloc)\.(path|fs|ffi|time|net|fmt|process|env|str|string)\b|(str|String|bool|char|[iuf]\d+|[iu]size)\b)/;
/** The methods that hand each of their receiver's items to a closure. */
const VISITS = new Set(words(`map filter filter_map flat_map for_each any all find find_map position and_then inspect
  map_or is_some_and take_while skip_while retain sort_by sort_by_key min_by_key max_by_key`));

export const library: Library = {
  isPlain: (name) => PLAIN.test(name),
  makers: /^(.*(?<!Default|From)(?<=\b[A-Z]\w+))\.(new|default|from|with_capacity)$/,
  containers:
    /\b(list|tuple|function|Vec(Deque)?|Option|Result|\w*(Map|Set|Iter|Iterator)|BinaryHeap|Mutex|RwLock|(Ref)?Cell|Range)$/,
  maps: /Map$/,
  keeps: /^(clone|to_owned|default|from|into_iter|as_ref|as_mut|borrow|by_ref)$/,
  gives: giving({
    same: `clone to_owned to_vec as_ref as_mut as_deref as_deref_mut as_slice ok ok_or ok_or_else map_err context
      with_context cloned copied take rev skip filter peekable by_ref chain or or_else entry`,
    first: "unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut get_or_insert_with",
    value: "index or_insert or_insert_with or_default",
    values: "get get_mut values values_mut",
    firsts: "keys next next_back first last first_mut last_mut pop pop_front pop_back front back peek find nth",
    entries: "iter iter_mut into_iter drain",
    numbered: "enumerate",
    others: "map filter_map flat_map and_then zip",
    unknown: "into try_into parse collect",
  }),
};

export function typeArguments(type: Syntax): Syntax[] {
  return type.field("type_arguments")?.parts.filter(({ type }) => type !== "lifetime") ?? [];
}

export function closureParameter(parameters: Syntax, walker: Walker): Clue {
  const callee = parameters.parent!.parent?.parent?.field("function"), method = callee?.field("field")?.text ?? "";
  if (!VISITS.has(method) || (parameters.parts.length > 1 && method !== "sort_by")) return UNKNOWN;
  return through(walker.clueOf(callee!.field("value")), "next", "unwrap");
}

function generic(node: Syntax, walker: Walker): Clue {
  const given = typeArguments(node).map(walker.typeOf), type = node.field("type");
  return POINTER.test(type?.text ?? "") ? given[0] ?? UNKNOWN : instance(walker.clueOf(type), ...given);
}

export const types: Table<Clue> = {
  ...each("reference_type pointer_type type_binding", (node, walker) => walker.typeOf(node.field("type"))),
  ...each("dynamic_type abstract_type", (node, walker) => walker.typeOf(node.field("trait"))),
  ...each("generic_type generic_type_with_turbofish", generic),
  bounded_type: (node, walker) => either(...node.parts.filter(({ type }) => type !== "lifetime").map(walker.typeOf)),
  primitive_type: ({ text }) => builtin(text),
  array_type: (node, walker) => builtin("list", walker.typeOf(node.field("element"))),
  tuple_type: (node, walker) => builtin("tuple", ...node.parts.map(walker.typeOf)),
  function_type: (node, walker) => builtin("function", walker.typeOf(node.field("return_type"))),
};

const last = (node: Syntax, walker: Walker) => walker.clueOf(node.parts.at(-1));

export const values: Table<Clue> = {
  ...each("parenthesized_expression reference_expression unary_expression await_expression", last),
  ...each("unsafe_block else_clause expression_statement match_arm bracketed_type", last),
  ...each("return_expression break_expression continue_expression", () => NOTHING),
  ...each("string_literal raw_string_literal", () => builtin("str")),
  // A block that gives nothing has no members, so its last statement will do.
  block: last,
  if_expression: (node, walker) =>
    either(walker.clueOf(node.field("consequence")), walker.clueOf(node.field("alternative"))),
  match_expression: (node, walker) => either(...node.field("body")?.ofType("match_arm").map(walker.clueOf) ?? []),
  generic_type: (node, walker) => ["type", null, generic(node, walker)],
  qualified_type: (node, walker) => walker.clueOf(node.field("alias")),
  generic_function: (node, walker) => walker.clueOf(node.field("function")),
  struct_expression: (node, walker) => walker.typeOf(node.field("name")),
  type_cast_expression: (node, walker) => walker.typeOf(node.field("type")),
  tuple_expression: (node, walker) => builtin("tuple", ...node.parts.map(walker.clueOf)),
  array_expression: (node, walker) => builtin("list", walker.clueOf(node.parts[0])),
  range_expression: () => builtin("list", builtin("usize")),
  closure_expression: (node, walker) => builtin("function", walker.clueOf(node.field("body"))),
  try_expression: (node, walker) => through(walker.clueOf(node.parts[0]), "unwrap"),
  index_expression: ({ parts: [items, index] }, walker) =>
    index?.type === "range_expression" ? walker.clueOf(items) : through(walker.clueOf(items), "index"),
  field_expression(node, walker) {
    const field = node.field("field");
    return field?.type === "integer_literal"
      ? part(walker.clueOf(node.field("value")), Number(field.text))
      : walker.nameOf(node);
  },
  macro_invocation(node) {
    const name = node.field("macro")?.text ?? "";
    if (/^(panic|unreachable|todo|unimplemented|bail)$/.test(name)) return NOTHING;
    return name === "format" ? builtin("String") : name === "vec" ? builtin("Vec") : UNKNOWN;
  },
  call_expression(node, walker) {
    const callee = node.field("function"), first = node.field("arguments")?.parts[0];
    const name = /^(scoped_)?identifier$/.test(callee?.type ?? "") ? callee!.text : "";
    if (name === "Some" || name === "Ok") return builtin("list", walker.clueOf(first));
    if (name === "Err") return NOTHING;
    if (/(^|::)((Box|Rc|Arc|Pin)::(new|clone|pin)|mem::(take|replace))$/.test(name)) return walker.clueOf(first);
    if (callee?.field("field")?.text === "lock") {
      return builtin("Guard", through(walker.clueOf(callee.field("value")), "unwrap"));
    }
    return called(walker.clueOf(callee));
  },
};
