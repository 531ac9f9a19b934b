// What the readers of xlsx, xls and ods have in common.
import type { Row } from "../fields.ts";
import { SAVE_AGAIN } from "../formats.ts";
import { type Progress, unreadable } from "../table.ts";
import type { MergeFiller } from "./merges.ts";

export interface Workbook {
  /** As in `Reading`. */
  isExport?: boolean;
  sheets(): Promise<{ all: string[]; used: string[] }>;
  /** The rows of a sheet, some at a time. It tells `merges` of each merged range before it gives that range's rows. */
  rows(sheet: string, merges: MergeFiller, progress: Progress): AsyncIterable<Row[]> | Iterable<Row[]>;
}

export function damaged(file: { shown: string }, reason: string): Error {
  return unreadable(file, `it is not a sound workbook: ${reason}`, { hint: SAVE_AGAIN });
}

export function locked(file: { shown: string }): Error {
  return unreadable(file, "it is encrypted with a password", { code: "unsupported", hint: SAVE_AGAIN });
}
