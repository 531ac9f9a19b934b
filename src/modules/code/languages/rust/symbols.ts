// Rust's functions, types, fields and generics.
import { type Clue, type Definition, Meaning } from "../../facts.ts";
import { receiverTag } from "../../link/entities.ts";
import { builtin, either, named, pathTo, typeFor, UNKNOWN } from "../clues.ts";
import { folderOf } from "./modules.ts";
import type { Syntax } from "../syntax.ts";
import type { Declaration } from "../symbol_table.ts";
import type { Walker } from "../walker.ts";

function common(node: Syntax): Pick<Declaration, "name" | "exported"> {
  return { name: node.field("name")!, exported: node.ofType("visibility_modifier").length > 0 };
}

/** What is not `pub` is seen in its module and those below. */
function seenIn(node: Syntax, { file }: Walker): string | undefined {
  const folder = folderOf(file);
  return common(node).exported || folder === "." ? undefined : `${folder}/`;
}

/** What an item takes from the `impl` or the trait that it is in. */
function membership(node: Syntax, walker: Walker): Partial<Declaration> {
  const holder = node.parent!.parent;
  if (holder?.type !== "impl_item") return { member: holder?.type === "trait_item" };
  const trait = walker.typePath(holder.field("trait")), receiver = walker.lookUp("Self")?.path ?? { names: ["impl"] };
  if (!holder.field("trait")) return { member: true, receiver, seenIn: seenIn(node, walker) };
  // The tag leads from a type to its traits, and so to the methods that those provide.
  return {
    member: true,
    receiver,
    bases: trait ? [trait] : [],
    overrides: true,
    tags: [receiverTag("rust", receiver.names.at(-1)!, "impl")],
  };
}

/** A type parameter is its bounds, unless `order` says which of its holder's type arguments it is. */
export function declareGenerics(node: Syntax, walker: Walker, order: string[] = []): void {
  const own = node.field("type_parameters")?.ofType("type_parameter") ?? [];
  const predicates = node.ofType("where_clause")[0]?.parts ?? [],
    nameOf = (one: Syntax) => (one.field("name") ?? one.field("left"))?.text ?? "";
  for (const one of own) walker.variable(nameOf(one));
  for (const [name, bounded] of Map.groupBy([...own, ...predicates], nameOf)) {
    const outer = walker.lookUp(name);
    if (!outer?.value || outer.path) continue;
    const bounds = bounded.flatMap((one) => one.field("bounds")?.parts ?? []).filter(({ type }) =>
      !/lifetime|removed/.test(type)
    );
    const bound = either(...bounds.map(walker.typeOf));
    const isOwn = own.includes(bounded[0]);
    walker.variable(
      name,
      isOwn ? typeFor(["parameter", order.indexOf(name), bound]) : either(outer.value, typeFor(bound)),
    );
  }
}

export function declareFunction(node: Syntax, walker: Walker): void {
  const own = membership(node, walker), params = node.field("parameters")?.parts;
  const hasSelf = params?.[0]?.type === "self_parameter" || params?.[0]?.field("pattern")?.type === "self";
  // A function without `self` is never called through a value.
  const count = hasSelf ? params!.filter(({ type }) => type !== "attribute_item").length - 1 : -1;
  const traits: Partial<Declaration> = {
    ...own,
    takes: own.member ? [count, count] : undefined,
    nested: node.parent!.type === "block",
    pinned: (node.field("name")!.text === "main" && !node.parent!.parent) || undefined,
    params,
    returnType: node.field("return_type"),
    async: node.ofType("function_modifiers").some(({ text }) => text.includes("async")),
  };
  walker.declare(node, { ...common(node), ...traits, type: "function" }, (definition) => {
    declareGenerics(node, walker);
    if (definition) definition.holds = walker.typeOf(node.field("return_type"));
    walker.visitExcept(node, "name");
  });
}

export const declareAs = (type: Declaration["type"]) => (node: Syntax, walker: Walker): void => {
  const holder = walker.holders.at(-1),
    bounds = node.field("bounds")?.parts.flatMap((bound) => walker.typePath(bound) ?? []);
  // A variant has its enum's methods.
  const bases = node.type === "enum_variant" && holder ? [pathTo(holder)] : bounds;
  const traits = { bases, encloses: node.type === "mod_item", ...membership(node, walker) };
  walker.declare(node, { ...common(node), ...traits, type }, (definition) => {
    if (definition?.encloses) {
      walker.local("super", { path: { names: [...walker.holders.map(({ name }) => name), "super"] } });
    }
    if (type === "interface" || type === "class") {
      const path = definition && pathTo(definition);
      walker.local("Self", { path, value: path ? named(path) : UNKNOWN });
    }
    const order = node.field("type_parameters")?.ofType("type_parameter").map((one) => one.field("name")!.text);
    declareGenerics(node, walker, order);
    walker.visitExcept(node, "name");
    if (definition) {
      definition.holds = defineFields(node, definition, walker) ??
        (node.field("type") && walker.typeOf(node.field("type")));
    }
  });
};

/** Named fields are symbols. Those of a tuple struct are given back, as a tuple. */
function defineFields(node: Syntax, holder: Definition, walker: Walker): Clue | undefined {
  const body = node.field("body");
  if (body?.type === "ordered_field_declaration_list") {
    return builtin("tuple", ...body.fields("type").map(walker.typeOf));
  }
  for (const field of body?.ofType("field_declaration") ?? []) {
    const traits = { member: true, meaning: Meaning.field, holds: walker.typeOf(field.field("type")) };
    const seen = node.type === "enum_variant" ? undefined : seenIn(field, walker);
    // A method of the same name keeps the plain id.
    walker.last.push(() =>
      walker.symbols.define(field, { ...common(field), ...traits, seenIn: seen, type: "variable" }, holder)
    );
  }
}
