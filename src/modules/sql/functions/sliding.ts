// Statistics of a window over a list that grows. Each answer costs only what entered and left since the last one.
import { Ranks } from "./ranks.ts";

/** The figure for the list as it is now, without its first `gone` values. At least one is left. */
export type Statistic = (gone: number) => number;

/** `snap` moves a position that lies between two values onto one of them. */
export function percentile(values: number[], fraction: number, snap = (at: number) => at): Statistic {
  let ranks: Ranks | Float64Array | undefined, added = 0, removed = 0;
  return (gone) => {
    // A plain aggregate asks once, and needs only the sort.
    if (!ranks) ranks = Float64Array.from(gone ? values.slice(gone) : values).sort();
    else {
      if (ranks instanceof Float64Array) ranks = new Ranks(ranks);
      while (added < values.length) ranks.add(values[added++]);
      while (removed < gone) ranks.remove(values[removed++]);
    }
    [added, removed] = [values.length, gone];
    const at = snap(fraction * (added - removed - 1));
    const [low, high] = [ranks.at(Math.floor(at))!, ranks.at(Math.ceil(at))!];
    return low === high ? low : low + (high - low) * (at - Math.floor(at));
  };
}

export function variance(values: number[], correction: number): Statistic {
  const follow = moments(values, values);
  return (gone) => {
    const { count, xx } = follow(gone);
    return count > correction ? xx / (count - correction) : NaN;
  };
}

export function correlation(xs: number[], ys: number[]): Statistic {
  const follow = moments(xs, ys);
  return (gone) => {
    const { xx, yy, xy } = follow(gone), spread = xx * yy;
    // The product can overflow, but two roots can miss a round 1.
    const scale = spread > 0 && spread < Infinity ? Math.sqrt(spread) : Math.sqrt(xx) * Math.sqrt(yy);
    return scale ? Math.max(-1, Math.min(1, xy / scale)) : NaN;
  };
}

/** The means of some pairs, and the sums of the products of their distances from those. */
type Moments = Record<"count" | "x" | "y" | "xx" | "yy" | "xy", number>;

const NONE: Moments = { count: 0, x: 0, y: 0, xx: 0, yy: 0, xy: 0 };
/** Up to here a window is worked out afresh, which gives round figures for round values. */
const FEW = 32;

/**
 * Taking a large value back out of a sum would take the small ones along, so nothing is subtracted. The window is an
 * older part, with the moments of each of its tails, and a newer part that only grows.
 */
function moments(xs: number[], ys: number[]): (gone: number) => Moments {
  let tails: Moments[] = [], newer = NONE, split = 0, added = 0, origin = 0, isAsked = false;
  // Measuring from a pair inside the window keeps the digits of values that are large and close.
  const pair = (at: number) => ({ count: 1, x: xs[at] - xs[origin], y: ys[at] - ys[origin], xx: 0, yy: 0, xy: 0 });
  return (gone) => {
    if (!isAsked || xs.length - gone <= FEW) return (isAsked = true, inTwoPasses(xs, ys, gone));
    if (gone > origin) {
      [tails, newer, split, added, origin] = [[NONE], NONE, xs.length, xs.length, xs.length - 1];
      for (let at = split - 1; at >= gone; at--) tails.push(merge(tails.at(-1)!, pair(at)));
    }
    while (added < xs.length) newer = merge(newer, pair(added++));
    return split ? merge(tails[split - gone], newer) : newer;
  };
}

/** Chan's rule. */
function merge(a: Moments, b: Moments): Moments {
  const count = a.count + b.count, share = b.count / count, weight = a.count * share;
  const dx = b.x - a.x, dy = b.y - a.y;
  return {
    count,
    x: a.x + dx * share,
    y: a.y + dy * share,
    xx: a.xx + b.xx + dx * dx * weight,
    yy: a.yy + b.yy + dy * dy * weight,
    xy: a.xy + b.xy + dx * dy * weight,
  };
}

function inTwoPasses(xs: number[], ys: number[], from: number): Moments {
  const count = xs.length - from;
  let x = 0, y = 0, xx = 0, yy = 0, xy = 0;
  for (let at = from; at < xs.length; at++) x += xs[at] - xs[from], y += ys[at] - ys[from];
  x /= count, y /= count;
  for (let at = from; at < xs.length; at++) {
    const dx = xs[at] - xs[from] - x, dy = ys[at] - ys[from] - y;
    xx += dx * dx, yy += dy * dy, xy += dx * dy;
  }
  return { count, x, y, xx, yy, xy };
}
