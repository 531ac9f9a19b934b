// Fits the parts of a prompt into a budget that covers the whole reply.
import { withFreshIndex } from "../api.ts";
import type { ScannerContext } from "../index/run.ts";
import { largest, type Limits, Room } from "../room.ts";
import { findSymbol } from "../symbols.ts";
import { missedUses } from "../unread.ts";
import { Gathering, type Part } from "./gather.ts";
import type { PromptOptions } from "./options.ts";
import { type Form, Layout } from "./layout.ts";

export interface Prompt {
  focus: string;
  prompt: string;
  /** The tokens of this whole reply. */
  tokenEstimate: number;
  omitted: string[];
  notes?: string[];
}

export function buildPrompt(ctx: ScannerContext, options: PromptOptions & Limits): Promise<Prompt> {
  return withFreshIndex(ctx, async (run) => {
    const focus = findSymbol(run, options.symbol), gathering = new Gathering(run, options);
    const parts = await gathering.partsFor(focus), layout = new Layout((file) => run.lines(file), gathering.stoppedAt);
    const notes = options.callers ? missedUses(run, [focus.definition.name], [focus.file]) : [];
    return fit(parts, layout, await Room.within(options), notes.length ? notes : undefined);
  });
}

function fit(parts: Part[], layout: Layout, room: Room, notes?: string[]): Prompt {
  const [focus, ...others] = parts, { maxTokens } = room.limits;
  const reply = (forms: Map<Part, Form>, named: number): Prompt => (
    { focus: focus.id, ...layout.render(parts, forms, named), tokenEstimate: maxTokens, notes }
  );
  // A smaller number never takes more tokens.
  const counted = (value: Prompt): Prompt => ({ ...value, tokenEstimate: room.tokensOf(value) });
  const costs = new Map<string, number>();
  const cost = (part: Part, form?: Form) => {
    const text = form ? layout.section(part, form) : "";
    return text ? costs.getOrInsertComputed(text, () => room.costOf(text)) : 0;
  };

  if (parts.reduce((sum, part) => sum > maxTokens * 2 ? sum : sum + cost(part, "whole"), 0) <= maxTokens * 2) {
    const everything = reply(new Map(parts.map((part) => [part, "whole"])), 1);
    if (room.fits(everything)) return counted(everything);
  }

  // The list of what was left out gets up to a tenth of the budget.
  let named = Math.max(1, Math.floor(maxTokens / 150));
  const forms = new Map<Part, Form>([[focus, "whole"]]);
  const fits = () => room.fits(reply(forms, named));
  // A saved note is nowhere else in sight, so notes get up to a third of the budget before the source does.
  let forNotes = maxTokens / 3;
  for (const part of others) {
    if (part.role === "note" && (forNotes -= cost(part, "whole")) >= 0) forms.set(part, "whole");
  }
  if (!fits()) named = 0;
  // The code counts for more than the comment above it.
  const { ranges: [[, last]], comment } = focus;
  if (!fits() && comment) Object.assign(focus, { ranges: [[comment[1] + 1, last]], rest: ", without its comment" });
  if (!fits()) {
    named = 1;
    const lines = largest(layout.lineCount(focus) - 1, (count) => (forms.set(focus, count), fits()));
    forms.set(focus, lines || "brief");
    if (!fits()) forms.delete(focus);
    if (!fits()) named = 0;
    const least = reply(forms, named);
    if (room.fits(least)) return counted(least);
    throw room.refusal(least);
  }

  // Every part gets its signature before any gets its body. The costs are estimates, so the last steps may be undone.
  let left = maxTokens - room.costOf(reply(forms, named));
  const steps: [Part, Form | undefined][] = [];
  const raise = (part: Part, form: Form) => {
    const extra = cost(part, form) - cost(part, forms.get(part));
    if (extra > left) return;
    left -= extra;
    steps.push([part, forms.get(part)]);
    forms.set(part, form);
  };
  for (const part of others) {
    if (left > 0 && !forms.has(part)) {
      raise(part, part.brief && cost(part, "brief") < cost(part, "whole") ? "brief" : "whole");
    }
  }
  for (const part of others) if (forms.get(part) === "brief") raise(part, "whole");
  while (!fits()) {
    const [part, before] = steps.pop()!;
    if (before) forms.set(part, before);
    else forms.delete(part);
  }
  return counted(reply(forms, named + largest(parts.length - named, (more) => room.fits(reply(forms, named + more)))));
}
