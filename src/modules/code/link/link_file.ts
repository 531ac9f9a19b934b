import { posix } from "node:path";
import { effectOf } from "../effects.ts";
import {
  type Facts,
  type Import,
  Meaning,
  type Mention,
  type Relationship,
  symbolId,
  type Token,
  type Use,
} from "../facts.ts";
import { type Entity, idOf, isOutside, isSymbol, type SymbolEntity } from "./entities.ts";
import { namesakes } from "./namesakes.ts";
import { isComponent } from "../languages/components/script.ts";
import { guess } from "./guesses.ts";
import { LEAD, type Linker } from "./linker.ts";
import { overridden, ownersOf } from "./overrides.ts";
import { definitionsOf, isDeclarationFile, likelyDefinitionsOf } from "./typings.ts";
import { Values } from "./values.ts";

export type Edge = [from: string, relationship: string, to: string, guessed?: boolean];

export interface Links {
  /** By the name of the symbol that they refer to. */
  mentions: Map<string, Mention[]>;
  edges: Edge[];
  /** Names that the type checker must resolve. */
  members: Set<string>;
  /** The files that it imports. */
  imports: Set<string>;
  /** Files whose exports it passes around as one object, after which only the type checker can follow them. */
  exposes: Set<string>;
  needs: Set<string>;
}

const LEADING = { relationship: "references", meaning: LEAD, arity: undefined, shorthand: undefined } as const;

const passesOn = (relationship: Relationship) => relationship === "imports" || relationship === "exports";

/** Resolves everything in one file that needs no types. */
export function linkFile(file: string, facts: Facts, linker: Linker): Links {
  return new FileLinker(file, facts, linker).links;
}

class FileLinker {
  readonly links: Links;

  constructor(private file: string, facts: Facts, private linker: Linker) {
    const needs = linker.project.needs = new Set<string>();
    const members = new Set(facts.members);
    this.links = { mentions: new Map(), edges: [], members, imports: new Set(), exposes: new Set(), needs };
    for (const [owner, effect] of facts.effects) this.#edge(owner, "has_effect", `effect:${effect}`);
    for (const one of facts.imports) this.#import(one);
    for (const token of facts.doubts ?? []) {
      this.#mention(token[2], { token, relationship: "references", targets: [], open: true });
    }
    const values = new Values(linker, file, facts.clues);
    for (const use of facts.uses) {
      if (linker.language.checked) this.#use(use);
      else if (!linker.language.byName) this.#follow(use, values);
      else for (const mention of namesakes(file, use, linker)) this.#mention(mention.token[2], mention);
    }
    linker.project.outline(file).definitions.forEach((definition, index) => {
      const symbol: SymbolEntity = { kind: "symbol", file, definition }, { metadata, tokens } = facts.sites[index];
      this.#edge(undefined, "defines", idOf(symbol));
      if (metadata.exported && !definition.parent && !definition.member) this.#edge(undefined, "exports", idOf(symbol));
      if (definition.member || linker.language.byName) this.#member(symbol, tokens[0]);
      if (isDeclarationFile(file)) this.#declaration(symbol, tokens[0]);
    });
  }

  #edge(owner: string | undefined, relationship: string, to: string): void {
    this.links.edges.push([symbolId(this.file, owner), relationship, to]);
  }

  #mention(name: string, mention: Mention): void {
    this.links.mentions.getOrInsert(name, []).push(mention);
  }

  #member(method: SymbolEntity, token: Token): void {
    const { type, member } = method.definition,
      owners = member && type === "function" ? ownersOf(method, this.linker) : [];
    for (const owner of owners) this.links.edges.push([idOf(owner), "has_method", idOf(method)]);
    const { checked, byName } = this.linker.language;
    if (checked || !(byName || method.definition.meaning & Meaning.value)) return;
    const { key, name, assigned } = method.definition, { bases, guessed } = overridden(method, this.linker);
    if (!bases.length) return;
    const targets = bases.map(idOf), relationship = assigned ? "references" : "overrides";
    this.#mention(name, { token, owner: key, relationship, targets, guessed, declares: idOf(method) });
  }

  #declaration(symbol: SymbolEntity, token: Token): void {
    const defined = definitionsOf(symbol, this.linker), { key: owner, name } = symbol.definition;
    if (!defined.length) {
      const targets = likelyDefinitionsOf(symbol, this.linker).map(idOf), declares = idOf(symbol);
      if (targets.length) {
        this.#mention(name, { token, owner, relationship: "overrides", targets, declares, guessed: true });
      }
      return;
    }
    const targets = [...new Set(defined.map(idOf))];
    // A default export may have another name on each side.
    for (const under of new Set([name, ...defined.map(({ definition }) => definition.name)])) {
      this.#mention(under, { token, owner, relationship: "overrides", targets, declares: idOf(symbol) });
    }
  }

  #import(path: Import): void {
    const { linker, file } = this;
    const start = path.module === undefined ? [] : linker.locate(path.module, file);
    const steps = [...start, ...linker.trail(file, path).flat()];
    const module = steps.findLast((entity) => entity.kind === "module");
    const relationship = path.dynamic ? "dynamic_imports" : "imports";
    if (module) {
      if (module.file === file) return;
      this.links.imports.add(module.file);
      this.#edge(undefined, relationship, module.file);
      for (const { types, code } of linker.typings(module.file)) {
        if (types === module.file && code !== file && !isDeclarationFile(file)) {
          this.#edge(undefined, relationship, code);
        }
      }
      if (path.dynamic) this.#expose(module);
    } else if (steps[0]?.kind === "external") {
      this.#edge(undefined, relationship, `package:${packageOf(steps[0].name, linker)}`);
    } else if (linker.language.importsPackages && !steps.some(isSymbol) && path.names.length) {
      this.#edge(undefined, relationship, `package:${path.names.filter((name) => /^\p{Ll}/u.test(name)).join(".")}`);
    }
  }

  /** A use in a language whose members are left to the type checker. */
  #use(use: Use): void {
    const { linker, file } = this, { names, tokens, relationship } = use;
    const trail = linker.trail(file, use);
    const last = trail.at(-1) ?? (use.module === undefined ? [] : linker.locate(use.module, file));
    const complete = trail.length === names.length, hidden = names.length - tokens.length;

    for (let index = Math.max(hidden, 0); index < trail.length; index++) {
      this.#found(use, tokens[index - hidden], trail[index].filter(isSymbol), index === names.length - 1);
    }
    // `const run = require("./run")` has a token, and no name to follow.
    if (hidden < 0) {
      const whole = linker.locate(use.module!, file).flatMap((module) => linker.whole(module));
      this.#found(use, tokens[0], whole.filter(isSymbol), !names.length);
    }
    this.#effect(use, last);
    if (tokens.length && names.length && this.#mayBeOwn(use, trail[0]?.[0])) {
      const name = names[0] === "default" ? tokens[0][2] : names[0];
      this.#mention(name, { token: tokens[0], owner: use.owner, relationship, targets: [], open: true });
    }
    if (!complete || !passesOn(relationship)) last.forEach((entity) => this.#expose(entity));
    // A package's own types may lead back to the project's, as in `box.value.open()`.
    const settled = last.some(isOutside) ? Math.max(hidden, 0) + 1 : trail.length;
    for (const name of names.slice(Math.max(settled, hidden))) this.links.members.add(name);
  }

  /** Whether a name that leads to none of the project's symbols may still mean one. */
  #mayBeOwn({ module }: Use, first?: Entity): boolean {
    // A framework may import a name for a component, or look it up among the component's own members.
    if (module === undefined) return isComponent(this.file) && first?.kind === "external";
    const [source] = this.linker.locate(module, this.file);
    return source ? source.kind === "external" && Boolean(source.undeclared) : !module.startsWith(".");
  }

  /** A use in any other language. */
  #follow(use: Use, values: Values): void {
    const steps = values.steps(use), hidden = use.names.length - use.tokens.length;
    if (use.open && use.on === undefined && !hidden && steps[0].found.every(isOutside)) {
      const { tokens: [token], owner, relationship } = use, leads = steps.length > 1 || undefined;
      this.#mention(token[2], { token, owner, relationship, targets: [], open: true, leads });
    }
    for (let index = Math.max(hidden, 0); index < steps.length; index++) {
      const step = steps[index], token = use.tokens[index - hidden], isLast = index === steps.length - 1;
      const doubtful = step.missed.length && !passesOn(use.relationship) &&
        guess(this.file, isLast ? use : { ...use, ...LEADING }, token, step, this.linker);
      // Under one `cfg` a Rust path leads to the project, and under another to a library.
      const guessed = this.linker.language.extendsLibraries && use.on === undefined && step.found.some(isOutside);
      if (doubtful) this.#mention(token[2], doubtful);
      else this.#found(guessed ? { ...use, guessed } : use, token, step.found.filter(isSymbol), isLast, step.ambiguous);
    }
    if (use.on === undefined && !passesOn(use.relationship)) this.#importByUse(steps.flatMap(({ found }) => found));
    this.#effect(use, steps.at(-1)?.found ?? []);
  }

  #effect({ relationship, owner }: Use, last: Entity[]): void {
    const name = last.find(isOutside)?.name;
    if (name === undefined || passesOn(relationship)) return;
    if (relationship !== "calls" && !/\.env|Std|cookie|Storage|document/.test(name)) return;
    const effect = effectOf(this.linker.language.name, name);
    if (effect) this.#edge(owner, "has_effect", `effect:${effect}`);
  }

  /** `ambiguous` says that only the arguments' types could tell the symbols apart. */
  #found(use: Use, token: Token, found: SymbolEntity[], isLast: boolean, ambiguous = false): void {
    if (!found.length) return;
    const fitting = found.filter(({ definition: { arity } }) => !isLast || (arity ?? use.arity) === use.arity);
    const symbols = fitting.length ? fitting : found, [{ definition }] = symbols;
    const relationship = use.indexed && definition.type === "function" ? "calls" : use.relationship;
    this.#mention(definition.name, {
      token,
      owner: use.owner,
      relationship: isLast || relationship === "imports" ? relationship : "references",
      targets: symbols.map(idOf),
      guessed: use.guessed || (ambiguous && symbols.length > 1) || undefined,
      shorthand: use.shorthand,
    });
  }

  /** A path through a package or a module leans on a file that no import statement names. */
  #importByUse(steps: Entity[]): void {
    const { importsPackages } = this.linker.language, folder = posix.dirname(this.file);
    const used = importsPackages ? steps.find(isSymbol) : steps.findLast((entity) => entity.kind === "module");
    if (!used || used.file === this.file || (importsPackages && posix.dirname(used.file) === folder)) return;
    this.#edge(undefined, "imports", used.file);
  }

  #expose(entity: Entity): void {
    if (entity.kind !== "module" || this.links.exposes.has(entity.file)) return;
    this.links.exposes.add(entity.file);
    const { bindings, stars } = this.linker.project.outline(entity.file);
    for (const { module } of [...stars, ...bindings.map(([, path]) => path)]) {
      if (module !== undefined) this.linker.locate(module, entity.file).forEach((inner) => this.#expose(inner));
    }
  }
}

function packageOf(specifier: string, { language }: Linker): string {
  if (language.name === "python") return specifier.split(".")[0];
  return language.checked ? /^(\w+:)?(@[^/]+\/)?[^/@]+/.exec(specifier)?.[0] ?? specifier : specifier;
}
