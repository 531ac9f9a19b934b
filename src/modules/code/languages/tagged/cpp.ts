import tags from "tree-sitter-cpp/queries/tags.scm" with { type: "text" };
import wasm from "tree-sitter-cpp/tree-sitter-cpp.wasm" with { type: "bytes" };
import { byName } from "./adaptor.ts";
import { declares, MACROS, QUERY, RESERVED } from "./c_family.ts";

const MORE = `
(function_declarator declarator: (qualified_identifier name: [
  (identifier) @name
  (qualified_identifier name: [(identifier) @name (qualified_identifier name: (identifier) @name)])
])) @definition.method
(alias_declaration name: (type_identifier) @name) @definition.type
(base_class_clause [
  (type_identifier) @base
  (_ name: (type_identifier) @base)
])
`;

const reserved =
  `${RESERVED} bool catch class delete friend namespace new operator private protected public template this
  throw try typename using virtual`;

// C and C++ share their headers, and so their names.
export const load = () =>
  byName({
    name: "c",
    wasm,
    query: tags + QUERY + MORE,
    reserved,
    hooks: /^(main$|operator\b)/,
    macros: MACROS,
    declares,
  });
