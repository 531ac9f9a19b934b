// Uses and mentions are most of the store, so they are kept as lists of values, without their field names.
import type { Mention, Use } from "../facts.ts";

/** The usual fields go in order. Any others follow as one object. */
function packer<Value extends object>(fields: (keyof Value)[]) {
  return {
    pack(value: Value): unknown[] {
      const packed: unknown[] = fields.map((field) => value[field]);
      let rare: Partial<Value> | undefined;
      for (const key in value) {
        if (value[key] !== undefined && !fields.includes(key)) {
          rare = { ...rare, [key]: value[key] } as Partial<Value>;
        }
      }
      packed.push(rare);
      while (packed.at(-1) === undefined) packed.pop();
      return packed;
    },
    unpack(packed: unknown[]): Value {
      const value = {} as Record<keyof Value, unknown>;
      fields.forEach((field, index) => value[field] = packed[index] ?? undefined);
      return Object.assign(value, packed[fields.length]) as Value;
    },
  };
}

export const { pack: packUse, unpack: unpackUse } = packer<Use>(
  ["names", "tokens", "relationship", "meaning", "owner", "module", "shorthand", "arity", "on"],
);
const mention = packer<Mention>([
  "token",
  "relationship",
  "targets",
  "owner",
  "guessed",
  "shorthand",
  "declares",
  "meaning",
]);

export const packMentions = (mentions: Mention[]): string => JSON.stringify(mentions.map(mention.pack));
export const unpackMentions = (text: string): Mention[] => JSON.parse(text).map(mention.unpack);
