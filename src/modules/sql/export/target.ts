import { existsSync } from "node:fs";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import type { Surroundings } from "../source.ts";
import { createDraft, discardDraft, draftPath, type Target } from "./draft.ts";
import { Output } from "./output.ts";

/** Has `write` fill a draft, and gives that the target's name only when it is whole. `sources` are never replaced. */
export async function saveFile(
  ctx: Surroundings,
  target: Target,
  sources: string[],
  write: (output: Output) => unknown,
) {
  const path = ctx.paths.write(target.path), draft = draftPath(target, ctx);
  checkTarget(path, target, sources);
  try {
    // The lock on it lasts until it has its final name.
    using file = createDraft(draft, path, target.path);
    const output = new Output(file);
    await write(output);
    const bytes = output.finish();
    checkTarget(path, target, []);
    Deno.renameSync(draft, path);
    return { path, bytes };
  } finally {
    discardDraft(ctx, target);
  }
}

function checkTarget(path: string, { path: shown, overwrite }: Target, sources: string[]): void {
  if (!existsSync(path)) return;
  const { isFile, dev, ino } = Deno.statSync(path);
  if (!isFile) throw invalid(`Cannot export to ${quote(shown)}: it is no file`);
  // Where case is ignored, one file has several real paths.
  const isSame = (other: Deno.FileInfo) => Boolean(ino) && other.ino === ino && other.dev === dev;
  if (sources.some((source) => source === path || isSame(Deno.statSync(source)))) {
    throw invalid(`Cannot export to ${quote(shown)}: the query reads that file`, "Export to another path");
  }
  if (!overwrite) throw invalid(`${quote(shown)} exists already`, "Pass overwrite, or another path");
}
