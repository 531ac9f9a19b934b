// Where a time axis has its ticks, and what they say. All of it is in UTC, so that no zone shifts a date.

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const [MONTH, YEAR] = [30.4 * DAY, 365 * DAY];
const times = (unit: number, counts: number[]) => counts.map((count) => count * unit);
const STEPS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...times(SECOND, [1, 2, 5, 15, 30]),
  ...times(MINUTE, [1, 2, 5, 15, 30]),
  ...times(HOUR, [1, 3, 6, 12]),
  ...times(DAY, [1, 2, 7, 14]),
  ...times(MONTH, [1, 2, 3, 6]),
  ...times(YEAR, [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]),
];
/** 1970 began on a Thursday. */
const FIRST_MONDAY = 4 * DAY;
const MAX_TICKS = 13;

/** `moments` are distinct and in order. A label's lower lines have the day and the year, wherever those change. */
export function timeTicks(moments: number[], hasDates = true): { values: number[]; labels: string[][] } {
  const span = moments.at(-1)! - moments[0], finest = Math.min(finestUnit(moments), hasDates ? YEAR : MINUTE);
  // A few moments are each named, where they would not crowd.
  const isSparse = moments.every((ms, at) => !at || ms - moments[at - 1] >= span / MAX_TICKS) && finest >= MINUTE;
  const most = span < 2 * MINUTE ? 8 : MAX_TICKS;
  const step = isSparse ? finest : STEPS.find((step) => step >= finest && span / step < most)!;
  const values = isSparse ? moments : ticksBetween(moments[0], moments.at(-1)!, step);
  const labels = values.map((ms) => labelOf(ms, step).slice(0, hasDates ? undefined : 1));
  return {
    values,
    labels: labels.map((label, at) =>
      label.filter((_, line) => !line || String(label.slice(line)) !== String(labels[at - 1]?.slice(line)))
    ),
  };
}

function finestUnit(moments: number[]): number {
  const below = [[SECOND, 1], [MINUTE, SECOND], [DAY, MINUTE]].find(([unit]) => moments.some((ms) => ms % unit));
  const dates = moments.map((ms) => new Date(ms));
  if (below || dates.some((date) => date.getUTCDate() > 1) || moments.length === 1) return below?.[1] ?? DAY;
  return dates.some((date) => date.getUTCMonth()) ? MONTH : YEAR;
}

function ticksBetween(first: number, last: number, step: number): number[] {
  const months = Math.round(step / (step < YEAR ? MONTH : YEAR / 12)), start = new Date(first);
  const [firstIndex, at] = step < MONTH
    ? [Math.floor((first - FIRST_MONDAY) / step), (index: number) => FIRST_MONDAY + index * step]
    : [
      Math.floor((start.getUTCFullYear() * 12 + start.getUTCMonth()) / months),
      (index: number) => new Date(0).setUTCFullYear(0, index * months),
    ];
  const ticks = [];
  for (let index = firstIndex; at(index) <= last; index++) if (at(index) >= first) ticks.push(at(index));
  return ticks;
}

function labelOf(ms: number, step: number): string[] {
  const [, paddedDay, month, year] = new Date(ms).toUTCString().split(" "), day = `${Number(paddedDay)} ${month}`;
  if (step >= YEAR) return [year];
  if (step >= DAY) return [step >= MONTH ? month : day, year];
  const clock = new Date(ms).toISOString().slice(11, step >= MINUTE ? 16 : step >= SECOND ? 19 : 23);
  return [clock, day, year];
}
