import tags from "tree-sitter-php/queries/tags.scm" with { type: "text" };
import wasm from "tree-sitter-php/tree-sitter-php.wasm" with { type: "bytes" };
import { byName } from "./adaptor.ts";

const MORE = `
(enum_declaration name: (name) @name) @definition.class
(enum_case name: (name) @name) @definition.constant
(const_declaration (const_element . (name) @name)) @definition.constant
(property_promotion_parameter name: (variable_name (name) @name)) @definition.field
(base_clause [(name) @base (qualified_name (name) @base)])
(class_interface_clause [(name) @base (qualified_name (name) @base)])
(use_declaration [(name) @base (qualified_name (name) @base)])
(array_creation_expression . (_) . (array_element_initializer . (string (string_content) @words) .) .)
`;

const reserved =
  `abstract and array as break callable case catch class clone const continue declare default do echo else
  elseif empty extends final finally fn for foreach function global goto if implements include instanceof interface isset
  list match namespace new or print private protected public require return static switch throw trait try unset use var
  while xor yield`;

export const load = () => byName({ name: "php", wasm, query: tags + MORE, reserved, hooks: /^__/ });
