// Takes a value apart as a Rust pattern does.
import type { Clue } from "../../facts.ts";
import { instance, member, part, through, UNKNOWN } from "../clues.ts";
import type { Syntax } from "../syntax.ts";
import type { Walker } from "../walker.ts";

/** A pattern binds its lower-case names, and refers to the others. */
export function bindPattern(node: Syntax | undefined, value: Clue, walker: Walker): void {
  if (!node) return;
  if (/^(identifier|self)$/.test(node.type) && !/^\p{Lu}/u.test(node.text)) return walker.variable(node.text, value);
  if (!node.type.endsWith("pattern") || node.role === "condition") return walker.visit(node);
  const type = node.field("type"), inner = node.parts.filter((one) => one !== type);
  walker.visit(type);
  if (node.type === "struct_pattern") {
    return inner.forEach((field) => bindField(field, instance(walker.clueOf(type)), walker));
  }
  if (node.type === "slice_pattern" || /^(Some|Ok)$/.test(type?.text ?? "")) {
    return inner.forEach((one) =>
      bindPattern(one, one.type === "captured_pattern" ? value : through(value, "unwrap"), walker)
    );
  }
  if (!node.type.startsWith("tuple")) return inner.forEach((one) => bindPattern(one, value, walker));
  const tuple = type ? instance(walker.clueOf(type)) : value;
  // `_` is no node, so the commas give each one's place.
  let place = 0, from = type?.end ?? node.start;
  for (const one of inner) {
    place += one.type === "remaining_field_pattern"
      ? NaN
      : walker.out.text.slice(from, one.start).split(",").length - 1;
    from = one.end;
    bindPattern(one, place >= 0 ? part(tuple, place) : UNKNOWN, walker);
  }
}

function bindField(node: Syntax, struct: Clue, walker: Walker): void {
  const name = node.field("name"), pattern = node.field("pattern");
  if (!name) return;
  // `ref size` would have to become `other: ref size`, which is more than its token.
  const shorthand = pattern ? {} : node.start < name.start ? { guessed: true } : { shorthand: "key" as const };
  walker.referToKey(name, struct, shorthand);
  if (pattern) bindPattern(pattern, member(struct, name.text), walker);
  else walker.variable(name.text, member(struct, name.text));
}
