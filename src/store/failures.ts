// Says what is wrong with a store, and what to do about it.
import { isToolError, messageOf, ToolError } from "../core/errors.ts";

// By message, since not every error of node:sqlite carries a code.
const BUSY = /database is locked|locking protocol/;
const FULL = /disk is full|no space left|quota exceeded/i;
const IO = /disk I\/O error/;
const DENIED = /readonly database|unable to open database|read-only file system|permission denied|not permitted/i;
const DAMAGED = /not a database|image is malformed|malformed database|corrupt|unsupported file format/;
const NO_FOLDER = /not a directory|file exists/i;

const SQLITE_CORRUPT_VTAB = 267;

const ELSEWHERE = "or have the operator pass another --data-dir";

export function isBusy(error: unknown): boolean {
  return !isToolError(error) && BUSY.test(messageOf(error));
}

export function damaged(path: string, detail: string): ToolError {
  return new ToolError("internal_error", `The store ${path} is corrupt (${detail}). It was left as it is`, {
    hint: "Stop Holdall, then restore the store's folder from a backup, or move it away to start an empty one",
  });
}

export function brokenIndex(): ToolError {
  return new ToolError("internal_error", "The store's search index is corrupt. Nothing was changed", {
    hint: "Call beacon_reindex, which builds it again from what is saved",
  });
}

export function tooNew(path: string, found: number, known: number): ToolError {
  return new ToolError(
    "unsupported",
    `The store ${path} has schema version ${found}, newer than this Holdall's ${known}. It was left as it is`,
    { hint: "Upgrade Holdall, or have the operator pass another --store" },
  );
}

/** The caller's form of a failure of the disk or the file. Any other error comes back as it is. */
export function explain(error: unknown, path: string): unknown {
  if (isToolError(error) || error instanceof Deno.errors.NotCapable) return error;
  const message = messageOf(error);
  if (BUSY.test(message)) {
    return new ToolError("busy", `Another process keeps the store ${path} locked. Nothing was changed`, {
      hint: "Try again shortly",
    });
  }
  if (FULL.test(message) || IO.test(message)) {
    const cause = FULL.test(message) ? "is full" : "is full or failing";
    return new ToolError("internal_error", `The disk that holds the store ${path} ${cause}. Nothing was changed`, {
      hint: `Free some space and try again, ${ELSEWHERE}`,
    });
  }
  if (DENIED.test(message) || NO_FOLDER.test(message)) {
    const cause = DENIED.test(message)
      ? "it or its folder is read-only or closed to this user"
      : "a file is in the way";
    return new ToolError("permission_denied", `Cannot use the store ${path}: ${cause}. Nothing was changed`, {
      hint: `Make that a writable folder, ${ELSEWHERE}`,
    });
  }
  if ((error as { errcode?: number }).errcode === SQLITE_CORRUPT_VTAB || /^fts5: corrupt/.test(message)) {
    return brokenIndex();
  }
  return DAMAGED.test(message) ? damaged(path, message) : error;
}
