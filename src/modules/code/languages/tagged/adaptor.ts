// Reads any language whose grammar comes with a tag query. The query says what is defined, and every other name is a use.
import { type Facts, Meaning, type SymbolType } from "../../facts.ts";
import { type Branch, Gatherer } from "../../gatherer.ts";
import { type Language, nameTag } from "../../link/entities.ts";
import { type Match, type Parsed, parserFor, type Syntax } from "../syntax.ts";
import type { Declaration } from "../symbol_table.ts";
import { type Rules, Walker, words } from "../walker.ts";

export interface Tagged {
  name: string;
  wasm: Uint8Array;
  /**
   * The grammar's own query, and patterns for what that leaves out. Those may also capture a `@local`, a `@base`, and
   * `@words`: text that holds names.
   */
  query: string;
  reserved: string;
  /** The functions that the language calls by itself. */
  hooks: RegExp;
  /** Names to hide from the parser. With a preprocessor, a syntax error says nothing about the file. */
  macros?: RegExp;
  /** What a name declares, where no query can tell. The kind is `local`, or as after `@definition.`. */
  declares?(name: Syntax): { kind: string; node: Syntax } | undefined;
}

const TYPES: Record<string, SymbolType> = {
  ...{ function: "function", method: "function", class: "class", interface: "interface", type: "type" },
  ...{ field: "variable", constant: "variable", mixin: "class" },
};
/** A member that is named with no receiver, as it can be in all these languages but C. */
const INHERITED = Meaning.namespace;
const NAMES = /(^|_)identifier$|^(name|constant)$/;
const WORD = /[\p{L}_][\p{L}\w]*[?!]?/gu;
const BRANCHES: Record<string, Branch> = Object.fromEntries(
  Object.entries({
    if: "if_statement if unless if_modifier unless_modifier",
    elseIf: "elsif else_if_clause",
    loop:
      "for_statement for_range_loop foreach_statement while_statement do_statement for while until while_modifier until_modifier",
    switch: "switch_statement switch_expression match_expression case case_match",
    case: "case_statement switch_section switch_expression_arm match_conditional_expression when in_clause",
    catch: "catch_clause rescue rescue_modifier",
    ternary: "conditional_expression conditional",
    logic: "&& || ?? and or",
  }).flatMap(([branch, types]) => words(types).map((type) => [type, branch as Branch])),
);

export async function byName(tagged: Tagged): Promise<Language> {
  const { name, wasm, query, reserved } = tagged;
  const parse = await parserFor(wasm, query);
  return {
    name,
    byName: true,
    reserved: new Set(words(reserved)),
    resolver: () => ({ locate: () => undefined }),
    read: (file, text) => new TagReader(tagged, file, text, parse).facts,
  };
}

interface Found {
  type: SymbolType;
  name: Syntax;
}

class TagReader {
  readonly facts: Facts;
  #walker: Walker;
  /** What each node defines. */
  #definitions = new Map<Syntax, Found[]>();
  /** The capture that marks a name or a text. */
  #marks = new Map<Syntax, string>();

  constructor(private tagged: Tagged, file: string, text: string, parse: (text: string) => Parsed) {
    const rules: Rules = {
      ...{ name: tagged.name, identifiers: [], access: () => undefined, bareType: (node) => node },
      ...{ branches: {}, scopes: [], visitors: {}, values: {}, types: {} },
    };
    const { root, matches, fault } = parse(
        tagged.macros ? text.replace(tagged.macros, (name) => " ".repeat(name.length)) : text,
      ),
      { out } = this.#walker = new Walker(rules, file, new Gatherer(text), parse);
    if (fault && !tagged.macros) out.syntaxError(fault.offset, fault.message);
    for (const match of matches) this.#note(match, root);
    this.#visit(root);
    for (const { 0: name, index } of tagged.macros ? text.matchAll(tagged.macros) : []) {
      out.facts.uses.push({
        names: [name],
        tokens: [out.token(index, name)],
        relationship: "references",
        meaning: Meaning.value,
      });
    }
    this.facts = out.facts;
  }

  #note(match: Match, root: Syntax): void {
    const at = (name: RegExp) => match.find((capture) => name.test(capture.name));
    const name = at(/^name$/), whole = at(/^definition\./), type = whole && TYPES[whole.name.split(".")[1]];
    if (!name) {
      const capture = at(/^(local|base|words)$/), node = capture && root.at(capture);
      return void (node && this.#marks.get(node) !== "defined" && this.#marks.set(node, capture.name));
    }
    const token = root.at(name);
    if (!type) return void (at(/^reference\.(call|send)$/) && this.#marks.getOrInsert(token, "call"));
    let node = token.parent!.type.endsWith("_specifier") ? token.parent! : root.at(whole, token);
    // A query takes `struct door` for a definition wherever it stands, and only its declarator for a function.
    if (node.type.endsWith("_specifier") && !node.field("body")) return;
    while (node.type.endsWith("_declarator") && node.parent) node = node.parent;
    if (this.#marks.get(token) === "defined") return;
    this.#marks.set(token, "defined");
    // The name is bare of a Ruby symbol's colon and a setter's sign.
    this.#definitions.getOrInsert(node, []).push({ type, name: token.pieces(WORD)[0] ?? token });
  }

  #visit = (node: Syntax): void => {
    let branch = node.children.length || node.role === "operator" ? BRANCHES[node.type] : undefined;
    if (branch === "if" && (node.role === "alternative" || node.parent!.type === "else_clause")) branch = "elseIf";
    if (branch) this.#walker.out.branch(branch, () => this.#enter(node));
    else this.#enter(node);
  };

  #enter(node: Syntax): void {
    const walker = this.#walker, mark = this.#marks.get(node), found = this.#definitions.get(node);
    if (found) return this.#declare(node, found);
    if (mark === "local") return walker.variable(node.text);
    if (mark === "words") return node.pieces(WORD).forEach((word) => this.#use(word));
    if (mark === "defined") return;
    if (node.children.length) node.children.forEach(this.#visit);
    else if (NAMES.test(node.type)) this.#name(node, mark);
  }

  #name(name: Syntax, mark?: string): void {
    const walker = this.#walker, { kind, node } = this.tagged.declares?.(name) ?? {};
    if (!node) return this.#use(name, mark);
    if (kind === "local" || (kind === "constant" && walker.inCode)) return walker.variable(name.text);
    walker.symbols.define(node, this.#describe(node, { type: TYPES[kind!], name }), walker.holders.at(-1));
  }

  #declare(node: Syntax, found: Found[]): void {
    const walker = this.#walker, holder = walker.holders.at(-1), walk = () => node.children.forEach(this.#visit);
    const { type, name } = found[0];
    // In a C++ function, `Door door(1);` looks like a prototype.
    if (walker.inCode && node.type === "declaration") {
      return found.forEach((one) => walker.variable(one.name.text)), walk();
    }
    // `typedef struct door {…} door` is one type.
    if (holder?.type === "type" && holder.name === name.text) return this.#use(name), walk();
    for (const other of type === "variable" ? found : found.slice(1)) {
      walker.symbols.define(
        node,
        this.#describe(node, other),
        node.type.endsWith("parameter") ? walker.holders.findLast(({ type }) => type !== "function") : holder,
      );
    }
    if (type === "variable") return walk();
    walker.declare(node, this.#describe(node, found[0]), (own) => {
      if (!own!.meaning) this.#use(name, "constructor");
      walk();
    });
  }

  #describe(node: Syntax, { type, name }: Found): Declaration {
    const walker = this.#walker, holder = walker.holders.at(-1), isType = type !== "function" && type !== "variable";
    const scope = type === "function" ? name.parent!.parent?.field("scope") : undefined;
    const receiver = scope && { names: [(scope.field("name") ?? scope).text] };
    const member = !isType && Boolean(receiver ?? (holder && (!walker.inCode || node.type.endsWith("parameter"))));
    const head = walker.out.text.slice(node.start, name.start).slice(-200);
    const isStatic = this.tagged.name === "c" && !member && /\bstatic\b/.test(head) && /\.c\w*$/.test(walker.file);
    // A constructor is found through its class.
    const isConstructor = type === "function" && name.text === (receiver?.names[0] ?? holder?.name);
    return {
      ...{ name, type, member, receiver, nested: true, tags: [nameTag(this.tagged.name, name.text)] },
      exported: !isStatic && !/\b(private|protected)\b/.test(head),
      pinned: (type === "function" && this.tagged.hooks.test(name.text)) || undefined,
      seenIn: isStatic ? walker.file : undefined,
      prototype: (type === "function" && /^(field_)?declaration$/.test(node.type)) || undefined,
      meaning: isConstructor
        ? 0
        : isType
        ? Meaning.type | Meaning.value
        : member
        ? Meaning.field | INHERITED
        : Meaning.value,
      body: node.field("body") ?? node.field("accessors") ?? node.field("value"),
      params: (node.field("parameters") ?? node.field("declarator")?.field("parameters"))?.parts,
    };
  }

  #use(name: Syntax, mark?: string): void {
    const walker = this.#walker, { out } = walker, { text } = name;
    const [, qualifier, joint] = /(\w*)(\.|::|->|\\)$/.exec(out.text.slice(Math.max(0, name.start - 60), name.start)) ??
      [];
    // A PHP variable is local, but for a class's `::$name`.
    if (name.parent!.type === "variable_name" && !out.text.startsWith("::$", name.start - 3)) return;
    if (!joint && name.type === "identifier" && walker.lookUp(text)) return;
    const holder = walker.holders.at(-1), after = out.text.slice(name.end, name.end + 60);
    const isCall = (mark === "call" && name.type !== "constant") ||
      (mark !== "constructor" && /^((<[\w\s,.:<>]*>)? ?\(|\.new\b)/.test(after));
    if (mark === "base" && holder) (holder.bases ??= []).push({ names: [text] });
    const isField = name.type === "field_identifier" || joint === "->";
    out.facts.uses.push({
      names: qualifier && joint !== "->" ? [qualifier, text] : [text],
      tokens: [out.token(name.start, text)],
      owner: out.owner?.key,
      relationship: mark === "base" ? "extends" : isCall ? "calls" : "references",
      meaning: isField
        ? Meaning.field
        : name.type === "type_identifier" || mark === "base"
        ? Meaning.type
        : Meaning.value | Meaning.type | (walker.file.endsWith(".c") ? 0 : INHERITED),
    });
  }
}
