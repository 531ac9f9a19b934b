// Entries of `files` that are queries of a server. The rows pass from the cell that has the network to one that has none.
import { join } from "node:path";
import type { Call } from "../../../core/call.ts";
import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { distinctNames } from "../../../formats/tables/names.ts";
import type { Column, Doubt } from "../../../formats/tables/table.ts";
import { parseQueryEntry } from "../data/entries.ts";
import { type DatabaseSpec, usable } from "../data/spec.ts";
import { queryRows } from "../database/query_rows.ts";
import { loader } from "./cell.ts";

const CLEAN_UP_MS = 5000;

export async function withServed<T>(
  entries: unknown[],
  call: Call,
  work: (served: DatabaseSpec[]) => Promise<T>,
): Promise<T> {
  const queries = entries.map(parseQueryEntry), files = queries.map(() => `${crypto.randomUUID()}.tmp`);
  try {
    const served = [];
    for (const [at, query] of queries.entries()) served.push(await fetchTable(query, files[at], call));
    return await work(served);
  } finally {
    await call.in(loader, { signal: AbortSignal.timeout(CLEAN_UP_MS) }).discard(files).catch(() => {});
  }
}

async function fetchTable(
  { as, ...query }: ReturnType<typeof parseQueryEntry>,
  file: string,
  call: Call,
): Promise<DatabaseSpec> {
  const name = usable(as);
  let columns: Column[] | undefined, rowCount = 0;
  await queryRows(call, query, async (batch) => {
    if (!batch.columns.length) throw invalid(`The query for ${quote(name)} gives no columns`, "Select at least one");
    const names = distinctNames(batch.columns.map(({ name }) => name));
    columns ??= batch.columns.map(({ type, decimal, boolean }, at) => {
      const reason = `it is text, to keep every digit of decimals such as ${decimal}`;
      const doubt: Doubt = { kind: "number", allows: "arithmetic", reason, fixes: [] };
      return { name: names[at], type: type || "BLOB", boolean, ...decimal && { doubt } };
    });
    await call.in(loader).append(file, name, { columns, rows: batch.rows });
    rowCount += batch.rows.length;
  });
  const about = { names: columns!.map(({ name }) => name), columns: columns!, rowCount, notes: [], rowDoubts: [] };
  const path = join(call.policy.cacheDir, file), shown = `the query of ${query.database ?? "the server"}`;
  return { name, table: name, shown, path, about, versions: {}, once: file, bytes: rowCount * columns!.length * 8 };
}
