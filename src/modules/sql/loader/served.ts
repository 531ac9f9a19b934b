// Entries of `files` that are queries of a server. The rows pass from the cell that has the network to one that has none.
import { join } from "node:path";
import type { Call } from "../../../core/call.ts";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { distinctNames } from "../../../formats/tables/names.ts";
import type { Column, Doubt, Note } from "../../../formats/tables/table.ts";
import { parseQueryEntry } from "../data/entries.ts";
import { type DatabaseSpec, usable } from "../data/spec.ts";
import type { ServedColumn } from "../database/column_kind.ts";
import { queryRows } from "../database/query_rows.ts";
import { loader } from "./cell.ts";
import { draftName } from "./drafts.ts";
import { discard } from "./sweep.ts";

const CLEAN_UP_MS = 5000;

export async function withServed<T>(
  entries: unknown[],
  call: Call,
  work: (served: DatabaseSpec[]) => Promise<T>,
): Promise<T> {
  const queries = entries.map(parseQueryEntry), files = queries.map(draftName);
  try {
    const served = [];
    for (const [at, query] of queries.entries()) served.push(await fetchTable(query, files[at], call));
    return await work(served);
  } finally {
    // A running cell is quicker, but it may have been killed.
    await call.in(loader, { signal: AbortSignal.timeout(CLEAN_UP_MS) }).discard(files).catch(() =>
      discard(files, call)
    );
  }
}

async function fetchTable(
  { as, ...query }: ReturnType<typeof parseQueryEntry>,
  file: string,
  call: Call,
): Promise<DatabaseSpec> {
  const name = usable(as);
  let columns: Column[] = [], notes: Note[] = [], rowCount = 0, appending: Promise<unknown> | undefined;
  await queryRows(call, query, async (batch) => {
    if (!batch.columns.length) throw invalid(`The query for ${quote(name)} gives no columns`, "Select at least one");
    const names = distinctNames(batch.columns.map(({ name }) => name));
    columns = batch.columns.map((column, at) => toColumn(column, names[at]));
    notes = [
      ...batch.notes.map((text) => ({ text })),
      ...names.flatMap((column, at) =>
        batch.columns[at].notes.map((text) => ({ column, text: `In ${quote(column)}, ${text}` }))
      ),
    ];
    await (appending = call.in(loader).append(file, name, { columns, rows: batch.rows }));
    rowCount += batch.rows.length;
    // A query that is stopped waits for no batch, which could then make the file again after its removal.
  }).finally(() => appending?.catch(() => {}));
  const about = { names: columns.map(({ name }) => name), columns, rowCount, notes, rowDoubts: [] };
  const path = join(call.policy.cacheDir, file), shown = `the query of ${query.database ?? "the server"}`;
  return { name, table: name, shown, path, about, versions: {}, once: file, bytes: rowCount * columns.length * 8 };
}

/** Text would put 9 after 10, so numbers that must be text are not ordered without a CAST. */
function toColumn({ type, boolean, overlong }: ServedColumn, name: string): Column {
  const reason = `no number of SQLite's holds every digit of ${overlong}`;
  const doubt: Doubt = { kind: "number", allows: "arithmetic", reason, fixes: [] };
  return { name, type, boolean, ...overlong && { doubt } };
}
