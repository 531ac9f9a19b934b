import wasm from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "bytes" };
import { Meaning } from "../../facts.ts";
import { instance, through, typeFor, UNKNOWN } from "../clues.ts";
import { attribute, callMacro, declareMacro, NAMES, tokenTree } from "./macros.ts";
import { rustResolver } from "./modules.ts";
import { bindPattern } from "./patterns.ts";
import { closureParameter, library, POINTER, typeArguments, types, values } from "./values.ts";
import { declareAs, declareFunction, declareGenerics } from "./symbols.ts";
import type { Syntax } from "../syntax.ts";
import { walked } from "../walked.ts";
import { each, type Rules, type Walker, words } from "../walker.ts";

function bindAfter(node: Syntax, walker: Walker): void {
  walker.visitExcept(node, "pattern", "body");
  const type = node.field("type"), value = walker.clueOf(node.field("value"));
  const held = node.type === "for_expression" ? through(value, "into_iter", "next", "unwrap") : value;
  bindPattern(node.field("pattern"), type ? walker.typeOf(type) : held, walker);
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
  if (isStar) (walker.inCode ? walker.holders.at(-1)!.stars ??= [] : walker.out.facts.outline.stars).push(path);
  else walker.bind((alias ?? written.at(-1)!).text, path, statement);
}

const rules: Rules = {
  name: "rust",
  identifiers: NAMES,
  modulesJoin: "::",
  access(node) {
    if (node.type === "field_expression" && node.field("field")?.type !== "integer_literal") {
      return [node.field("value"), node.field("field")];
    }
    if (/^scoped_(type_)?identifier$/.test(node.type)) return [node.field("path"), node.field("name")];
  },
  bareType(node) {
    const inner = node.field("type") ?? node.field("trait");
    // A pointer has the methods of what it points to.
    if (POINTER.test(inner?.text ?? "")) return rules.bareType(typeArguments(node)[0] ?? inner!);
    return /^(generic|reference|dynamic|abstract)_type/.test(node.type) && inner ? rules.bareType(inner) : node;
  },
  branches: {
    ...{ if_expression: "if", match_expression: "switch", "&&": "logic", "||": "logic", closure_expression: "closure" },
    ...{ for_expression: "loop", while_expression: "loop", loop_expression: "loop" },
  },
  values,
  types,
  scopes: words(
    "token_tree block closure_expression match_arm if_expression while_expression for_expression impl_item",
  ),
  visitors: {
    ...each("function_item function_signature_item", declareFunction),
    ...each("struct_item enum_item union_item", declareAs("class")),
    ...each("const_item static_item enum_variant", declareAs("variable")),
    ...each("type_item associated_type", declareAs("type")),
    ...{ trait_item: declareAs("interface"), macro_definition: declareMacro },
    ...each("let_declaration let_condition for_expression parameter", bindAfter),
    ...{ token_tree: tokenTree, token_repetition: tokenTree, attribute_item: attribute },
    ...each("inner_attribute_item lifetime label visibility_modifier token_tree_pattern", () => {}),
    extern_crate_declaration(node, walker) {
      const { text } = node.field("name")!;
      walker.bind(node.field("alias")?.text ?? text, { module: `::${text}`, names: [] }, node);
    },
    block(node, walker) {
      // A function is seen in all of its block.
      const parent = walker.holders.at(-1)?.key;
      for (const { text } of node.ofType("function_item").map((one) => one.field("name")!)) {
        walker.local(text, { path: { parent, names: [text] } });
      }
      node.children.forEach(walker.visit);
    },
    type_binding(node, walker) {
      const trait = walker.clueOf(node.parent!.parent?.field("type"));
      walker.referTo([node.field("name")!], "references", { on: trait, meaning: Meaning.type });
      walker.visitExcept(node, "name");
    },
    use_declaration: (node, walker) => useTree(node.field("argument")!, [], node, walker),
    self_parameter: (_node, walker) => walker.variable("self", instance(walker.lookUp("Self")?.value ?? UNKNOWN)),
    closure_parameters(node, walker) {
      for (const one of node.parts) bindPattern(one, closureParameter(node, walker), walker);
    },
    type_parameter: (node, walker) => walker.visitExcept(node, "name"),
    field_initializer_list(node, walker) {
      for (const one of node.parts) {
        const isShort = one.type === "shorthand_field_initializer",
          key = isShort ? one.parts.at(-1) : one.field("field");
        if (key) walker.referToKey(key, walker.clueOf(node.parent), isShort ? { shorthand: "key" } : {});
        if (isShort) walker.refer(key, "references", { shorthand: "value" });
        else walker.visit(one);
      }
    },
    mod_item(node, walker) {
      if (node.field("body")) return declareAs("type")(node, walker);
      const { text } = node.field("name")!, before = walker.out.text.slice(Math.max(node.start - 400, 0), node.start);
      const [, path] = /#\[path\s*=\s*"([^"]+)"\](\s*#\[.*\])*\s*$/.exec(before) ?? [];
      walker.bind(text, { module: path ? `./${path}` : text, names: [] }, node);
    },
    impl_item(node, walker) {
      const type = node.field("type"), trait = node.field("trait");
      declareGenerics(node, walker, type && typeArguments(type).map(({ text }) => text));
      const path = walker.typePath(type),
        own = path?.names.length === 1 ? walker.symbols.child(walker.holders.at(-1), path.names[0]) : undefined;
      walker.local("Self", { path, value: typeFor(walker.typeOf(type)) });
      if (trait) walker.inherit(trait, own ? "implements" : "references", own && { owner: own.key });
      if (own && trait) own.bases = [...own.bases ?? [], ...[walker.typePath(trait) ?? []].flat()];
      walker.visitExcept(node, "trait");
    },
    match_arm(node, walker) {
      const subject = walker.clueOf(node.parent!.parent?.field("value"));
      const walk = () => (bindPattern(node.field("pattern"), subject, walker), walker.visit(node.field("value")));
      if (node.field("pattern")?.text === "_") walk();
      else walker.out.branch("case", walk);
    },
    // Without a call, `a.b` is a field, even where a method has its name.
    field_expression(node, walker) {
      if (rules.access(node)) walker.refer(node, "references", { meaning: Meaning.field });
      else walker.visit(node.field("value"));
    },
    call_expression(node, walker) {
      const callee = node.field("function")!, isGeneric = callee.type === "generic_function";
      const head = isGeneric ? callee.field("function") : callee, args = node.field("arguments");
      const arity = head?.type === "field_expression"
        ? args?.parts.filter(({ type }) => type !== "attribute_item").length
        : undefined;
      walker.call(head, args, { meaning: Meaning.value, arity });
      if (isGeneric) walker.visit(callee.field("type_arguments"));
    },
    macro_invocation(node, walker) {
      const name = node.field("macro"), [args] = node.ofType("token_tree");
      if (name?.type !== "identifier") return walker.call(name, args);
      callMacro(name, walker);
      walker.withArguments(name, args);
    },
  },
};

const reserved = `as async await break const continue crate dyn else enum extern false fn for if impl in let loop match
  mod move mut pub ref return self Self static struct super trait true type unsafe use where while`;

export const load = () => walked(rules, wasm, reserved, { extendsLibraries: true, library, resolver: rustResolver });
