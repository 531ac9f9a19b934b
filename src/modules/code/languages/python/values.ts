// What Python's expressions give, and what its annotations mean.
import type { Clue } from "../../facts.ts";
import {
  builtin,
  called,
  either,
  instance,
  named,
  NOTHING,
  part,
  pathTo,
  through,
  typeFor,
  UNKNOWN,
} from "../clues.ts";
import type { Syntax } from "../syntax.ts";
import { each, type Table, type Walker } from "../walker.ts";

/** A long literal's first items speak for the rest. */
const SAMPLE = 6;
const OPERATORS: Record<string, string> = { "+": "add", "-": "sub", "*": "mul", "/": "truediv", "%": "mod", "|": "or" };

export const itemOf = (items: Clue): Clue => through(items, "__iter__", "__next__");
export const listOf = (item: Clue): Clue => builtin("list", item);

/** An instance of the class around the walk. */
export function selfOf(walker: Walker): Clue {
  const own = walker.holders.findLast(({ type }) => type === "class");
  return own ? instance(named(pathTo(own))) : UNKNOWN;
}

/** The last name of `a` or `a.b`. */
export const lastName = (node?: Syntax): string =>
  (node?.type === "attribute" ? node.field("attribute")?.text : node?.type === "identifier" ? node.text : "") ?? "";

function generic(head: Syntax | undefined, written: Syntax[], walker: Walker): Clue {
  const name = lastName(head), given = written.map(walker.typeOf), [first = UNKNOWN] = given;
  if (name === "Optional" || name === "Union") return either(...given);
  if (/^(ClassVar|Final|Annotated|InitVar)$/.test(name)) return first;
  if (/^[tT]ype$/.test(name)) return typeFor(first);
  if (name === "Callable") return builtin("function", given.at(-1) ?? UNKNOWN);
  if (name === "Literal") return builtin("str");
  return written.at(-1)?.text === "..." ? listOf(first) : instance(walker.clueOf(head), ...given);
}

export const types: Table<Clue | undefined> = {
  ...each("type parenthesized_expression", (node, walker) => walker.typeOf(node.parts[0])),
  ...each(
    "union_type binary_operator tuple",
    (node, walker) => either(...node.parts.filter(({ role }) => role !== "operator").map(walker.typeOf)),
  ),
  ...each(
    "identifier attribute",
    (node, walker) =>
      /^(Any|object)$/.test(lastName(node)) ? UNKNOWN : lastName(node) === "Self" ? selfOf(walker) : undefined,
  ),
  none: () => NOTHING,
  generic_type: ({ parts: [head, list] }, walker) => generic(head, list?.parts ?? [], walker),
  subscript: (node, walker) => generic(node.field("value"), node.fields("subscript"), walker),
  string(node, walker) {
    const { root } = walker.parse(node.ofType("string_content")[0]?.text.trim() ?? "");
    return walker.typeOf(root.parts[0]?.parts[0]);
  },
};

/** What a built-in function makes of its arguments. */
const FUNCTIONS: Record<string, (args: Syntax[], walker: Walker) => Clue> = {
  ...Object.fromEntries(["list", "tuple", "set", "frozenset", "sorted", "reversed", "iter", "deque"].map((name) => [
    name,
    ([items]: Syntax[], walker: Walker) => listOf(items ? itemOf(walker.clueOf(items)) : NOTHING),
  ])),
  next: ([items], walker) => itemOf(walker.clueOf(items)),
  filter: ([, items], walker) => listOf(itemOf(walker.clueOf(items))),
  enumerate: ([items], walker) => listOf(builtin("tuple", builtin("int"), itemOf(walker.clueOf(items)))),
  zip: (all, walker) =>
    listOf(all.length > 1 ? builtin("tuple", ...all.map((one) => itemOf(walker.clueOf(one)))) : UNKNOWN),
  type: ([value, more], walker) => more ? UNKNOWN : typeFor(walker.clueOf(value)),
  super: (_, walker) =>
    either(
      ...walker.holders.findLast(({ type }) => type === "class")?.bases?.map((base) => instance(named(base))) ?? [],
    ),
};

function call(node: Syntax, walker: Walker): Clue {
  const callee = node.field("function")!, list = node.field("arguments"), name = lastName(callee);
  const args = list?.type === "argument_list" ? list.parts : list ? [list] : [];
  const holder = callee.field("object"),
    isGlobal = !holder && !walker.lookUp(name) && !walker.symbols.child(undefined, name);
  if (isGlobal && Object.hasOwn(FUNCTIONS, name)) return FUNCTIONS[name](args, walker);
  if (isGlobal || /^(t|typing\w*|copy|dataclasses)$/.test(holder?.text ?? "")) {
    if (name === "cast") return walker.typeOf(args[0]);
    if (/^(copy|deepcopy|replace)$/.test(name) && args.length) return walker.clueOf(args[0]);
    if (name === "TypeVar") {
      return typeFor(walker.typeOf(args.find((one) => one.field("name")?.text === "bound")?.field("value")));
    }
  }
  // `Door.__new__(Door)` is an instance too.
  if (holder && name === "__new__") return instance(walker.clueOf(args[0]));
  return holder ? through(walker.clueOf(holder), name) : called(walker.clueOf(callee));
}

function items({ parts }: Syntax, walker: Walker): Clue {
  return either(
    ...parts.slice(0, SAMPLE).map((one) =>
      one.type === "list_splat" ? itemOf(walker.clueOf(one.parts[0])) : walker.clueOf(one)
    ),
  );
}

function dictionary(pairs: Syntax[], walker: Walker): Clue {
  const side = (role: string) => either(...pairs.slice(0, SAMPLE).map((pair) => walker.clueOf(pair.field(role))));
  return builtin("dict", side("key"), side("value"));
}

const [STR, INT] = [builtin("str"), builtin("int")];

export const values: Table<Clue> = {
  ...each("string concatenated_string", () => STR),
  ...each("integer float true false comparison_operator not_operator", () => INT),
  ...each(
    "parenthesized_expression await named_expression assignment",
    (node, walker) => walker.clueOf(node.parts.at(-1)),
  ),
  ...each("list set", (node, walker) => listOf(items(node, walker))),
  ...each(
    "list_comprehension set_comprehension generator_expression",
    (node, walker) => listOf(walker.clueOf(node.field("body"))),
  ),
  ...each(
    "tuple expression_list",
    (node, walker) =>
      node.parts.length && node.parts.length <= SAMPLE && !node.ofType("list_splat").length
        ? builtin("tuple", ...node.parts.map(walker.clueOf))
        : listOf(items(node, walker)),
  ),
  none: () => NOTHING,
  call,
  dictionary: (node, walker) => dictionary(node.parts, walker),
  dictionary_comprehension: (node, walker) => dictionary(node.fields("body"), walker),
  lambda: (node, walker) => builtin("function", walker.clueOf(node.field("body"))),
  boolean_operator: (node, walker) =>
    node.field("operator")?.text === "and"
      ? walker.clueOf(node.field("right"))
      : either(walker.clueOf(node.field("left")), walker.clueOf(node.field("right"))),
  conditional_expression: ({ parts }, walker) => either(walker.clueOf(parts[0]), walker.clueOf(parts[2])),
  binary_operator(node, walker) {
    const method = OPERATORS[node.field("operator")?.text ?? ""];
    return method ? through(walker.clueOf(node.field("left")), `__${method}__`) : UNKNOWN;
  },
  subscript(node, walker) {
    const head = node.field("value"), index = node.field("subscript"), holder = walker.clueOf(head);
    // `Optional[Door]` or `Stack[int]` is a type, where `LIMITS[0]` is an item.
    if (/^([A-Z]\w*[a-z]\w*|list|dict)$/.test(lastName(head))) return typeFor(walker.typeOf(node));
    if (index?.type === "slice") return holder;
    return index?.type === "integer"
      ? ["narrowed", null, part(holder, Number(index.text)), through(holder, "__getitem__")]
      : through(holder, "__getitem__");
  },
};
