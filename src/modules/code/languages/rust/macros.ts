// A macro's arguments are only tokens, so paths and calls are told by what stands between them.
import { type Clue, Meaning } from "../../facts.ts";
import { called, instance, member, part, through, UNKNOWN } from "../clues.ts";
import { commentAbove } from "../comments.ts";
import { exportedMacroTag, macroTag } from "./modules.ts";
import type { Syntax } from "../syntax.ts";
import { type Walker, words } from "../walker.ts";

export const NAMES = words("identifier type_identifier self super crate");

const FORMATS =
  /^(e?print(ln)?|write(ln)?|format(_args)?|panic|todo|unimplemented|unreachable|(debug_)?assert(_eq|_ne)?|trace|debug|info|warn|error|log|anyhow|bail|ensure)$/;
const TAKES_PLAIN_TEXT = /^(vec|concat|matches|stringify|dbg|env|include\w*|json|cfg)$/;

export function declareMacro(node: Syntax, walker: Walker): void {
  const name = node.field("name")!, walk = () => walker.visitExcept(node, "name");
  if (walker.inCode) return walker.variable(`${name.text}!`), walker.scoped(walk);
  const { start } = commentAbove(node, walker.out.lines);
  const exported = /^\s*#\[macro_export/m.test(walker.out.text.slice(start, node.start));
  const tags = [macroTag(name.text), ...exported ? [exportedMacroTag(name.text)] : []];
  walker.declare(node, { name, exported, tags, type: "function" }, walk);
}

/** A variable or a function of a macro's name does not hide it, so it is looked up with its `!`, unless imported. */
export function callMacro(name: Syntax, walker: Walker): void {
  const names = [`${name.text}!`], { bindings } = walker.out.facts.outline;
  if (walker.lookUp(names[0])) return;
  const local = walker.lookUp(name.text), imported = local?.path ?? bindings.find(([one]) => one === name.text)?.[1];
  const isImported = imported && imported.module === undefined && imported.names.length > 1;
  walker.referTo([name], "calls", isImported ? {} : { names }, { locals: Boolean(local?.path && isImported) });
}

/** Whether these tokens end up elsewhere: they define a macro, or go to one that is not known. */
function isMoved(node?: Syntax): boolean {
  const macro = node?.type === "macro_invocation" && node.field("macro")?.text;
  if (macro && !FORMATS.test(macro) && !TAKES_PLAIN_TEXT.test(macro)) return true;
  return node !== undefined && (node.type === "macro_definition" || isMoved(node.parent));
}

/** The text before a node's part of this index. */
function gapsOf(node: Syntax, parts: Syntax[], { out }: Walker): (index: number) => string {
  return (index) => out.text.slice(parts[index - 1]?.end ?? node.start, parts[index]?.start ?? node.end).trim();
}

/** The grammar takes some names for keywords or primitive types, and `$crate` for a variable. */
function tokensOf(node: Syntax): Syntax[] {
  const { children } = node,
    keywords = (index: number) =>
      node.pieces(/\b(default|union|gen)\b/g, children[index - 1]?.end, children[index]?.start);
  return [
    ...children.flatMap((part, index) => [
      ...keywords(index),
      ...part.type === "primitive_type" || (part.type === "metavariable" && part.text === "$crate")
        ? part.pieces(/\w+/g)
        : part.type.endsWith("comment")
        ? []
        : [part],
    ]),
    ...keywords(children.length),
  ];
}

/** `head` is what the tokens before its bracket stand for. */
export function tokenTree(node: Syntax, walker: Walker, head: Clue = UNKNOWN): void {
  const parts = tokensOf(node);
  const before = gapsOf(node, parts, walker), opener = node.parent!.children[node.index - 1];
  const lead = opener && walker.out.text.slice(opener.end, node.start + 1).replace(/\s/g, "");
  if (lead?.startsWith("!")) formatArguments(node, (opener.field("name") ?? opener).text, walker);
  const isStruct = lead === "{" && NAMES.includes(opener.type) && /^\p{Lu}(?!\P{Ll}+$)/u.test(opener.text);
  const struct = isStruct ? instance(head) : UNKNOWN;
  const open = isMoved(node);
  /** What the tokens so far give. */
  let value: Clue = UNKNOWN;
  for (let index = 0; index < parts.length; index++) {
    const gap = before(index), follows = /(?<!\.)\.$|::$/.test(gap);
    const holder: Clue = /^\.$/.test(gap) ? value : /^\?\s*\.$/.test(gap) ? through(value, "unwrap") : UNKNOWN;
    if (!NAMES.includes(parts[index].type)) {
      const { type, start } = parts[index], bracket = type === "token_tree" && !gap ? walker.out.text[start] : "";
      if (bracket) walker.scoped(() => tokenTree(parts[index], walker, value));
      else walker.visit(parts[index]);
      if (bracket) value = bracket === "(" ? called(value) : bracket === "[" ? through(value, "index") : UNKNOWN;
      else value = follows && type === "integer_literal" ? part(holder, Number(parts[index].text)) : UNKNOWN;
      continue;
    }
    const first = index, chain = [parts[index]];
    while (NAMES.includes(parts[index + 1]?.type) && /^(\.|::)$/.test(before(index + 1))) chain.push(parts[++index]);
    const after = before(index + 1), isAlone = chain.length === 1 && !follows;
    if (
      isAlone &&
      (/\b(let|let\s+mut|for)$/.test(gap) || (/(^|[(,])\s*(move\s*)?\|&?$/.test(gap) && /^[|,:]/.test(after))) &&
      /^\p{Ll}/u.test(chain[0].text)
    ) {
      walker.variable(chain[0].text);
    }
    // Only a variable is followed by a dot and starts in lower case, and a macro may have bound it in any way.
    if (!follows && before(first + 1) === "." && /^\p{Ll}/u.test(chain[0].text) && !walker.lookUp(chain[0].text)) {
      walker.variable(chain[0].text);
    }
    value = chain.slice(follows ? 0 : 1).reduce(
      (clue, { text }) => member(clue, text),
      follows ? holder : walker.clueOf(chain[0]),
    );
    const isKey = isStruct && isAlone && /[{,]$/.test(before(first)), isShort = isKey && /^[,}]/.test(after);
    if (isShort || (isKey && /^:(?!:)/.test(after))) {
      walker.referToKey(chain[0], struct, isShort ? { shorthand: "key" } : {});
    }
    if (/^(:(?!:)|=(?![=>]))/.test(after) && isAlone) continue;
    if (isAlone && after === "!") {
      callMacro(chain[0], walker);
      continue;
    }
    const isMember = /(?<!\.)\.$/.test(before(index));
    const calls = (parts[index + 1]?.text.startsWith("(") && /^!?$/.test(after)) ||
      (isMember && after.startsWith("::"));
    walker.referTo(chain, calls ? "calls" : "references", {
      // Without a call, `a.b` is a field.
      meaning: calls ? Meaning.value : isMember ? Meaning.field : Meaning.any,
      ...follows && { on: holder },
      ...open && { open },
      ...isShort && { shorthand: "value" },
    });
  }
}

/** The names in `"{name:width$}"`. In a macro that is not known to format its text, they are guesses. */
function formatArguments(node: Syntax, macro: string, walker: Walker): void {
  if (TAKES_PLAIN_TEXT.test(macro)) return;
  const { parts } = node, before = gapsOf(node, parts, walker);
  let skipped = /assert_(eq|ne)$/.test(macro) ? 2 : 0;
  const format = parts.find(({ type }, index) => {
    if (before(index).includes(",")) skipped--;
    return skipped <= 0 && type.endsWith("string_literal") && /[([{,;]$/.test(before(index));
  });
  if (!format) return;
  const named = parts.filter((_, index) => /^=(?!=)/.test(before(index + 1))).map(({ text }) => text);
  const escape = format.type === "string_literal" ? /\\u\{\w*\}|\\.|\{\{|\{[^{}]*\}/gs : /\{\{|\{[^{}]*\}/g;
  for (const hole of format.pieces(escape).filter(({ text }) => text.startsWith("{"))) {
    for (const name of hole.pieces(/(?<=^\{)[\p{L}_][\p{L}\w]*|[\p{L}_][\p{L}\w]*(?=\$)/gu)) {
      if (named.includes(name.text)) continue;
      walker.referTo([name], "references", { guessed: !FORMATS.test(macro) || undefined });
    }
  }
}

/** Attributes name code after `=`, as in `#[arg(default_value_t = LIMIT)]` and `#[serde(default = "zero")]`. */
export function attribute(node: Syntax, walker: Walker): void {
  const list = node.parts[0]?.field("arguments");
  if (!list) return;
  const { parts } = list, before = gapsOf(list, parts, walker);
  for (const [index, part] of parts.entries()) {
    if (!before(index).endsWith("=")) continue;
    // The grammar takes `default` for a keyword, which is no part.
    const key = before(index).slice(0, -1).trim() || parts[index - 1]?.text;
    if (NAMES.includes(part.type)) {
      const end = parts.findIndex((_, at) => at >= index && before(at + 1) !== "::");
      walker.referTo(parts.slice(index, end + 1), "references");
    } else if (node.parts[0].text.startsWith("serde") && /(default|with|_if)$/.test(key)) {
      walker.referTo(part.pieces(/\w+/g), "references");
    }
  }
}
