// Clears up after a server that was killed outright.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { entriesOf } from "./discover.ts";
import type { Surroundings } from "./source.ts";
import { openForWriting } from "./engines/sqlite/write/open.ts";
import { discardIfAbandoned } from "./export/draft.ts";

/** Past this, a draft waits for the next export to its folder, and a journal for the next use of its database. */
const MAX_ENTRIES = 20_000;

/** Removes abandoned drafts from the writable folders, nearest first, and rolls back writes that were cut short. */
export function sweep(ctx: Surroundings): void {
  const folders = ctx.policy.writable.map(({ real }) => real);
  let seen = 0;
  for (const folder of folders) {
    if (seen > MAX_ENTRIES) return;
    // A writable place may be one database.
    rollBackIfCutShort(folder, ctx);
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      seen++;
      if (entry.isDirectory) {
        if (!/^(\.|node_modules$)/.test(entry.name)) folders.push(path);
      } else if (path.endsWith("-journal")) rollBackIfCutShort(path.slice(0, -"-journal".length), ctx);
      else discardIfAbandoned(folder, entry.name);
    }
  }
}

/** SQLite rolls a dead writer's journal back as it first reads, and leaves a live one alone. */
function rollBackIfCutShort(dbPath: string, ctx: Surroundings): void {
  try {
    if (existsSync(`${dbPath}-journal`)) openForWriting(dbPath, ctx).db.close();
  } catch {
    // A call that uses it will say what is wrong.
  }
}
