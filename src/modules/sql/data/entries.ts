// An entry of `files`. Its schema is checked here and not published, since several tools would each repeat it.
import * as z from "zod";
import { argumentParser } from "../../../core/arguments.ts";
import { invalid, messageOf } from "../../../core/errors.ts";
import { portableSchema } from "../../../core/schema.ts";

const name = z.string().regex(/^[^\0]+$/, "give a name");

export const parseFileEntry = parser(z.strictObject({
  path: z.string(),
  as: name.optional(),
  sheet: z.union([z.string(), z.int().transform(String)]).optional(),
  range: z.string().optional(),
  headerRow: z.int().min(0).optional(),
  dataRow: z.int().min(1).optional(),
  delimiter: z.string().transform((mark) => /^(\\t|tab)$/i.test(mark) ? "\t" : mark)
    .pipe(z.string().regex(/^[^"\r\n\ufeff]$/, "give one character that is not a quote or a line end")).optional(),
  quotes: z.boolean().optional(),
  orient: z.enum(["index", "columns"]).optional(),
  decimal: z.enum([".", ","]).optional(),
  dateOrder: z.enum(["dmy", "mdy", "ymd"]).optional(),
  types: z.record(z.string(), z.enum(["number", "date", "text"])).optional(),
  keepFooter: z.boolean().optional(),
  encoding: z.string().optional(),
}));

export const parseQueryEntry = parser(z.strictObject({
  database: z.string().optional(),
  sql: z.string(),
  params: z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]).optional(),
  as: name,
}));

function parser<Schema extends z.ZodType>(schema: Schema): (entry: unknown) => z.output<Schema> {
  let parse: ReturnType<typeof argumentParser> | undefined;
  return (entry) => {
    parse ??= argumentParser(schema, portableSchema("files", schema));
    try {
      return parse(entry) as z.output<Schema>;
    } catch (error) {
      throw invalid(`In files: ${messageOf(error)}`, "sqlite_manual explains each option");
    }
  };
}
