// Keeps a cell's last few workspaces, so that a second query loads and copies nothing.
import { connect, READ_SCHEMA } from "../engines/sqlite/connection.ts";
import { MEMORY } from "../source.ts";
import { onceMark, versionOf } from "./version.ts";
import { Workspace } from "./workspace.ts";

const MAX_KEPT = 3;
/** A handle on a file can stop its owner deleting it, so one is kept long only where that saves real work. */
const [BRIEF_MS, LONG_MS] = [250, 60_000];

const kept = new Map<string, { version: string; workspace: Workspace; timer?: ReturnType<typeof setTimeout> }>();

/** Lends the workspace whose own database is the file at `path`, or `:memory:`. */
export async function withWorkspace<T>(path: string, work: (workspace: Workspace) => Promise<T>): Promise<T> {
  const isScratch = path === MEMORY;
  const version = isScratch ? "" : onceMark(Deno.statSync(path)) ?? versionOf(path);
  if (kept.get(path)?.version !== version) close(path);
  const entry = kept.get(path) ??
    { version, workspace: new Workspace(connect(path, { readOnly: !isScratch }), isScratch) };
  clearTimeout(entry.timer);
  kept.delete(path);
  try {
    // A WAL database keeps its version when its schema changes.
    entry.workspace.db.prepare(READ_SCHEMA).all();
    return await work(entry.workspace);
  } finally {
    kept.set(path, entry);
    entry.timer = setTimeout(() => close(path), isScratch || entry.workspace.costly ? LONG_MS : BRIEF_MS);
    if (kept.size > MAX_KEPT) close(kept.keys().next().value!);
  }
}

function close(path: string): void {
  clearTimeout(kept.get(path)?.timer);
  kept.get(path)?.workspace.db.close();
  kept.delete(path);
}
