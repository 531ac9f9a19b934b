// An entry of `files`. Its schema is checked here and not published, since four tools would each repeat it.
import * as z from "zod";
import { type ArgumentParser, argumentParser } from "../../../core/arguments.ts";
import { invalid, messageOf } from "../../../core/errors.ts";
import { portableSchema } from "../../../core/schema.ts";
import type { ReadOptions } from "../../../formats/tables/table.ts";

export interface FileEntry extends ReadOptions {
  path: string;
  as?: string;
}

const ENTRY = z.strictObject({
  path: z.string(),
  as: z.string().regex(/^[^\0]+$/, "give a name").optional(),
  sheet: z.union([z.string(), z.int().transform(String)]).optional(),
  headerRow: z.int().min(0).optional(),
  dataRow: z.int().min(1).optional(),
  delimiter: z.string().transform((mark) => /^(\\t|tab)$/i.test(mark) ? "\t" : mark)
    .pipe(z.string().regex(/^[^"\r\n\ufeff]$/, "give one character that is not a quote or a line end")).optional(),
  quotes: z.boolean().optional(),
  orient: z.enum(["index", "columns"]).optional(),
  decimal: z.enum([".", ","]).optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  keepFooter: z.boolean().optional(),
  encoding: z.string().optional(),
});

let parse: ArgumentParser | undefined;

export function parseEntry(entry: unknown): FileEntry {
  if (typeof entry === "string") return { path: entry };
  parse ??= argumentParser(ENTRY, portableSchema("files", ENTRY));
  try {
    return parse(entry) as FileEntry;
  } catch (error) {
    throw invalid(`In files: ${messageOf(error)}`, "sqlite_manual explains each option");
  }
}
