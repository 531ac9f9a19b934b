// Fits the parts of a prompt into a budget that covers the whole reply.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { ToolError } from "../../../core/errors.ts";
import { withFreshIndex } from "../api.ts";
import type { ScannerContext } from "../index/run.ts";
import { findSymbol } from "../symbols.ts";
import { Gathering, type Part } from "./gather.ts";
import type { PromptOptions } from "./options.ts";
import { type Form, Layout } from "./layout.ts";

export interface Prompt {
  focus: string;
  prompt: string;
  /** The tokens of this whole reply. */
  tokenEstimate: number;
  omitted: string[];
}

/** Text that spells a special token is only text here. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };
/** Counting takes quadratic time in one unbroken run, so a longer one counts as a token a byte, which is never less. */
const LONG_RUN = /\S{2000,}|\s{2000,}/g;

function tokensOf(value: unknown): number {
  let extra = 0;
  const text = JSON.stringify(value).replace(
    LONG_RUN,
    (run) => (extra += new TextEncoder().encode(run).length + 2, " "),
  );
  return countTokens(text, AS_TEXT) + extra;
}

export function buildPrompt(ctx: ScannerContext, options: PromptOptions): Promise<Prompt> {
  return withFreshIndex(ctx, async (run) => {
    const focus = findSymbol(run, options.symbol), gathering = new Gathering(run, options);
    const parts = await gathering.partsFor(focus);
    return fit(parts, new Layout((file) => gathering.lines(file), gathering.stoppedAt), options.maxTokens);
  });
}

function fit(parts: Part[], layout: Layout, maxTokens: number): Prompt {
  const [focus, ...others] = parts;
  const reply = (forms: Map<Part, Form>, named: number): Prompt => {
    const value = { focus: focus.id, ...layout.render(parts, forms, named), tokenEstimate: maxTokens };
    // A smaller number never takes more tokens.
    return { ...value, tokenEstimate: tokensOf(value) };
  };
  const costs = new Map<string, number>();
  const cost = (part: Part, form?: Form) => {
    const text = form ? layout.section(part, form) : "";
    return text.length > maxTokens * 20 ? Infinity : text ? costs.getOrInsertComputed(text, tokensOf) : 0;
  };

  if (parts.reduce((sum, part) => sum > maxTokens * 2 ? sum : sum + cost(part, "whole"), 0) <= maxTokens * 2) {
    const everything = reply(new Map(parts.map((part) => [part, "whole"])), 1);
    if (everything.tokenEstimate <= maxTokens) return everything;
  }

  // The list of what was left out gets up to a tenth of the budget.
  let named = Math.max(1, Math.floor(maxTokens / 150));
  const forms = new Map<Part, Form>([[focus, "whole"]]);
  const fits = () => cost(focus, forms.get(focus)) < Infinity && reply(forms, named).tokenEstimate <= maxTokens;
  if (!fits()) named = 0;
  if (!fits()) {
    named = 1;
    const lines = largest(layout.lineCount(focus) - 1, (count) => (forms.set(focus, count), fits()));
    forms.set(focus, lines || "brief");
    if (!fits()) forms.delete(focus);
    if (!fits()) named = 0;
    const last = reply(forms, named);
    if (last.tokenEstimate <= maxTokens) return last;
    throw new ToolError("invalid_input", `Not even an empty prompt fits in ${maxTokens} tokens`, {
      hint: `Raise maxTokens to ${last.tokenEstimate + 50} or more`,
    });
  }

  // Every part gets its signature before any gets its body. The costs are estimates, so the last steps may be undone.
  let room = maxTokens - reply(forms, named).tokenEstimate;
  const steps: [Part, Form | undefined][] = [];
  const raise = (part: Part, form: Form) => {
    const extra = cost(part, form) - cost(part, forms.get(part));
    if (extra > room) return;
    room -= extra;
    steps.push([part, forms.get(part)]);
    forms.set(part, form);
  };
  for (const part of others) {
    if (room > 0) raise(part, part.brief && cost(part, "brief") < cost(part, "whole") ? "brief" : "whole");
  }
  for (const part of others) if (forms.get(part) === "brief") raise(part, "whole");
  while (!fits()) {
    const [part, before] = steps.pop()!;
    if (before) forms.set(part, before);
    else forms.delete(part);
  }
  return reply(
    forms,
    named + largest(parts.length - named, (more) => reply(forms, named + more).tokenEstimate <= maxTokens),
  );
}

/** The largest count up to `most` that passes, or 0. */
function largest(most: number, passes: (count: number) => boolean): number {
  let low = 0, high = most;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
