// Works out types from clues, in the languages that have no type checker here. Nothing in it is one language's own.
import { type Clue, Meaning, type Use } from "../facts.ts";
import { type Entity, isOutside, isSymbol, type Library, type SymbolEntity } from "./entities.ts";
import { builtin, distinct, madeBy, memberOf, partOf, substituted, UNKNOWN, type Value } from "./library.ts";
import { LEAD, type Linker } from "./linker.ts";
import { extensions, overridden } from "./overrides.ts";

/** What one name of `a.b.c` leads to. */
export interface Step {
  found: Entity[];
  values: Value[];
  /** The holders in which the project declares no such member. */
  missed: Value[];
  /** One holder has several members of the name. */
  ambiguous?: boolean;
}

/** How many definitions in a row are asked what they hold. A bound, unlike a check for circles, gives one answer in any order. */
const MAX_DEPTH = 6;

const CONSTANT = Meaning.field | Meaning.namespace;

/** The values in one file. */
export class Values {
  #library: Library;
  #found = new Map<string, Entity[]>();
  #known = new Map<string, Value[]>();

  constructor(private linker: Linker, private file: string, private clues: Clue[] = [], private depth = 0) {
    this.#library = linker.language.library!;
  }

  /** A step for each of a use's names. */
  steps(use: Use): Step[] {
    const { names, module, parent, on, inside } = use, owner = this.#scopeOf(use.owner), steps: Step[] = [];
    let holders = on !== undefined
      ? this.#of(on, owner)
      : module !== undefined
      ? this.#named(this.linker.locate(module, this.file))
      : undefined;
    for (const [index, name] of names.entries()) {
      const meaning = index === names.length - 1 ? use.meaning : LEAD;
      let step = holders ? this.#step(holders, name, meaning) : undefined;
      if (!step && inside !== undefined) step = this.#inside(this.#of(inside, owner), name, meaning);
      if (!step) {
        const wanted = anyIfKey(use, meaning);
        let found = this.#found.getOrInsertComputed(
          `${name} ${wanted} ${parent} ${owner}`,
          () => this.linker.resolve(this.file, { names: [name], parent, owner, meaning: wanted }),
        );
        // A Java `case` takes an enum's constant from its subject, and not from the scope. An unknown one may be any enum.
        const isCase = inside !== undefined && meaning === CONSTANT;
        if (isCase && this.#named(found).some(({ entity }) => entity && isSymbol(entity))) found = [];
        const missed = isCase && !found.some(isSymbol) ? this.#of(inside, owner) : [];
        step = { found, missed, values: index < names.length - 1 ? this.#named(found) : [], ambiguous: differ(found) };
      }
      steps.push(step);
      holders = step.values;
    }
    return steps;
  }

  /** The nearest symbol that adds names to the scope. Everywhere inside it, a clue means the same. */
  #scopeOf(owner: string | undefined): string | undefined {
    const { byKey } = this.linker.project.contents(this.file);
    let scope = byKey.get(owner!);
    while (scope && !scope.encloses && !scope.stars) scope = byKey.get(scope.parent!);
    return scope?.key;
  }

  /** Gives nothing where the name is to be looked up in the scope instead. */
  #inside(holders: Value[], name: string, meaning: number): Step | undefined {
    const step = this.#step(holders, name, meaning), fields = step.found.filter(isSymbol);
    if (meaning !== Meaning.field) return fields.length ? step : undefined;
    // The keys of a Go map or array are values.
    if (step.missed.some(({ entity }) => isOutside(entity) && entity.name === "map")) return;
    // A Python class with a constructor of its own names its keywords there.
    const hasConstructor = fields.length && this.#step(holders, "__init__", Meaning.value).found.some(isSymbol);
    return {
      ...step,
      missed: [],
      found: hasConstructor ? [] : fields.filter(({ definition }) => !definition.assigned),
    };
  }

  #of(clue: Clue, owner: string | undefined, meaning: number = LEAD): Value[] {
    if (typeof clue === "number") {
      return this.#known.getOrInsertComputed(
        `${clue} ${meaning} ${owner}`,
        () => this.#of(this.clues[clue], owner, meaning),
      );
    }
    const of = (inner: Clue, wanted?: number) => this.#of(inner, owner, wanted);
    const each = (inner: Clue, wanted: number, next: (value: Value) => Value[]) =>
      distinct(orUnknown(of(inner, wanted)).flatMap(next));
    const all = (from: number) => (clue.slice(from) as Clue[]).map((inner) => of(inner));
    switch (clue[0]) {
      case "unknown":
        return UNKNOWN;
      case "named":
        return this.#named(this.linker.resolve(this.file, { ...clue[1], owner, meaning }));
      case "member":
        return this.#step(of(clue[2]), clue[1], meaning).values;
      case "call": {
        if (clue[1] === null) return each(clue[2], Meaning.value, (callee) => this.#called(callee));
        return distinct(this.#step(of(clue[2]), clue[1], Meaning.value).values.flatMap((one) => this.#called(one)));
      }
      case "part":
        return each(clue[2], LEAD, (holder) => this.#part(holder, clue[1]));
      case "instance": {
        const given = clue.length > 3 ? all(3) : undefined;
        return each(
          clue[2],
          Meaning.type,
          (type) =>
            type.isStatic ? [{ ...type, isStatic: false, typeArguments: given ?? type.typeArguments }] : UNKNOWN,
        );
      }
      case "type":
        return of(clue[2]).map((value) => ({ ...value, isStatic: true }));
      case "builtin":
        return builtin(clue[1], ...all(2));
      case "record":
        return [{ fields: new Map(all(2).map((values, index) => [clue[1][index], values])) }];
      case "parameter":
        return orUnknown(of(clue[2])).map((bound) => ({ ...bound, parameter: clue[1] }));
      case "narrowed": {
        const given = of(clue[2], meaning);
        return given.length && given.every(({ entity }) => entity && isSymbol(entity)) ? given : of(clue[3], meaning);
      }
      case "either":
        return distinct((clue.slice(2) as Clue[]).flatMap((option) => of(option, meaning)));
    }
  }

  #step(holders: Value[], name: string, meaning: number): Step {
    const step: Step = { found: [], values: [], missed: [] };
    for (const holder of orUnknown(holders)) this.#look(holder, name, meaning, step, 0);
    // Without unions, several holders are the bounds of one type, and one of them is enough.
    if (!this.#library.has && step.found.some(isSymbol)) step.values = step.values.filter((one) => one !== UNKNOWN[0]);
    step.values = distinct(step.values);
    return step;
  }

  #look(holder: Value, name: string, meaning: number, step: Step, hops: number): void {
    const { entity, fields } = holder, { linker } = this;
    if (fields?.has(name)) return void step.values.push(...fields.get(name)!);
    let found = !entity || (isOutside(entity) && !holder.isStatic) ? [] : linker.member(entity, name, meaning);
    if (isOutside(entity) && linker.language.extendsLibraries) {
      const added = extensions(entity.name, name, linker).filter(({ definition }) => definition.meaning & meaning);
      if (added.length) found = added;
    }
    if (found.length) {
      step.found.push(...found);
      step.values.push(...this.#named(found, holder));
      step.ambiguous ||= differ(found);
      if (isOutside(found[0]) && linker.language.extendsLibraries) step.missed.push(holder);
      return;
    }
    const isKept = entity && isSymbol(entity) && this.#library.keeps?.test(name);
    const behind = isKept || hops > MAX_DEPTH ? [] : this.#behind(holder);
    if (behind.length) return behind.forEach((inner) => this.#look(inner, name, meaning, step, hops + 1));
    step.missed.push(holder);
    if (isOutside(entity)) {
      step.found.push({ kind: "external", name: `${entity.name}.${name}` });
      step.values.push(...memberOf(holder, entity.name, name, this.#library));
    } else step.values.push(isKept ? { ...holder, result: () => [{ ...holder, isStatic: false }] } : UNKNOWN[0]);
  }

  /** What an alias or a Go type is made of, or what a Rust type dereferences to. */
  #behind({ entity, typeArguments, isStatic }: Value): Value[] {
    if (!entity || !isSymbol(entity) || entity.definition.type === "function") return [];
    const [target] = this.linker.language.extendsLibraries ? this.linker.member(entity, "Target", Meaning.type) : [];
    const source = target && isSymbol(target) ? target : entity;
    if (source.definition.holds === undefined) return [];
    return substituted(this.#held(source), typeArguments).map((value) => isStatic ? { ...value, isStatic } : value);
  }

  /** The values that these names stand for. */
  #named(entities: Entity[], holder?: Value): Value[] {
    return orUnknown(entities.flatMap((entity): Value[] => {
      if (!isSymbol(entity)) return [{ entity, isStatic: true }];
      const { type, getter, bases, member, parent, receiver } = entity.definition;
      // A Rust variant is a variable that has its enum for a base.
      if (type !== "function" && (type !== "variable" || (bases && !member))) return [{ entity, isStatic: true }];
      const own = holder?.entity && isSymbol(holder.entity) ? holder.entity.definition : undefined;
      // An inherited member's parameters are those of another type.
      const given = own && (own.key === parent || own.name === receiver?.names.at(-1))
        ? holder!.typeArguments
        : undefined;
      const held = () => substituted(this.#held(entity), given);
      return type === "function" && !getter ? [{ entity, isStatic: true, result: held }] : held();
    }));
  }

  #held(symbol: SymbolEntity): Value[] {
    const { file, definition: { key, holds, parent, assigned } } = symbol, { linker, depth } = this;
    if (depth >= MAX_DEPTH) return UNKNOWN;
    return linker.project.remember(`holds\0${file}\0${key}\0${depth}`, () => {
      const inner = new Values(linker, file, [], depth + 1),
        held = holds === undefined ? UNKNOWN : inner.#of(holds, parent);
      const bases = assigned && !held.some(({ entity }) => entity) ? overridden(symbol, linker).bases : [];
      return bases.length ? inner.#named(bases) : orUnknown(held);
    });
  }

  #called(callee: Value): Value[] {
    const { entity, isStatic, result, typeArguments } = callee;
    if (result) return result();
    if (isOutside(entity)) {
      return isStatic ? madeBy(entity.name, this.#library) : entity.name === "function" ? typeArguments![0] : UNKNOWN;
    }
    if (!entity || isStatic) return entity ? [{ ...callee, isStatic: false }] : UNKNOWN;
    const callable = [...this.#behind(callee), ...this.#step([callee], "__call__", Meaning.value).values];
    const known = callable.filter((one) => one.result || isOutside(one.entity));
    return orUnknown(known.flatMap((one) => this.#called(one)));
  }

  #part(holder: Value, index: number, hops = 0): Value[] {
    const { entity } = holder;
    if (isOutside(entity)) return partOf(holder, entity.name, index, this.#library);
    return hops > MAX_DEPTH
      ? UNKNOWN
      : orUnknown(this.#behind(holder).flatMap((one) => this.#part(one, index, hops + 1)));
  }
}

const orUnknown = (values: Value[]) => values.length ? values : UNKNOWN;

/** A key that turns out to be no field may be any kind of name. */
const anyIfKey = ({ inside }: Use, meaning: number) =>
  inside !== undefined && meaning === Meaning.field ? Meaning.any : meaning;

/** Overloads and the methods of several traits differ. Other repeats, such as one for each platform, are one thing. */
const differ = (found: Entity[]) =>
  found.length > 1 &&
  found.some((one) => isSymbol(one) && (one.definition.arity !== undefined || one.definition.overrides));
