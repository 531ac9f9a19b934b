// What is on a page, in points. x runs along the lines of text, and y down the page.
import type { Link } from "../markdown/inline.ts";

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Font {
  bold: boolean;
  mono: boolean;
}

/** A word, or the part of one that is set in one way. It starts as a single character. */
export interface Word extends Box {
  text: string;
  /** The line that it stands on. */
  base: number;
  size: number;
  /** Its place in the order of drawing, which is usually the order of reading. */
  order: number;
  /** Whether a space follows. */
  spaced: boolean;
  font: Font;
  /** Set for a form's value or the like, whose width is a guess. */
  typed?: boolean;
  struck?: boolean;
  link?: Link;
}

/** A straight line, level or upright, as a box with no thickness. */
export type Rule = Box;

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const middleX = (box: Box): number => (box.left + box.right) / 2;
export const middleY = (box: Box): number => (box.top + box.bottom) / 2;
export const isLevel = (rule: Rule): boolean => rule.top === rule.bottom;

/** The place of text of that size on that line, whatever its letters are. */
export function standingOn(base: number, size: number): Pick<Word, "base" | "size" | "top" | "bottom"> {
  return { base, size, top: base - 0.75 * size, bottom: base + 0.2 * size };
}

/** How much of their widths two boxes share. It is negative by the gap between them. */
export function overlapX(a: Box, b: Box): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

export function overlapY(a: Box, b: Box): number {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
}

/** Whether the middle of `inner` lies in `outer`. */
export function holds(outer: Box, inner: Box): boolean {
  const x = middleX(inner), y = middleY(inner);
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

export function around(boxes: Box[]): Box {
  const all = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const box of boxes) extend(all, box);
  return all;
}

export function extend(box: Box, other: Box): void {
  box.left = Math.min(box.left, other.left);
  box.right = Math.max(box.right, other.right);
  box.top = Math.min(box.top, other.top);
  box.bottom = Math.max(box.bottom, other.bottom);
}

/** A box between two points of PDF's own space, where y runs up. */
export function between(x1: number, y1: number, x2: number, y2: number): Box {
  return { left: Math.min(x1, x2), right: Math.max(x1, x2), top: -Math.max(y1, y2), bottom: -Math.min(y1, y2) };
}

/** The box as a reader sees it whose lines run that many quarter turns to the left. */
export function turned({ left, right, top, bottom }: Box, turns: number): Box {
  if (turns % 4 === 0) return { left, right, top, bottom };
  return turned({ left: -bottom, right: -top, top: left, bottom: right }, turns - 1);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function share<T>(items: T[], test: (item: T) => unknown): number {
  return items.filter(test).length / (items.length || 1);
}

/** Cuts a list before each item for which `isBreak` holds. */
export function splitBefore<T>(items: T[], isBreak: (item: T, group: T[]) => unknown): T[][] {
  const groups: T[][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && !isBreak(item, group)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}
