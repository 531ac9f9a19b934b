import { withFreshIndex } from "../api.ts";
import type { ScannerContext } from "../index/run.ts";
import { fullest, type Limits } from "../room.ts";
import { symbolOf } from "../symbols.ts";
import { missedUses } from "../unread.ts";
import { Callers } from "./callers.ts";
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

export function impact(ctx: ScannerContext, options: ImpactOptions & Limits): Promise<Impact> {
  return withFreshIndex(ctx, async (run) => {
    const changes = changesOf(run, options), { notes } = changes, start = [...changes.ids, ...changes.deleted.keys()];
    const search = new Callers(run, changes, options.depth);
    // What is sure comes first, since the search with guesses may settle a test before a sure way leads to it.
    const sure = await search.reach(start, false), { levels, tests } = await search.reach(start, true);
    const isSure = (id: string) => sure.reached.has(id) || sure.tests.has(id);
    const sureFirst = (list: Iterable<string>) => [...list].sort((a, b) => Number(isSure(b)) - Number(isSure(a)));
    // A test file's own code is named once, among the tests.
    const callers = levels.slice(1).map((level) => sureFirst(level.filter((id) => !tests.has(id))));
    while (callers.at(-1)?.length === 0) callers.pop();
    notes.push(...missedUses(run, [...new Set(start.flatMap((id) => symbolOf(run, id)?.definition.name ?? []))]));
    const whole = { changed: start, callers, tests: sureFirst(tests) };
    const longest = Math.max(start.length, tests.size, ...callers.map(({ length }, depth) => length * share(depth)));
    return await fullest(options, longest, (most) => shortened(whole, most, isSure, notes));
  });
}

/** Where not all fits, each deeper level gets half the room of the one before. */
const share = (depth: number) => 2 ** depth;

function shortened(
  whole: Pick<Impact, "changed" | "callers" | "tests">,
  most: number,
  isSure: (id: string) => boolean,
  notes: string[],
): Impact {
  const changed = whole.changed.slice(0, most), tests = whole.tests.slice(0, most);
  const callers = whole.callers.map((level, depth) => level.slice(0, Math.ceil(most / share(depth))));
  const counts = (of: typeof whole) =>
    `${of.changed.length} changed, ${
      of.callers.map(({ length }) => length).join(" + ") || 0
    } callers and ${of.tests.length} tests`;
  const truncated = counts({ changed, callers, tests }) !== counts(whole);
  const all = truncated ? [...notes, `There are ${counts(whole)} in all: raise maxTokens, or lower depth`] : notes;
  const guessed = [...callers.flat(), ...tests].filter((id) => !isSure(id));
  return { changed, callers, tests, guessed, truncated, notes: all.length ? all : undefined };
}
