// The schema of a source that has data files in it.
import { DatabaseSync } from "node:sqlite";
import { isToolError } from "../../../core/errors.ts";
import { page, type Paging } from "../../../core/paging.ts";
import { schemaLine, type TableList, tableList } from "../engines/sqlite/schema.ts";
import type { DataSource } from "./data_source.ts";

const MAX_NOTES = 20;

export async function listTables(
  data: DataSource,
  { pattern = "%", ...paging }: Paging & { pattern?: string },
): Promise<TableList & { notes?: string[] }> {
  const all = await data.relations();
  const matcher = new DatabaseSync(":memory:");
  const like = matcher.prepare("SELECT 1 WHERE ? LIKE ?");
  const matching = all.filter(({ name }) => like.all(name, pattern).length).sort((a, b) => a.name < b.name ? -1 : 1);
  matcher.close();
  const { items, ...cut } = page(matching, paging);
  const lines: string[] = [], notes: string[] = [];
  for (const relation of items) {
    try {
      lines.push(await data.withTable(relation.name, (db, own) => (notes.push(...own), schemaLine(db, relation))));
    } catch (error) {
      // One unreadable file must not hide the rest.
      if (!isToolError(error) || all.length === 1) throw error;
      lines.push(`${relation.name}: ${[error.message, error.hint].filter(Boolean).join(". ")}`);
    }
  }
  if (notes.length > MAX_NOTES) notes.splice(MAX_NOTES, Infinity, "sqlite_describe_table has each table's other notes");
  return { ...tableList(items, lines), ...cut, ...notes.length > 0 && { notes } };
}
