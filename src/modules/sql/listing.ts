// A whole schema as text, one line a table.
import { type Cut, page, type Paging } from "../../core/paging.ts";
import type { Engine, Filter, Outline, Relation } from "./engine.ts";

export interface TableList extends Cut {
  tables: string[];
  views: string[];
  schema: string;
  notes?: string[];
}

const MAX_NOTES = 20;

export async function listTables(engine: Engine, args: Filter & Paging): Promise<TableList> {
  const { items, ...cut } = page(await engine.relations(args), args);
  const outlines = await engine.outlines(items);
  const names = (views: boolean) => items.filter(({ isView }) => isView === views).map(({ name }) => name);
  const schema = items.map((relation, at) => schemaLine(engine, relation, outlines[at])).join("\n");
  const notes = outlines.flatMap((outline) => "unreadable" in outline ? [] : outline.notes ?? []);
  if (notes.length > MAX_NOTES) notes.splice(MAX_NOTES, Infinity, "sqlite_describe_table has each table's other notes");
  return { tables: names(false), views: names(true), schema, ...cut, ...notes.length > 0 && { notes } };
}

/** As in: `Album(AlbumId INTEGER PK, Title TEXT, ArtistId INTEGER -> Artist.ArtistId) 347 rows`. */
function schemaLine(engine: Engine, { name, isView }: Relation, outline: Outline | { unreadable: string }): string {
  const spell = (name: string) => engine.spell(name).replaceAll("\n", "\\n");
  if ("unreadable" in outline) return `${spell(name)}: ${outline.unreadable}`;
  const group = (names: string[]) => `(${names.map(spell).join(", ")})`;
  const columns = outline.columns.map(({ name, type, isKey }) => {
    const targets = outline.foreignKeys.filter(({ columns }) => columns.length === 1 && columns[0] === name)
      .map(({ table, references }) => `-> ${[table, ...references].map(spell).join(".")}`);
    return [spell(name), type.replace(/\s+/g, " "), isKey && "PK", ...targets].filter(Boolean).join(" ");
  });
  const composite = outline.foreignKeys.filter(({ columns }) => columns.length > 1)
    .map(({ columns, table, references }) => `${group(columns)} -> ${spell(table)}${group(references)}`);
  return `${spell(name)}(${[...columns, ...composite].join(", ")}) ${isView ? "view" : `${outline.rowCount} rows`}`;
}
