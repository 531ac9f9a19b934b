import * as z from "zod";
import { defineTool } from "../../../core/module.ts";
import { reader } from "../cells.ts";
import { joinedPage } from "../database/pages.ts";
import { queryInput, sourceInput } from "../inputs.ts";
import { isQuery } from "../loader/host.ts";
import { onSource } from "../selection.ts";

export const query = defineTool({
  name: "sqlite_query",
  description: "Run one read-only SQLite statement on a database, or on csv, json, parquet and Excel files: each is " +
    "a table named after its stem. Has median, stddev and REGEXP. If `truncated`, aggregate or go on from `nextOffset`.",
  effect: "read",
  input: z.strictObject({ ...queryInput, ...sourceInput }),
  run(args, call) {
    if (!args.files?.some(isQuery)) return onSource(args, call, (source) => call.in(reader).query(source, args));
    // Each page runs a server's query again.
    return joinedPage(
      call,
      [args.dbPath, args.files],
      args,
      (start) => onSource(args, call, (source) => call.in(reader).queryAfter(source, args, start)),
    );
  },
});
