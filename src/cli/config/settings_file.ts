import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { realPath } from "../../sandbox/real_path.ts";

const BOM = "\uFEFF";
/** These files often hold other servers' keys. */
const PRIVATE = 0o600;

export interface Outcome {
  changed: boolean;
  backup?: string;
}

/** Rewrites a file in one step, keeping its mode, any link to it and a backup. If `edit` throws, nothing is touched. */
export function editFile(path: string, edit: (text: string) => string): Outcome {
  const file = realPath(path);
  const exists = existsSync(file);
  const before = exists ? readText(file) : "";
  const mark = before.startsWith(BOM) ? BOM : "";
  const after = mark + edit(before.slice(mark.length));
  if (after === before) return { changed: false };

  const mode = (exists && Deno.statSync(file).mode || PRIVATE) & 0o777;
  // Renaming over it would succeed.
  if (!(mode & 0o200)) throw new Error("it is read-only");
  Deno.mkdirSync(dirname(file), { recursive: true });
  const backup = exists ? `${path}.holdall-backup` : undefined;
  if (backup) replace(backup, before, mode);
  replace(file, after, mode);
  return { changed: true, backup };
}

function readText(file: string): string {
  const bytes = Deno.readFileSync(file);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("it is not saved as UTF-8");
  }
}

function replace(file: string, text: string, mode: number): void {
  const draft = Deno.makeTempFileSync({ dir: dirname(file), prefix: ".holdall-" });
  try {
    Deno.writeTextFileSync(draft, text, { mode });
    Deno.renameSync(draft, file);
  } catch (error) {
    Deno.removeSync(draft);
    throw error;
  }
}
