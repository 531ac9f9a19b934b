// What the tag queries of both C and C++ leave out.
import type { Syntax } from "../syntax.ts";

export const QUERY = `
(union_specifier name: (type_identifier) @name) @definition.class
(preproc_function_def name: (identifier) @name) @definition.function
(preproc_def name: (identifier) @name value: (_)) @definition.constant
(preproc_params (identifier) @local)
(preproc_arg) @words
(enumerator name: (identifier) @name) @definition.constant
`;

/**
 * Macros that no grammar can parse around: `API` in `API char *name(…)` and `class API Name`, and one that stands for a
 * namespace's brace.
 */
export const MACROS = new RegExp(
  [
    String
      .raw`(?<=^[ \t]*(?:(?:static|extern|inline) )*)[A-Z][A-Z\d_]{2,}(?=[ \t]+(?:[\w:<>]+[\s*&]+){1,5}[\w:~]+ ?\()`,
    String.raw`(?<=\b(?:class|struct) )[A-Z][A-Z\d_]{2,}(?= (?!final\b)\w+\s*(?:final\s*)?[:{])`,
    String.raw`^[A-Z_]*(?:BEGIN|END)_[A-Z_]*$`,
  ].join("|"),
  "gm",
);

export const RESERVED = `auto break case char const continue default do double else enum extern float for goto if inline
  int long register return short signed sizeof static struct switch typedef union unsigned void volatile while`;

/** What a name in a declarator such as `(*name[4])(int)` declares. No query can match to any depth. */
export function declares(name: Syntax): { kind: string; node: Syntax } | undefined {
  let node = name;
  while (
    node.parent && (node.role === "declarator" || /^(parenthesized|reference)_declarator$/.test(node.parent.type))
  ) {
    node = node.parent;
  }
  if (node === name) return;
  if (node.type === "field_declaration") return { kind: "field", node };
  if (node.type === "type_definition") return { kind: "type", node };
  if (node.type !== "declaration") return /parameter|range_loop/.test(node.type) ? { kind: "local", node } : undefined;
  return /^extern\b/.test(node.text) ? undefined : { kind: "constant", node };
}
