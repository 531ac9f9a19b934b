import { jsonBytes } from "../../core/reply_size.ts";

/** The first items of a list that fit in `room` bytes, and never none of them. */
export function takeFitting<T>(items: Iterable<T>, room: number): T[] {
  const taken = [];
  for (const item of items) {
    if ((room -= jsonBytes(item) + 1) < 0 && taken.length) break;
    taken.push(item);
  }
  return taken;
}
