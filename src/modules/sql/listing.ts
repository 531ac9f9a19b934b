// A whole schema as text, one line a table.
import { clip } from "../../core/json.ts";
import { type Cut, cut } from "../../core/paging.ts";
import { jsonBytes } from "../../core/reply_size.ts";
import type { Engine, Filter, Relation } from "./engine.ts";
import { takeFitting } from "./sizes.ts";
import { fullName, schemaLine } from "./schema_line.ts";

export interface ListRequest extends Filter {
  limit?: number;
  offset: number;
}

export interface TableList extends Cut {
  tables: string[];
  views: string[];
  schema: string;
  total: number;
  notes?: string[];
}

interface Lines {
  lines: string[];
  notes: string[];
}

/** Room for the reply's other fields, and for our own notes. */
const FRAME_BYTES = 400;
const NOTES_BYTES = 3000;
const BATCH = 50;
const NAMES_FIRST = "The schema is too large for one reply, so all the names come first, and then their lines. " +
  "Pass pattern or column to get the lines that you need";

/**
 * With a `limit`, a page is that many tables. Otherwise a schema that passes `budget` bytes is paged as one list of all
 * the names and then all the lines, so that the first reply shows what there is.
 */
export async function listTables(engine: Engine, request: ListRequest, budget: number): Promise<TableList> {
  const all = await engine.relations(request), total = all.length;
  const { offset, limit } = request;
  const reply = (named: Relation[], { lines, notes }: Lines, paging: Cut): TableList => ({
    tables: named.filter(({ isView }) => !isView).map(fullName),
    views: named.filter(({ isView }) => isView).map(fullName),
    schema: lines.join("\n"),
    total,
    ...paging,
    ...notes.length > 0 && { notes },
  });
  if (limit !== undefined) {
    const named = all.slice(offset, offset + limit);
    return reply(named, await linesOf(engine, named, Infinity), cut(offset, named.length, offset + limit < total));
  }

  const room = budget - FRAME_BYTES;
  const roomAfter = (named: Relation[]) => room - jsonBytes(named.map(fullName));
  const first = await linesOf(engine, all, roomAfter(all), total === 1);
  if (first.lines.length === total) {
    return reply(all.slice(offset), { ...first, lines: first.lines.slice(offset) }, { truncated: false });
  }
  const rest = all.slice(offset), named = rest.slice(0, takeFitting(rest.map(fullName), room).length);
  const described = named.length < rest.length ? [] : all.slice(Math.max(0, offset - total));
  const { lines, notes } = await linesOf(engine, described, roomAfter(named), !named.length);
  const count = named.length + lines.length;
  if (named.length) notes.unshift(NAMES_FIRST);
  return reply(named, { lines, notes }, cut(offset, count, offset + count < 2 * total));
}

/** The first lines that fit in `room` bytes. With `atLeastOne`, a line that never could is shortened. */
async function linesOf(engine: Engine, relations: Relation[], room: number, atLeastOne = false): Promise<Lines> {
  const lines: string[] = [], notes: string[] = [];
  let notesRoom = NOTES_BYTES;
  const result = () => ({
    lines,
    notes: notesRoom < 0 ? [...notes, "sqlite_describe_table has each table's other notes"] : notes,
  });
  for (let start = 0; start < relations.length && room > 0; start += BATCH) {
    const batch = relations.slice(start, start + BATCH);
    for (const [at, outline] of (await engine.outlines(batch)).entries()) {
      const given = "unreadable" in outline ? [] : (outline.notes ?? []).map((note) => clip(note, 800));
      const own = given.filter((note) => (notesRoom -= jsonBytes(note) + 1) >= 0);
      if (own.length) room -= jsonBytes(own);
      const line = schemaLine(engine, batch[at], outline, atLeastOne && !lines.length ? room : Infinity);
      if ((room -= jsonBytes(line)) < 0 && (lines.length || !atLeastOne)) return result();
      lines.push(line);
      notes.push(...own);
    }
  }
  return result();
}
