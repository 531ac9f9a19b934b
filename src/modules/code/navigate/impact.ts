import { withFreshIndex } from "../api.ts";
import type { ScannerContext } from "../index/run.ts";
import { isReadByName } from "../languages/mod.ts";
import { fullest, type Limits } from "../room.ts";
import { fileOf, symbolOf } from "../symbols.ts";
import { missedUses } from "../unread.ts";
import { reachOf } from "./callers.ts";
import { changesOf } from "./changes.ts";
import type { ImpactOptions } from "./options.ts";

export interface Impact {
  changed: string[];
  callers: string[][];
  tests: string[];
  guessed: string[];
  truncated: boolean;
  notes?: string[];
}

const MOST_FAR_GUESSES = 5;

export function impact(ctx: ScannerContext, options: ImpactOptions & Limits): Promise<Impact> {
  return withFreshIndex(ctx, async (run) => {
    const changes = changesOf(run, options), { notes } = changes, start = [...changes.ids, ...changes.deleted.keys()];
    const { sure, all: { levels, tests } } = await reachOf(run, changes, options.depth);
    const isSure = (id: string) => sure.reached.has(id) || sure.tests.has(id);
    const sureFirst = (list: Iterable<string>) => [...list].sort((a, b) => Number(isSure(b)) - Number(isSure(a)));
    // A test file's own code is named once, among the tests.
    const callers = levels.slice(1).map((level) => sureFirst(level.filter((id) => !tests.has(id))));
    while (callers.at(-1)?.length === 0) callers.pop();
    const symbols = start.flatMap((id) => symbolOf(run, id) ?? []), names = symbols.map((one) => one.definition.name);
    notes.push(...missedUses(run, [...new Set(names)], symbols.map(({ file }) => file)));
    const whole = { changed: start, callers, tests: sureFirst(tests) };
    // Guesses multiply with each step, and would crowd out what is sure. Some languages have nothing better.
    const wantsAll = !options.maxBytes || changes.ids.values().some((id) => isReadByName(fileOf(run, id) ?? id));
    const hidden = new Set(wantsAll ? [] : callers.slice(1).flat().filter((id) => !isSure(id)).slice(MOST_FAR_GUESSES));
    const longest = Math.max(start.length, tests.size, ...callers.map(({ length }, depth) => length * share(depth)));
    return await fullest(options, longest, (most) => shortened(whole, most, { isSure, hidden }, notes));
  });
}

/** Where not all fits, each deeper level gets half the room of the one before. */
const share = (depth: number) => 2 ** depth;

function shortened(
  whole: Pick<Impact, "changed" | "callers" | "tests">,
  most: number,
  { isSure, hidden }: { isSure(id: string): boolean; hidden: Set<string> },
  notes: string[],
): Impact {
  const changed = whole.changed.slice(0, most), tests = whole.tests.slice(0, most);
  const callers = whole.callers.map((level, depth) =>
    level.filter((id) => !hidden.has(id)).slice(0, Math.ceil(most / share(depth)))
  );
  const counts = (of: typeof whole) =>
    `${of.changed.length} changed, ${
      of.callers.map(({ length }) => length).join(" + ") || 0
    } callers and ${of.tests.length} tests`;
  const truncated = counts({ changed, callers, tests }) !== counts(whole);
  const doubtful = whole.callers.flat().filter((id) => !isSure(id)).length;
  const all = truncated
    ? [...notes, `There are ${counts(whole)} in all (${doubtful} callers are guesses): pass a higher maxTokens`]
    : notes;
  const guessed = [...callers.flat(), ...tests].filter((id) => !isSure(id));
  return { changed, callers, tests, guessed, truncated, notes: all.length ? all : undefined };
}
