// Uses and mentions are most of the store, so they are kept as lists of values, without their field names.
import type { Mention, Use } from "../facts.ts";

// deno-lint-ignore no-explicit-any
type Packed = any[];

function trimmed(values: unknown[]): Packed {
  while (values.at(-1) === undefined) values.pop();
  return values;
}

export function packUse(use: Use): Packed {
  const { names, tokens, relationship, meaning, owner, module, shorthand, arity, receiver, ...rest } = use;
  const rare = Object.values(rest).some((value) => value !== undefined) ? rest : undefined;
  return trimmed([names, tokens, relationship, meaning, owner, module, shorthand, arity, receiver, rare]);
}

export function unpackUse(packed: Packed): Use {
  const [names, tokens, relationship, meaning, owner, module, shorthand, arity, receiver, rare] = packed.map(
    orUndefined,
  );
  return { names, tokens, relationship, meaning, owner, module, shorthand, arity, receiver, ...rare };
}

export function packMentions(mentions: Mention[]): string {
  return JSON.stringify(
    mentions.map(({ token, relationship, targets, owner, guessed, shorthand, declares, literal, meaning }) =>
      trimmed([token, relationship, targets, owner, guessed, shorthand, declares, literal, meaning])
    ),
  );
}

export function unpackMentions(text: string): Mention[] {
  return JSON.parse(text).map((packed: Packed) => {
    const [token, relationship, targets, owner, guessed, shorthand, declares, literal, meaning] = packed.map(
      orUndefined,
    );
    return { token, relationship, targets, owner, guessed, shorthand, declares, literal, meaning };
  });
}

// deno-lint-ignore no-explicit-any
const orUndefined = (value: any) => value ?? undefined;
