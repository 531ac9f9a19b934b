import wasm from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "bytes" };
import { Meaning, type Path } from "../facts.ts";
import { attribute, NAMES, tokenTree } from "./rust_macros.ts";
import { rustResolver } from "./rust_modules.ts";
import type { Syntax } from "./syntax.ts";
import { type Declaration, each, type Local, type Rules, UNKNOWN, walked, type Walker, words } from "./walker.ts";

function common(node: Syntax): Pick<Declaration, "name" | "exported"> {
  return { name: node.field("name")!, exported: node.ofType("visibility_modifier").length > 0 };
}

/** Gives `self` and `Self` their type. */
function becomeSelf(path: Path | undefined, walker: Walker): void {
  walker.local("Self", path ? { path, receiver: "declared" } : UNKNOWN);
}

/** What an item takes from the `impl` or the trait that it is in. */
function membership(node: Syntax, walker: Walker): Partial<Declaration> {
  const holder = node.parent!.parent;
  if (holder?.type !== "impl_item") return { member: holder?.type === "trait_item" };
  const trait = walker.typePath(holder.field("trait")), receiver = walker.lookUp("Self")?.path ?? { names: ["impl"] };
  return { member: true, receiver, bases: trait && [trait], overrides: trait && true };
}

function declareFunction(node: Syntax, walker: Walker): void {
  const traits = {
    ...membership(node, walker),
    pinned: (node.field("name")!.text === "main" && !node.parent!.parent) || undefined,
    params: node.field("parameters")?.parts,
    returnType: node.field("return_type"),
    async: node.ofType("function_modifiers").some(({ text }) => text.includes("async")),
  };
  walker.declare(node, { ...common(node), ...traits, type: "function" }, () => walker.visitExcept(node, "name"));
}

const declareAs = (type: Declaration["type"]) => (node: Syntax, walker: Walker): void => {
  const bases = node.field("bounds")?.parts.flatMap((bound) => walker.typePath(bound) ?? []);
  const traits = { bases, encloses: node.type === "mod_item", holds: walker.typePath(node.field("type")) };
  walker.declare(node, { ...common(node), ...traits, ...membership(node, walker), type }, (definition) => {
    if (definition?.encloses) {
      walker.local("super", { path: { names: [...walker.holders.map(({ name }) => name), "super"] } });
    }
    if (type === "interface" || type === "class") becomeSelf(definition && { names: [definition.name] }, walker);
    walker.visitExcept(node, "name");
  });
};

/** A pattern binds its lower-case names, and refers to the others. */
function bindPattern(node: Syntax | undefined, walker: Walker, local: Local = UNKNOWN): void {
  if (!node) return;
  if (/^(shorthand_field_)?identifier$/.test(node.type) && !/^\p{Lu}/u.test(node.text)) walker.local(node.text, local);
  else if (!node.type.endsWith("pattern") || node.role === "condition") walker.visit(node);
  else node.children.forEach((child) => child.role === "condition" ? walker.visit(child) : bindPattern(child, walker));
}

function bindAfter(node: Syntax, walker: Walker): void {
  const value = node.field("value"), made = value?.type === "struct_expression" ? value.field("name") : undefined;
  const maker = value?.field("function"), builds = /^(new|default)$/.test(maker?.field("name")?.text ?? "");
  const local = builds && !node.field("type")
    ? walker.typed(maker!.field("path"), "inferred")
    : walker.typed(node.field("type") ?? made);
  walker.visitExcept(node, "pattern", "body");
  bindPattern(node.field("pattern"), walker, node.type === "for_expression" ? UNKNOWN : local);
  walker.visit(node.field("body"));
}

function useTree(node: Syntax, prefix: Syntax[], statement: Syntax, walker: Walker): void {
  const flat = (path?: Syntax): Syntax[] =>
    !path ? [] : path.type === "scoped_identifier" ? [...flat(path.field("path")), path.field("name")!] : [path];
  if (node.type === "use_list") return node.parts.forEach((item) => useTree(item, prefix, statement, walker));
  if (node.type === "scoped_use_list") {
    return useTree(node.field("list")!, [...prefix, ...flat(node.field("path"))], statement, walker);
  }
  const isStar = node.type === "use_wildcard", alias = node.field("alias");
  let written = [...prefix, ...flat(isStar ? node.parts[0] : alias ? node.field("path") : node)];
  if (written.length > 1 && written.at(-1)!.type === "self") written.pop();
  // An inline module sees its file's names anyway.
  if (written[0]?.type === "super" && walker.holders.some(({ encloses }) => encloses)) written = written.slice(1);
  if (!written.length) return;
  const path = { names: written.map(({ text }) => text) };
  walker.out.facts.imports.push(path);
  walker.referTo(written, "imports", {}, { locals: false });
  if (isStar) walker.out.facts.outline.stars.push(path);
  else walker.bind((alias ?? written.at(-1)!).text, path, statement);
}

const rules: Rules = {
  name: "rust",
  identifiers: NAMES,
  access(node) {
    if (node.type === "field_expression") return [node.field("value"), node.field("field")];
    if (/^scoped_(type_)?identifier$/.test(node.type)) return [node.field("path"), node.field("name")];
  },
  bareType(node) {
    const inner = node.field("type") ?? node.field("trait");
    // A pointer has the methods of what it points to.
    if (/^(Box|Rc|Arc|Ref|RefMut|\w+Guard)$/.test(inner?.text ?? "")) {
      return rules.bareType(node.field("type_arguments")?.parts[0] ?? inner!);
    }
    return /^(generic|reference|dynamic|abstract)_type/.test(node.type) && inner ? rules.bareType(inner) : node;
  },
  branches: {
    ...{ if_expression: "if", match_expression: "switch", "&&": "logic", "||": "logic", closure_expression: "closure" },
    ...{ for_expression: "loop", while_expression: "loop", loop_expression: "loop" },
  },
  scopes: words("block closure_expression match_arm if_expression while_expression for_expression impl_item"),
  visitors: {
    ...each("function_item function_signature_item", declareFunction),
    ...each("struct_item enum_item union_item", declareAs("class")),
    ...{ trait_item: declareAs("interface"), type_item: declareAs("type"), macro_definition: declareAs("function") },
    ...{ const_item: declareAs("variable"), static_item: declareAs("variable"), enum_variant: declareAs("variable") },
    ...{ let_declaration: bindAfter, let_condition: bindAfter, for_expression: bindAfter, parameter: bindAfter },
    ...{ token_tree: tokenTree, token_repetition: tokenTree, attribute_item: attribute, inner_attribute_item() {} },
    ...{ lifetime() {}, label() {}, visibility_modifier() {}, token_tree_pattern() {} },
    associated_type: declareAs("type"),
    type_binding(node, walker) {
      walker.referTo([node.field("name")!], "references", { receiver: "unknown", meaning: Meaning.type });
      walker.visitExcept(node, "name");
    },
    use_declaration: (node, walker) => useTree(node.field("argument")!, [], node, walker),
    self_parameter: (_node, walker) => walker.local("self", walker.lookUp("Self")),
    closure_parameters: (node, walker) => node.parts.forEach((parameter) => bindPattern(parameter, walker)),
    type_parameter: (node, walker) => (walker.local(node.field("name")!.text), walker.visitExcept(node, "name")),
    shorthand_field_initializer: (node, walker) =>
      walker.refer(node.parts.at(-1), "references", { shorthand: "value" }),
    mod_item(node, walker) {
      if (node.field("body")) return declareAs("type")(node, walker);
      walker.bind(node.field("name")!.text, { module: node.field("name")!.text, names: [] }, node);
    },
    impl_item(node, walker) {
      walker.visit(node.field("type_parameters"));
      becomeSelf(walker.typePath(node.field("type")), walker);
      const type = walker.lookUp("Self")?.path?.names.at(-1), trait = node.field("trait");
      const own = walker.defined.get(type!);
      if (trait) walker.inherit(trait, own ? "implements" : "references", own && { owner: own.key });
      if (own && trait) own.bases = [...own.bases ?? [], ...[walker.typePath(trait) ?? []].flat()];
      walker.visitExcept(node, "type_parameters", "trait");
    },
    match_arm(node, walker) {
      const walk = () => (bindPattern(node.field("pattern"), walker), walker.visit(node.field("value")));
      if (node.field("pattern")?.text === "_") walk();
      else walker.out.branch("case", walk);
    },
    field_expression(node, walker) {
      // Without a call, `a.b` is a field, even where a method has its name.
      walker.visit(node.field("value"));
    },
    call_expression(node, walker) {
      const callee = node.field("function")!, isGeneric = callee.type === "generic_function";
      walker.call(isGeneric ? callee.field("function") : callee, node.field("arguments"), { meaning: Meaning.value });
      if (isGeneric) walker.visit(callee.field("type_arguments"));
    },
    macro_invocation: (node, walker) => walker.call(node.field("macro"), node.ofType("token_tree")[0]),
  },
};

const reserved = `as async await break const continue crate dyn else enum extern false fn for if impl in let loop match
  mod move mut pub ref return self Self static struct super trait true type unsafe use where while`;

export const load = () => walked(rules, wasm, reserved, { extendsLibraries: true, resolver: rustResolver });
