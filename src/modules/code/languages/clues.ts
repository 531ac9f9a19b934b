// Makes clues, and puts them in the two forms in which they are stored.
import type { Clue, Definition, Path } from "../facts.ts";
import type { Gives } from "../link/entities.ts";

export const UNKNOWN: Clue = ["unknown", null];
/** No value at all: `None`, or the items of an empty list. */
export const NOTHING: Clue = ["either", null];

/** A definition's clue is part of its outline, which must stay small. */
const MAX_PARTS = 40;

export const named = (path: Path): Clue => ["named", path];
export const typeFor = (value: Clue): Clue => ["type", null, value];
export const builtin = (name: string, ...typeArguments: Clue[]): Clue => ["builtin", name, ...typeArguments];
export const member = (holder: Clue, name: string): Clue => holder === UNKNOWN ? UNKNOWN : ["member", name, holder];
export const part = (tuple: Clue, index: number): Clue => tuple === UNKNOWN ? UNKNOWN : ["part", index, tuple];

export function instance(type: Clue, ...typeArguments: Clue[]): Clue {
  return type === UNKNOWN ? UNKNOWN : ["instance", null, type, ...typeArguments];
}

/** The result of calling a value. */
export const called = (callee: Clue): Clue => callee === UNKNOWN ? UNKNOWN : ["call", null, callee];

/** The result of calling these methods, each on what the one before gives. */
export function through(holder: Clue, ...methods: string[]): Clue {
  return holder === UNKNOWN ? UNKNOWN : methods.reduce((value: Clue, method) => ["call", method, value], holder);
}

export function either(...options: Clue[]): Clue {
  const kept = [...new Set(options)].filter((option) => option !== NOTHING);
  return kept.length > 1 ? ["either", null, ...kept] : kept[0] ?? NOTHING;
}

export const pathTo = ({ parent, name }: Definition): Path => ({ parent, names: [name] });

/** A table of what a library's methods give, from the methods that give each thing. */
export function giving(methods: Partial<Record<Gives, string>>): Map<string, Gives> {
  return new Map(
    Object.entries(methods).flatMap(([gives, names]) =>
      names.split(/\s+/).map((name) => [name, gives as Gives] as const)
    ),
  );
}

type Built = Exclude<Clue, number>;

function withParts([kind, detail, ...parts]: Built, change: (part: Clue) => Clue): Clue {
  return [kind, detail, ...parts.map(change)] as Clue;
}

/** Numbers clues, so that what many uses build on is stored and worked out once. */
export class ClueTable {
  readonly entries: Clue[] = [];
  #numbers = new Map<Clue | string, number>();

  numberOf = (clue: Clue): number =>
    this.#numbers.getOrInsertComputed(clue, () => {
      const entry = withParts(clue as Built, this.numberOf);
      return this.#numbers.getOrInsertComputed(JSON.stringify(entry), () => this.entries.push(entry) - 1);
    });
}

/** A clue that stands by itself, with unknowns in place of what is too much. */
export function trimmed(clue: Clue): Clue {
  let room = MAX_PARTS;
  const copy = (one: Clue): Clue => room-- > 0 ? withParts(one as Built, copy) : UNKNOWN;
  return copy(clue);
}
