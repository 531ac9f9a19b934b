import tags from "tree-sitter-c/queries/tags.scm" with { type: "text" };
import wasm from "tree-sitter-c/tree-sitter-c.wasm" with { type: "bytes" };
import { byName } from "./adaptor.ts";
import { declares, MACROS, QUERY, RESERVED } from "./c_family.ts";

export const load = () =>
  byName({ name: "c", wasm, query: tags + QUERY, reserved: RESERVED, hooks: /^main$/, macros: MACROS, declares });
