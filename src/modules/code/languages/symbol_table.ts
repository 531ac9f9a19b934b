import { type Definition, Meaning, type Site } from "../facts.ts";
import { type Gatherer, keyMaker, oneLine } from "../gatherer.ts";
import { memberTag, receiverTag } from "../link/entities.ts";
import { commentAbove } from "./comments.ts";
import type { Syntax } from "./syntax.ts";

export interface Declaration extends Partial<Omit<Definition, "key" | "name" | "type">> {
  name: Syntax;
  type: Definition["type"];
  exported: boolean;
  /** It is a symbol even inside a function. */
  nested?: boolean;
  /** Its comment, where that is not the one above it. */
  description?: string;
  /** Where its signature ends, if not at its own body. */
  body?: Syntax;
  params?: Syntax[];
  returnType?: Syntax;
  async?: boolean;
}

/** Turns one file's declarations into symbols. */
export class SymbolTable {
  #children = new Map<string, Definition>();
  #keyFor = keyMaker();

  constructor(private language: string, private out: Gatherer) {}

  /** The first symbol of this name so far, in a symbol or at the top of the file. */
  child(parent: Definition | undefined, name: string): Definition | undefined {
    return this.#children.get(`${parent?.key} ${name}`);
  }

  /** Makes a symbol whose text stays its holder's. */
  define(node: Syntax, declaration: Declaration, holder: Definition | undefined): [Definition, Site] {
    const { name, exported, description, body, params, returnType, async, nested: _, ...traits } = declaration;
    const parent = holder?.key, owner = traits.receiver?.names.at(-1), { text } = name, { language } = this;
    const key = this.#keyFor([parent?.replace(/#\d+$/, ""), owner, text].filter(Boolean).join("."));
    const tags = [...traits.tags ?? []];
    if (traits.member) tags.push(memberTag(language, text));
    if (owner) tags.push(receiverTag(language, owner, text));
    const meaning = traits.type === "function" ? Meaning.value : Meaning.any;
    const local = holder?.type === "function" || undefined;
    const definition = { key, name: text, parent, meaning, local, ...traits, tags };
    const above = commentAbove(node, this.out.lines),
      outer = node.parent?.type === "decorated_definition" ? node.parent : node;
    const site = this.out.define(definition, {
      name: this.out.token(name.start, text),
      start: node.start,
      end: node.end,
      bodyStart: (body ?? node.field("body"))?.start,
      comment: { start: Math.min(above.start, outer.start), text: description ?? above.text },
      exported: exported && !local && !holder?.local,
      params: params?.map(({ text }) => oneLine(text, 100)),
      returnType: returnType && oneLine(returnType.text, 200),
      async,
    });
    if (!owner) this.#children.getOrInsert(`${parent} ${text}`, definition);
    return [definition, site];
  }
}
