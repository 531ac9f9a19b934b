// An export is written to a hidden draft beside its target. The draft is locked for as long as its writer lives.
import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Surroundings } from "../source.ts";
import { explainMissingFolder } from "../engines/sqlite/write/open.ts";

const DRAFT = /^\.holdall-[\da-f-]{36}\.tmp$/;

export interface Target {
  /** Names the draft, so that another cell can remove it. */
  id: string;
  path: string;
  overwrite?: boolean;
}

export function draftPath({ path, id }: Target, { paths }: Surroundings): string {
  const draft = join(dirname(paths.write(path)), `.holdall-${id}.tmp`);
  if (paths.mayWrite(draft)) return draft;
  throw new ToolError("permission_denied", `Cannot export to ${quote(path)}: its folder is not writable`, {
    hint: "An export is written beside the old file first. Have the operator give --writable the folder",
  });
}

/** A file that is replaced stays as private as it was. */
export function createDraft(draft: string, target: string, shown: string): Deno.FsFile {
  const mode = existsSync(target) ? Deno.statSync(target).mode ?? undefined : undefined;
  try {
    for (const { name } of Deno.readDirSync(dirname(draft))) discardIfAbandoned(dirname(draft), name);
    const file = Deno.openSync(draft, { write: true, createNew: true, mode: mode && mode & 0o777 });
    file.lockSync(true);
    if (existsSync(draft)) return file;
    // Another cell took it for abandoned just before it was locked.
    file.close();
    return createDraft(draft, target, shown);
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) {
      throw new ToolError("permission_denied", `Cannot export to ${quote(shown)}: its folder is read-only`);
    }
    throw explainMissingFolder(error, shown);
  }
}

export function discardDraft(ctx: Surroundings, target: Target): void {
  const draft = draftPath(target, ctx);
  if (existsSync(draft)) rmSync(draft);
}

/** Removes the file if it is the draft of a writer that was killed. */
export function discardIfAbandoned(folder: string, name: string): void {
  if (!DRAFT.test(name)) return;
  try {
    using file = Deno.openSync(join(folder, name), { write: true });
    if (file.tryLockSync(true)) rmSync(join(folder, name));
  } catch {
    // It is another user's, or its writer has just finished.
  }
}
