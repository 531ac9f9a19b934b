// What the rules for numbers and for dates are given, and what they decide.
import { quote } from "../../../core/json.ts";
import type { Column, Decimal, Doubt, Fix, ReadOptions } from "../table.ts";
import type { Rule } from "./convert.ts";
import type { Evidence } from "./evidence.ts";

export interface Case {
  name: string;
  evidence: Evidence;
  options: ReadOptions;
  /** What `types` says of this column. */
  told?: "number" | "date" | "text";
  /** The separators of its text files, which are evidence of how they write numbers. */
  delimiters: Set<string>;
  /** The decimal mark that the file's columns of numbers agree on. */
  fileDecimal?: Decimal;
  /** Whether it is from another program's sheets, where only a cell's format tells a day from its midnight. */
  isFromSheets: boolean;
}

export interface Verdict extends Omit<Column, "name"> {
  rule: Rule;
  /** A clause about the column. */
  note?: string;
  /** A clause on the option that would read the values which `types` alone makes NULL. */
  remedy?: string;
}

export const TEXT: Verdict = { type: "TEXT", rule: { as: "text" } };

export const short = (text = "") => quote(text, 40);

export function inDoubt(kind: Doubt["kind"], reason: string, fixes: Fix[], allows?: Doubt["allows"]): Verdict {
  return { ...TEXT, doubt: { kind, reason, fixes, ...allows && { allows } } };
}

/** The fixes by `types`: one for each of `choices`, where more must be chosen, and one that leaves the column text. */
export function byTypes(name: string, type: Doubt["kind"], when: string, choices: Fix[] = []): Fix[] {
  const types = { [name]: type };
  const typed = choices.map((choice) => ({
    when: `${when}, ${choice.when.replace(/^If/, "if")}`,
    options: { ...choice.options, types },
  }));
  const asText: Fix = { when: "To treat it as text", options: { types: { [name]: "text" } } };
  return [...typed.length ? typed : [{ when, options: { types } }], asText];
}
