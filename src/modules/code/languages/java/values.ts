// What Java's expressions give, and what its types are.
import type { Clue } from "../../facts.ts";
import type { Library } from "../../link/entities.ts";
import { builtin, called, either, giving, instance, named, through, UNKNOWN } from "../clues.ts";
import type { Syntax } from "../syntax.ts";
import { each, type Table, type Walker } from "../walker.ts";

const PLAIN =
  /^(java\.(nio\.(file|\w*Buffer)|time|net\.UR[IL]|math|text|io\.(?!Object)|util\.regex)|(String\w*|Integer|Long|Math|Character)\b)/;
/** The methods that hand each of a collection's items to a lambda. */
const VISITS = /^(forEach\w*|filter|(flat)?[mM]ap\w*|(any|all|none)Match|removeIf|ifPresent\w*|peek|(take|drop)While)$/;

export const library: Library = {
  isPlain: (name) => PLAIN.test(name),
  maps: /(Map|Hashtable|Entry)$/,
  keeps: /^(valueOf|clone)$/,
  gives: giving({
    same:
      "iterator listIterator stream parallelStream filter sorted distinct limit skip subList toList findFirst findAny",
    first:
      "next previous getKey getFirst getLast first last peek poll pop take removeFirst removeLast orElse orElseGet orElseThrow",
    value: "get getValue getOrDefault computeIfAbsent",
    firsts: "keySet",
    values: "values",
    others: "map flatMap",
    unknown: "transform",
  }),
};

export const arrayOf = (item: Clue): Clue => builtin("[]", item);
export const itemOf = (items: Clue): Clue => through(items, "iterator", "next");

export function lambdaParameter(lambda: Syntax, walker: Walker): Clue {
  const call = lambda.parent!.parent;
  return VISITS.test(call?.field("name")?.text ?? "") ? itemOf(walker.clueOf(call!.field("object"))) : UNKNOWN;
}

export const types: Table<Clue> = {
  generic_type: ({ parts: [type, list] }, walker) =>
    instance(walker.clueOf(type), ...list?.parts.map(walker.typeOf) ?? []),
  array_type(node, walker) {
    const depth = node.field("dimensions")?.text.match(/\[/g) ?? [];
    return [...depth].reduce(arrayOf, walker.typeOf(node.field("element")));
  },
  wildcard: (node, walker) => node.ofType("super").length ? UNKNOWN : walker.typeOf(node.parts.at(-1)),
  annotated_type: (node, walker) => walker.typeOf(node.parts.at(-1)),
  catch_type: (node, walker) => either(...node.parts.map(walker.typeOf)),
};

export const values: Table<Clue> = {
  ...each("object_creation_expression cast_expression", (node, walker) => walker.typeOf(node.field("type"))),
  ...each("parenthesized_expression assignment_expression", (node, walker) => walker.clueOf(node.parts[0])),
  string_literal: () => builtin("String"),
  class_literal: () => builtin("Class"),
  method_reference: () => UNKNOWN,
  array_creation_expression: (node, walker) => arrayOf(walker.typeOf(node.field("type"))),
  array_access: (node, walker) => through(walker.clueOf(node.field("array")), "get"),
  ternary_expression: (node, walker) => either(...node.parts.slice(1).map(walker.clueOf)),
  field_access(node, walker) {
    const isOuter = node.field("field")?.type === "this";
    return isOuter ? instance(walker.clueOf(node.field("object"))) : walker.nameOf(node);
  },
  method_invocation(node, walker) {
    const holder = node.field("object"), name = node.field("name")!.text;
    return holder ? through(walker.clueOf(holder), name) : called(named({ names: [name] }));
  },
};
