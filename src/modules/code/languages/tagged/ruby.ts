import tags from "tree-sitter-ruby/queries/tags.scm" with { type: "text" };
import wasm from "tree-sitter-ruby/tree-sitter-ruby.wasm" with { type: "bytes" };
import { byName } from "./adaptor.ts";

// Elsewhere a module is a namespace, and no symbol. Here it holds methods.
const MORE = `
(module name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.mixin
(assignment left: (constant) @name) @definition.constant
(call method: (identifier) @macro arguments: (argument_list (simple_symbol) @name)
  (#match? @macro "^attr_(reader|writer|accessor)$")) @definition.field
(superclass [(constant) @base (scope_resolution name: (_) @base)])
(call method: (identifier) @macro arguments: (argument_list [(constant) @base (scope_resolution name: (_) @base)])
  (#match? @macro "^(include|prepend)$"))
(simple_symbol) @words
(method_parameters [(identifier) @local (_ name: (identifier) @local)])
(block_parameters (identifier) @local)
(assignment left: (identifier) @local)
`;

const reserved =
  `alias and begin break case class def do else elsif end ensure false for if in module next nil not or redo
  rescue retry return self super then true undef unless until when while yield`;

const hooks =
  /^(\W+|to_\w+|inspect|hash|eql\?|method_(missing|added)|respond_to_missing\?|included|extended|inherited)$/;

export const load = () => byName({ name: "ruby", wasm, query: tags + MORE, reserved, hooks });
