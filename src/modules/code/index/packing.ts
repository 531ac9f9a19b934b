// Uses and mentions are most of the store, so they are kept as lists of values, without their field names.
import type { Mention, Use } from "../facts.ts";

/** The values of these fields, in order. JSON makes a missing one null. */
type Packed<Value, Fields extends readonly (keyof Value)[]> = { [At in keyof Fields]: Value[Fields[At]] };
type PackedUse = [
  ...Packed<Use, ["names", "tokens", "relationship", "meaning", "owner", "module", "shorthand", "arity", "receiver"]>,
  rare?: Partial<Use>,
];
type PackedMention = Packed<
  Mention,
  ["token", "relationship", "targets", "owner", "guessed", "shorthand", "declares", "literal", "meaning"]
>;

function trimmed<Values extends unknown[]>(values: Values): Values {
  while (values.at(-1) === undefined) values.pop();
  return values;
}

const withoutNulls = <Values extends unknown[]>(values: Values) => values.map((value) => value ?? undefined) as Values;

export function packUse(use: Use): PackedUse {
  const { names, tokens, relationship, meaning, owner, module, shorthand, arity, receiver, ...rest } = use;
  const rare = Object.values(rest).some((value) => value !== undefined) ? rest : undefined;
  return trimmed([names, tokens, relationship, meaning, owner, module, shorthand, arity, receiver, rare]);
}

export function unpackUse(packed: PackedUse): Use {
  const [names, tokens, relationship, meaning, owner, module, shorthand, arity, receiver, rare] = withoutNulls(packed);
  return { names, tokens, relationship, meaning, owner, module, shorthand, arity, receiver, ...rare };
}

export function packMentions(mentions: Mention[]): string {
  return JSON.stringify(
    mentions.map(({ token, relationship, targets, owner, guessed, shorthand, declares, literal, meaning }) =>
      trimmed<PackedMention>([token, relationship, targets, owner, guessed, shorthand, declares, literal, meaning])
    ),
  );
}

export function unpackMentions(text: string): Mention[] {
  return JSON.parse(text).map((packed: PackedMention) => {
    const [token, relationship, targets, owner, guessed, shorthand, declares, literal, meaning] = withoutNulls(packed);
    return { token, relationship, targets, owner, guessed, shorthand, declares, literal, meaning };
  });
}
