import type { Facts } from "../facts.ts";
import { Gatherer } from "../gatherer.ts";
import type { Language } from "../link/entities.ts";
import { trimmed, UNKNOWN } from "./clues.ts";
import { parserFor } from "./syntax.ts";
import { type Rules, Walker, words } from "./walker.ts";

type Traits = Omit<Language, "name" | "reserved" | "read">;

/** Loads a language that is read by walking its syntax. */
export async function walked(rules: Rules, wasm: Uint8Array, reserved: string, traits: Traits): Promise<Language> {
  const parse = await parserFor(wasm);
  const read = (file: string, text: string): Facts => {
    const walker = new Walker(rules, file, new Gatherer(text), parse),
      { root, fault } = parse(text),
      { facts } = walker.out;
    if (fault) walker.out.syntaxError(fault.offset, fault.message);
    walker.visit(root);
    walker.last.forEach((work) => work());
    for (const one of facts.outline.definitions) {
      one.holds = one.holds && one.holds !== UNKNOWN ? trimmed(one.holds) : undefined;
    }
    return { ...facts, clues: walker.clues.entries };
  };
  return { ...traits, name: rules.name, reserved: new Set(words(reserved)), read };
}
