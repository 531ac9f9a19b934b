import { posix } from "node:path";
import { effectOf } from "../effects.ts";
import { type Facts, type Import, Meaning, type Mention, type Path, symbolId, type Token, type Use } from "../facts.ts";
import { type Entity, idOf, isSymbol, type SymbolEntity } from "./entities.ts";
import { guesses } from "./guesses.ts";
import type { Linker } from "./linker.ts";
import { overridden, ownersOf } from "./overrides.ts";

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
    for (const use of facts.uses) use.inside ? this.#useInside(use, use.inside) : this.#use(use);
    linker.project.outline(file).definitions.forEach((definition, index) => {
      const symbol: SymbolEntity = { kind: "symbol", file, definition }, { metadata, tokens } = facts.sites[index];
      this.#edge(undefined, "defines", idOf(symbol));
      if (metadata.exported && !definition.parent && !definition.member) this.#edge(undefined, "exports", idOf(symbol));
      if (definition.member) this.#member(symbol, tokens[0]);
    });
  }

  #edge(owner: string | undefined, relationship: string, to: string): void {
    this.links.edges.push([symbolId(this.file, owner), relationship, to]);
  }

  #mention(name: string, mention: Mention): void {
    this.links.mentions.getOrInsert(name, []).push(mention);
  }

  #member(method: SymbolEntity, token: Token): void {
    const owners = method.definition.type === "function" ? ownersOf(method, this.linker) : [];
    for (const owner of owners) this.links.edges.push([idOf(owner), "has_method", idOf(method)]);
    if (this.linker.language.checked || !(method.definition.meaning & Meaning.value)) return;
    const { key, name } = method.definition, { bases, guessed } = overridden(method, this.linker);
    if (!bases.length) return;
    const targets = bases.map(idOf);
    this.#mention(name, { token, owner: key, relationship: "overrides", targets, guessed, declares: idOf(method) });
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
      if (path.dynamic) this.#expose(module);
    } else if (steps[0]?.kind === "external") {
      this.#edge(undefined, relationship, `package:${packageOf(steps[0].name, linker)}`);
    } else if (linker.language.importsPackages && !steps.some(isSymbol) && path.names.length) {
      this.#edge(undefined, relationship, `package:${path.names.filter((name) => /^\p{Ll}/u.test(name)).join(".")}`);
    }
  }

  #useInside(use: Use, inside: Path): void {
    const { linker } = this, { names, owner, meaning } = use, isKey = meaning === Meaning.field;
    const type = linker.resolve(this.file, { ...inside, owner, meaning: Meaning.type }).find(isSymbol);
    // A Python class with a constructor of its own names its keywords there.
    const isMember = type && !(isKey && linker.member(type, "__init__").length) &&
      linker.member(type, names[0], names.length > 1 ? Meaning.any : meaning).length;
    if (isMember) this.#use({ ...use, ...inside, names: [...inside.names, ...names], receiver: "declared" });
    // The keys of a Go map or array are values, whatever the type is called.
    else if (!isKey || type?.definition.type === "type") this.#use(use);
  }

  #use(use: Use): void {
    const { linker, file } = this, { names, tokens, relationship, owner } = use;
    const trail = use.receiver === "unknown" ? [] : linker.trail(file, use);
    const last = trail.at(-1) ?? (use.module === undefined ? [] : linker.locate(use.module, file));
    const complete = trail.length === names.length, hidden = names.length - tokens.length;
    const passesOn = relationship === "imports" || relationship === "exports";

    for (let index = Math.max(hidden, 0); index < trail.length; index++) {
      this.#found(use, tokens[index - hidden], trail[index].filter(isSymbol), index === names.length - 1);
    }
    // `const run = require("./run")` has a token, and no name to follow.
    if (hidden < 0) {
      const whole = linker.locate(use.module!, file).flatMap((module) => linker.whole(module));
      this.#found(use, tokens[0], whole.filter(isSymbol), !names.length);
    }
    if (!linker.language.checked && !use.receiver && !passesOn) this.#importByUse(trail.flat());

    const outside = last.find((entity) => entity.kind === "external" || entity.kind === "package");
    if (outside && !passesOn && (relationship === "calls" || /\.env|Std|cookie|Storage|document/.test(outside.name))) {
      const effect = effectOf(linker.language.name, outside.name);
      if (effect) this.#edge(owner, "has_effect", `effect:${effect}`);
    }
    if (linker.language.checked) {
      if (!complete || !passesOn) last.forEach((entity) => this.#expose(entity));
      // A package's own types may lead back to the project's, as in `box.value.open()`.
      const settled = outside ? Math.max(hidden, 0) + 1 : trail.length;
      for (const name of names.slice(Math.max(settled, hidden))) this.links.members.add(name);
    } else if (!passesOn) {
      for (const guess of guesses(file, use, trail, linker)) this.#mention(guess.token[2], guess);
    }
  }

  #found(use: Use, token: Token, found: SymbolEntity[], isLast: boolean): void {
    if (!found.length) return;
    const fitting = found.filter(({ definition: { arity } }) => !isLast || (arity ?? use.arity) === use.arity);
    const symbols = fitting.length ? fitting : found;
    const [{ file, definition }] = symbols, { language } = this.linker;
    // In Python a name that is defined twice in one place, as a property with a setter is, is still one thing.
    const isOne = symbols.every((other) => other === symbols[0] || (language.name === "python" && other.file === file));
    const relationship = use.indexed && definition.type === "function" ? "calls" : use.relationship;
    this.#mention(definition.name, {
      token,
      owner: use.owner,
      relationship: isLast || relationship === "imports" ? relationship : "references",
      targets: symbols.map(idOf),
      guessed: use.guessed || (!language.checked && !isOne) || undefined,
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
