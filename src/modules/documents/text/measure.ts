/** A unit of size. Positions are always UTF-16 offsets. */
export interface Measure {
  fits(text: string, start: number, end: number, size: number): boolean;
  /** About where `size` units after `start` end, and no further than `end`. */
  ahead(text: string, start: number, end: number, size: number): number;
  /** About where the last `size` units before `end` begin, and no earlier than `start`. */
  behind(text: string, start: number, end: number, size: number): number;
}

export const CHARS: Measure = {
  fits: (_text, start, end, size) => end - start <= size,
  ahead: (_text, start, end, size) => Math.min(end, start + size),
  behind: (_text, start, end, size) => Math.max(start, end - size),
};
