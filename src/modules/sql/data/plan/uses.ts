// What a program does with the values that it follows.
import { MATH_FUNCTIONS } from "../../functions/math.ts";
import type { Flow, Trace } from "./flow.ts";
import { functionOf, GROUPING, makesNumber, type Step } from "./program.ts";

export interface Use<Origin> {
  kind: "arithmetic" | "cast" | "order" | "dates" | "match";
  /** For an order: whether it is a test such as `<`, whose sides may differ in type. */
  isTest?: boolean;
  /** Everything that takes part. */
  traces: Trace<Origin>[];
}

/** BitAnd is left out, since SQLite also uses it to see whether a side of IN is NULL. */
const OPERATORS = /^(Add|Subtract|Multiply|Divide|Remainder|And|Or|BitOr|Shift(Left|Right))$/;
/** To be true is to be a number other than 0, so "Yes" is false. */
const TRUTH_TESTS = /^(If|IfNot|Not|IsTrue)$/;
const SUMS = /^(sum|total|avg|median|percentile\w*|stdd?ev\w*|var\w+|corr)$/;
const EXTREMES = /^(min|max)$/;
const RANKS = /^(row_number|(dense_|percent_)?rank|ntile|cume_dist)$/;
const NUMERIC = new Set([...MATH_FUNCTIONS, "abs", "round", "sign"]);
const DATES = /^(date|time|datetime|julianday|unixepoch|strftime|timediff)$/;
const SEARCH = /^(Seek|Idx)[LG][TE]$/;

/** Whether it makes one figure of many rows, ranks them, or picks the top ones. Counts by group only show what the rows are. */
export function aggregates(steps: Step[]): boolean {
  const calls = (opcode: string) => steps.filter((step) => step.opcode === opcode).map((step) => functionOf(step)[0]);
  const names = calls("AggStep"), counts = names.includes("count") || steps.some(({ opcode }) => opcode === "Count");
  // Only a sort that has a LIMIT counts down with IfNotZero.
  return names.some((name) => SUMS.test(name) || EXTREMES.test(name) || RANKS.test(name)) ||
    steps.some(({ opcode }) => opcode === "IfNotZero") ||
    (counts && !calls("Function").includes(GROUPING));
}

export function* usesIn<Origin>(steps: Step[], flow: Flow<Origin>): Generator<Use<Origin>> {
  const field = (cursor: number, from: number, to: number) =>
    [...flow.recordsIn(cursor)].flatMap(({ fields = [] }) => fields.slice(from, to).flatMap((traces) => [...traces]));
  const sorted = new Set(steps.filter(({ opcode }) => /^(SorterSort|Sort|Sequence)$/.test(opcode)).map(({ p1 }) => p1));
  // A group ends where its keys change, so that test shows how many of a sort's keys only group.
  const groupKeys = new Map<Trace<Origin>, number>();
  for (const step of flow.walk().filter(({ opcode }) => opcode === "Compare")) {
    for (const trace of [...flow.at(step.p1), ...flow.at(step.p2)]) {
      if (trace.isGrouping) groupKeys.set(trace, step.p3);
    }
  }

  for (const step of flow.walk()) {
    const { addr, opcode, p1, p2, p3, p4 } = step;
    const both = (a: number, b: number) => [...flow.at(a), ...flow.at(b)];
    if (OPERATORS.test(opcode)) yield { kind: "arithmetic", traces: both(p1, p2) };
    else if (TRUTH_TESTS.test(opcode)) yield { kind: "arithmetic", traces: flow.at(p1) };
    else if (makesNumber(step)) yield { kind: "cast", traces: flow.at(p1) };
    else if (/^[LG][te]$/.test(opcode)) yield { kind: "order", isTest: true, traces: both(p1, p3) };
    else if (/^(Eq|Ne)$/.test(opcode)) yield { kind: "match", traces: both(p1, p3) };
    else if (/^(Not)?Found$/.test(opcode)) yield { kind: "match", traces: [...flow.at(p3), ...field(p1, 0, 1)] };
    else if (/^(Function|PureFunc|AggStep)$/.test(opcode)) yield* callUse(step, flow);
    else if (/^(SorterOpen|OpenEphemeral)$/.test(opcode) && sorted.has(p1)) {
      const grouping = Math.max(0, ...field(p1, 0, 1).map((trace) => groupKeys.get(trace) ?? 0));
      yield { kind: "order", traces: field(p1, grouping, Number(/^k\((\d+)/.exec(p4 ?? "")?.[1] ?? 0)) };
    } else if (SEARCH.test(opcode)) {
      // A search for equal keys seeks them, and at once tests for their end.
      const isEqual = SEARCH.test(steps[opcode.startsWith("Seek") ? addr + 1 : addr - 1].opcode);
      const last = Number(p4 ?? 1) - 1, key = flow.at(p3 + last);
      if (isEqual) yield { kind: "match", traces: [...key, ...field(p1, last, last + 1)] };
      else yield { kind: "order", isTest: true, traces: key };
    }
  }
}

function* callUse<Origin>(step: Step, flow: Flow<Origin>): Generator<Use<Origin>> {
  const [name, declared] = functionOf(step);
  // Where the program does not say how many arguments there are, these are the ones that must be there.
  const count = step.opcode === "AggStep"
    ? step.p5
    : declared >= 0
    ? declared
    : /^(min|max|strftime)$/.test(name)
    ? 2
    : 1;
  const traces = flow.at(step.p2, count);
  if (SUMS.test(name) || NUMERIC.has(name)) yield { kind: "arithmetic", traces };
  else if (EXTREMES.test(name)) yield { kind: "order", traces };
  else if (DATES.test(name)) yield { kind: "dates", traces };
  else if (/^(like|glob|regexp)$/.test(name)) yield { kind: "match", traces };
}
