// Follows what Python's variables hold from one statement to the next, since few of them declare a type.
import type { Clue, Definition } from "../../facts.ts";
import { either, NOTHING, part } from "../clues.ts";
import { itemOf, listOf } from "./values.ts";
import type { Syntax } from "../syntax.ts";
import type { Local } from "../scopes.ts";
import { type Walker, words } from "../walker.ts";

export const COMPREHENSIONS = words(
  "list_comprehension set_comprehension dictionary_comprehension generator_expression",
);
const OWN_SCOPE = new Set([...COMPREHENSIONS, "function_definition", "class_definition", "lambda"]);
const ASSIGNS = new Set(words("assignment augmented_assignment for_statement as_pattern named_expression"));
const UNPACKS = /^(pattern_list|(tuple|list)(_pattern)?)$/;

/** For each branch that the walk is in, what its variables held before it changed them. */
const branches: Map<Local, Clue>[] = [];
/** The symbols with no annotation, whose type is all that they are given. */
export const inferred = new WeakSet<Definition>();

/** The names that a target such as `a, (b, *c)` assigns. */
export function targets(node?: Syntax): Syntax[] {
  if (node?.type === "identifier") return [node];
  return node && /pattern|^(tuple|list|as_pattern_target)$/.test(node.type) ? node.children.flatMap(targets) : [];
}

/** Each name that a body assigns or defines for itself. */
export function namesBoundIn(body: Syntax): Syntax[] {
  const outer = new Set<string>(), names: Syntax[] = [];
  const visit = (node: Syntax): void => {
    const { type } = node;
    if (type === "global_statement" || type === "nonlocal_statement") {
      node.children.forEach(({ text }) => outer.add(text));
    } else if (ASSIGNS.has(type) || type === "function_definition" || type === "class_definition") {
      for (const name of targets(node.field("left") ?? node.field("alias") ?? node.field("name"))) names.push(name);
    }
    if (!OWN_SCOPE.has(type)) node.children.forEach(visit);
  };
  visit(body);
  return names.filter(({ text }) => !outer.has(text));
}

/** Hands each plain target of `a, (b, *c)` its share of the value. */
export function unpack(target: Syntax | undefined, value: Clue, give: (target: Syntax, value: Clue) => void): void {
  if (!target) return;
  if (target.type === "as_pattern_target") return unpack(target.parts[0], value, give);
  if (target.type === "list_splat_pattern") return unpack(target.parts[0], listOf(itemOf(value)), give);
  if (!UNPACKS.test(target.type)) return give(target, value);
  const hasRest = target.ofType("list_splat_pattern").length > 0;
  target.parts.forEach((one, index) =>
    unpack(one, !hasRest ? part(value, index) : one.type === "list_splat_pattern" ? value : itemOf(value), give)
  );
}

export function set(local: Local, value: Clue): void {
  branches.at(-1)?.getOrInsert(local, local.value!);
  local.value = value;
}

export function widen(symbol: Definition | undefined, value: Clue): void {
  if (symbol && inferred.has(symbol)) symbol.holds = either(symbol.holds ?? NOTHING, value);
}

/** Walks code that may not run. Afterwards a variable holds what it held before, or what that code left in it. */
export function maybe(walk: () => void, leaves = false): void {
  const before = new Map<Local, Clue>();
  branches.push(before);
  try {
    walk();
  } finally {
    branches.pop();
  }
  for (const [local, value] of before) {
    const after = local.value!;
    local.value = value;
    if (!leaves) set(local, either(value, after));
  }
}

export const leaves = (block?: Syntax): boolean => /^(return|raise)_statement$/.test(block?.parts.at(-1)?.type ?? "");

/** The variables whose class a condition shows, if it is true or, with `holds` false, if it is not. */
export function shownBy(condition: Syntax | undefined, walker: Walker, holds = true): [Local, Clue][] {
  if (condition?.type === "parenthesized_expression") return shownBy(condition.parts[0], walker, holds);
  if (condition?.type === "not_operator") return shownBy(condition.field("argument"), walker, !holds);
  if (condition?.type === "boolean_operator" && (condition.field("operator")?.text === "and") === holds) {
    return condition.parts.flatMap((side) => shownBy(side, walker, holds));
  }
  if (!holds || condition?.type !== "call" || condition.field("function")?.text !== "isinstance") return [];
  const [subject, type] = condition.field("arguments")?.parts ?? [], local = subject && walker.lookUp(subject.text);
  return local?.value && type ? [[local, walker.typeOf(type)]] : [];
}

/** Walks code that runs only where a condition has shown these classes. */
export function knowing(shown: [Local, Clue][], walk: () => void): void {
  const before = shown.map(([local]) => local.value!);
  for (const [local, type] of shown) local.value = type;
  walk();
  shown.forEach(([local, type], index) => {
    const after = local.value!;
    local.value = before[index];
    if (after !== type) set(local, either(before[index], after));
  });
}
