import { posix } from "node:path";
import { type Definition, Meaning, type Path } from "../facts.ts";
import {
  embedTag,
  type Entity,
  isOutside,
  isSymbol,
  type Language,
  receiverTag,
  type Resolver,
  type SymbolEntity,
  type Typing,
} from "./entities.ts";
import { starIndex, WHOLE } from "./stars.ts";
import type { Tracker } from "./tracker.ts";

/** What a name before a dot may be, where a method can share a field's name. */
export const LEAD = Meaning.any & ~Meaning.value;

export interface Lookup extends Path {
  /** The key of the symbol that the names are written in. */
  owner?: string;
  meaning?: number;
}

/** Follows names through one language's imports, exports, namespaces and supertypes. */
export class Linker {
  /** The lookups under way, since re-exports and supertypes may form a circle. */
  #open = new Set<string>();

  constructor(readonly language: Language, private resolver: Resolver, readonly project: Tracker) {}

  locate(specifier: string, file: string): Entity[] {
    const from = this.language.checked ? posix.dirname(file) : file;
    return this.project.remember(`${this.language.name}\0${from}\0${specifier}`, () => {
      const found = this.resolver.locate(specifier, file, this.project);
      return found ? [found] : [];
    });
  }

  typings(file: string): Typing[] {
    return this.project.remember(`typings\0${file}`, () => this.resolver.typings?.(file, this.project) ?? []);
  }

  /** What each name of a path leads to. The trail ends early where a name is not found. */
  trail(file: string, { module, parent, names, owner, meaning = Meaning.any }: Lookup): Entity[][] {
    const trail: Entity[][] = [];
    let current = module === undefined ? undefined : this.locate(module, file);
    for (const [index, name] of names.entries()) {
      const wanted = index === names.length - 1 ? meaning : this.#leadMeaning(meaning);
      current = current
        ? current.flatMap((holder) => this.member(holder, name, wanted))
        : parent !== undefined
        ? this.#own(file, parent, name, wanted)
        : this.#inScope(file, owner, name, wanted);
      if (!current.length) break;
      trail.push(current);
    }
    return trail;
  }

  resolve(file: string, path: Lookup): Entity[] {
    if (!path.names.length) return this.locate(path.module!, file);
    return this.trail(file, path)[path.names.length - 1] ?? [];
  }

  member(holder: Entity, name: string, meaning: number = Meaning.any): Entity[] {
    if (holder.kind === "external") return [{ kind: "external", name: `${holder.name}.${name}` }];
    if (holder.kind === "package") return this.resolver.inside?.(holder, name, this.project) ?? [];
    const key = `${holder.file}\0${isSymbol(holder) ? holder.definition.key : ""}\0${name}\0${meaning}`;
    if (this.#open.has(key)) return [];
    const find = () => {
      this.#open.add(key);
      const found = isSymbol(holder) ? this.#inSymbol(holder, name, meaning) : this.#inModule(holder, name, meaning);
      this.#open.delete(key);
      return found;
    };
    // Inside a circle an answer is partial, so only the outermost one is kept.
    return this.#open.size ? find() : this.project.remember(key, find);
  }

  /** The value that a module is as a whole, if it is one. */
  whole(entity: Entity): Entity[] {
    if (entity.kind !== "module" || !this.project.contents(entity.file).bindings.has(WHOLE)) return [];
    return this.member(entity, WHOLE);
  }

  /** The symbols that a definition's receiver or supertypes name. */
  related({ file, definition }: SymbolEntity, paths: (Path | undefined)[] = []): SymbolEntity[] {
    const from = { owner: definition.parent, meaning: Meaning.type };
    return paths.flatMap((path) => path ? this.resolve(file, { ...path, ...from }) : []).filter(isSymbol);
  }

  /** A type's direct supertypes. In Rust those are its traits, which any file may implement for it. */
  basesOf(type: SymbolEntity): SymbolEntity[] {
    const implementations = this.language.extendsLibraries ? this.#apart(type, "impl") : [];
    return [type, ...implementations].flatMap((one) => this.related(one, one.definition.bases));
  }

  /** The type behind a Go struct's embedded field, which has that type's name. */
  embedded(holder: SymbolEntity, name: string): SymbolEntity[] {
    const { tags, bases } = holder.definition;
    return tags?.includes(embedTag(name))
      ? this.related(holder, bases!.filter(({ names }) => names.at(-1) === name))
      : [];
  }

  #leadMeaning(last: number): number {
    if (!this.language.checked) return LEAD;
    return last === Meaning.type ? Meaning.namespace : last;
  }

  #own(file: string, parent: string | undefined, name: string, meaning: number): SymbolEntity[] {
    return this.project.contents(file).children(parent, name).filter((definition) => definition.meaning & meaning)
      .map((definition) => ({ kind: "symbol", file, definition }));
  }

  #inScope(file: string, owner: string | undefined, name: string, meaning: number): Entity[] {
    const { byKey } = this.project.contents(file);
    for (let definition = byKey.get(owner!); definition; definition = byKey.get(definition.parent!)) {
      const found = definition.encloses ? this.member({ kind: "symbol", file, definition }, name, meaning) : [];
      if (found.length) return found;
      const starred = definition.stars && this.#starred(file, name, meaning, definition);
      if (starred?.length) return starred;
    }
    let found: Entity[] = this.#own(file, undefined, name, meaning);
    if (!found.length && !this.language.checked) found = this.#bound(file, name, meaning);
    if (!found.length) found = this.resolver.around?.(file, name, this.project) ?? [];
    if (!found.length && !this.language.checked) found = this.#starred(file, name, meaning);
    if (!found.length) {
      found = this.resolver.root?.(file, this.project).flatMap((root) => this.member(root, name, meaning)) ?? [];
    }
    return found.length ? found : [this.resolver.unknown?.(name) ?? { kind: "external", name }];
  }

  #inModule(module: Entity & { kind: "module" }, name: string, meaning: number): Entity[] {
    const { file } = module;
    let found: Entity[] = this.language.checked ? [] : this.#own(file, undefined, name, meaning);
    if (!found.length) found = this.#bound(file, name, meaning);
    if (!found.length && name === "default" && this.language.checked) return this.#defaultOf(module);
    if (!found.length) found = this.#starred(file, name, meaning);
    if (!found.length) found = this.whole(module).flatMap((value) => this.member(value, name, meaning));
    return found.length ? found : this.resolver.inside?.(module, name, this.project) ?? [];
  }

  /** Importing the default of a CommonJS module gives all that it exports. */
  #defaultOf(module: Entity): Entity[] {
    const whole = this.whole(module);
    return whole.length ? whole : [module];
  }

  #bound(file: string, name: string, meaning: number, owner?: string): Entity[] {
    // One binding may lead through another of its name, as in Rust's `mod empty; pub use empty::empty`.
    return this.project.contents(file).bindings.get(name)?.flatMap(([, path], index) => {
      const key = `${file}\0${name}\0#${this.language.extendsLibraries ? index : ""}`;
      if (this.#open.has(key)) return [];
      this.#open.add(key);
      const found = this.resolve(file, { ...path, meaning, owner });
      this.#open.delete(key);
      return found;
    }) ?? [];
  }

  /** A star from outside the project might offer any name, so it is taken to offer none. */
  #starred(file: string, name: string, meaning: number, within?: Definition): Entity[] {
    const key = `${file}\0*${within?.key}\0${name}`;
    if (this.#open.has(key)) return [];
    this.#open.add(key);
    const found: Entity[] = [];
    for (const star of within?.stars ?? this.#starsFor(file, name)) {
      if (star.module === undefined && star.names[0] === name) continue;
      const holders = this.resolve(file, { ...star, owner: within?.parent });
      found.push(...holders.flatMap((holder) => this.member(holder, name, meaning)).filter((one) => !isOutside(one)));
      // In Rust two stars offer one name only under different `cfg`s, so either may be meant.
      if (found.length && !this.language.extendsLibraries) break;
    }
    this.#open.delete(key);
    return found;
  }

  #starsFor(file: string, name: string): Path[] {
    const { stars } = this.project.outline(file);
    // In other languages a module also offers names that its outline does not list.
    if (stars.length < 2 || !this.language.checked) return stars;
    return this.project.shared(`stars of ${file}`, () => starIndex(file, this.project, this.locate.bind(this)))(name);
  }

  #inSymbol(holder: SymbolEntity, name: string, meaning: number): Entity[] {
    const { file, definition } = holder;
    if (this.language.checked) return this.#inNamespace(file, definition, name, meaning);
    const own = this.#own(file, definition.key, name, meaning);
    const apart = this.#apart(holder, name).filter((method) => method.definition.meaning & meaning);
    // In Rust a type's own method hides those of its traits.
    const inherent = [...own, ...apart.filter((method) => !method.definition.bases)];
    if (inherent.length + apart.length) return inherent.length ? inherent : apart;
    const offered = definition.encloses
      ? this.#bound(file, `${definition.key}.${name}`, meaning, definition.key)
      : this.embedded(holder, name);
    if (offered.length) return offered;
    for (const base of definition.type === "function" ? [] : this.basesOf(holder)) {
      const found = this.member(base, name, meaning);
      if (found.length) return found;
    }
    return this.resolver.inside?.(holder, name, this.project) ?? [];
  }

  #apart(type: SymbolEntity, name: string): SymbolEntity[] {
    // Only Go and Rust declare methods apart from their type.
    if (!this.language.structural && !this.language.extendsLibraries) return [];
    return this.project.tagged(receiverTag(this.language.name, type.definition.name, name)).filter((method) =>
      this.related(method, [method.definition.receiver]).some(({ definition }) => definition === type.definition)
    );
  }

  #inNamespace(file: string, { key }: Definition, name: string, meaning: number): Entity[] {
    return this.#own(file, key, name, meaning).filter(({ definition }) => !definition.member);
  }
}
