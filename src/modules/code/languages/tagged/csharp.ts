import tags from "tree-sitter-c-sharp/queries/tags.scm" with { type: "text" };
import wasm from "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm" with { type: "bytes" };
import { byName } from "./adaptor.ts";

const MORE = `
(struct_declaration name: (identifier) @name) @definition.class
(record_declaration name: (identifier) @name) @definition.class
(enum_declaration name: (identifier) @name) @definition.class
(delegate_declaration name: (identifier) @name) @definition.type
(constructor_declaration name: (identifier) @name) @definition.method
(local_function_statement name: (identifier) @name) @definition.function
(property_declaration name: (identifier) @name) @definition.field
(enum_member_declaration name: (identifier) @name) @definition.constant
(field_declaration (variable_declaration (variable_declarator name: (identifier) @name))) @definition.field
(event_field_declaration (variable_declaration (variable_declarator name: (identifier) @name))) @definition.field
(record_declaration (parameter_list (parameter name: (identifier) @name) @definition.field))
(base_list [(identifier) @base (generic_name (identifier) @base) (qualified_name name: (identifier) @base)])
(local_declaration_statement (variable_declaration (variable_declarator name: (identifier) @local)))
(parameter name: (identifier) @local)
(foreach_statement left: (identifier) @local)
(implicit_parameter) @local
`;

const reserved =
  `abstract as base bool break byte case catch char checked class const continue decimal default delegate do
  double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal
  is lock long namespace new null object operator out override params private protected public readonly ref return sbyte
  sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort
  using virtual void volatile while`;

const hooks = /^(Main|ToString|Equals|GetHashCode|Dispose|GetEnumerator)$/;

export const load = () => byName({ name: "csharp", wasm, query: tags + MORE, reserved, hooks });
