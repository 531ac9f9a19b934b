// How many bytes things take in a reply.
import { Buffer } from "node:buffer";

export const sizeOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

/** The first items of a list that fit in `room` bytes, and never none of them. */
export function takeFitting<T>(items: Iterable<T>, room: number): T[] {
  const taken = [];
  for (const item of items) {
    if ((room -= sizeOf(item) + 1) < 0 && taken.length) break;
    taken.push(item);
  }
  return taken;
}
