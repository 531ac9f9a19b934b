import { defineTool } from "../../../core/module.ts";
import type { Policy } from "../../../core/policy.ts";

const FIXED = "Mode: fixed. One database is selected; leave dbPath out.";
const MANUAL = "Mode: manual. Pass dbPath, or call sqlite_open once. sqlite_status lists what is available. " +
  'Relative paths start at the first root. ":memory:" lasts one call.';

const DATA_FILES =
  `Data files: csv, tsv, json, jsonl and xlsx, to 1 GB, as dbPath, in a folder that is dbPath, or in files. \
Each is a table named after its stem (stem_sheet if a workbook has several). Double-quote a name with spaces or dashes.
files adds data files, or another database's tables, for one call. An entry is a path, or {path} with any of: \
as (table name), sheet (a sheet, a database's table or a JSON path such as result.items), headerRow (from 1; 0 for none), \
dataRow (the first line of data), delimiter, quotes (false if they are plain text), \
orient ("index" or "columns": each key of a JSON object is a row, or a column), \
decimal ("." or ","), dateOrder ("dmy" or "mdy"; it also reads two-digit years, as 1969 to 2068), \
keepFooter (a last row of totals), encoding. To set these for dbPath itself, name it in files too.
Text is UTF-8 unless encoding names another. Types come from every row: a column is numeric only if nothing is lost, \
and dates become ISO text where day and month are certain. A time keeps its offset: date functions give UTC, \
and substr(x, 1, 10) the local day. Nested JSON is JSON text: use ->>. Read the notes in a reply: \
they name what was skipped or left as text.`;
const WRITING =
  `Writing: sqlite_execute runs its statements in one transaction, all or none; with several, name the params. \
dryRun reports and rolls back. To import, use CREATE TABLE t AS SELECT with files. To rebuild a table that others refer to, \
pass foreignKeys: false. sqlite_export writes every row of a query to a file. sqlite_open with create makes a database.`;

function text({ db, timeoutMs, writable }: Policy): string {
  return `${db ? FIXED : MANUAL}
Each call sees the files as they are now. sqlite_list_tables gives the whole schema.
sqlite_query runs one SELECT, WITH, VALUES, EXPLAIN or reading PRAGMA. Text goes in 'single' quotes, names in "double".
Placeholders: ? or ?1 with an array in params; :name, @name or $name with an object whose keys have no prefix. Booleans bind as 1 and 0.
Values that JSON cannot hold, in results and params: {"$int":"9007199254740993"}, {"$real":"Infinity"}, {"$base64":"AP8="}.
Limits: 200 rows and 24,000 bytes a reply (limit to 10,000; maxBytes to 1 M), ${
    timeoutMs / 1000
  } s a call, 64 MB a value. \
A cut reply has truncated and nextOffset; page with ORDER BY. A cell too large is {"$clipped":"its start","length":N}.
Added functions: sqrt, pow, exp, ln, log, log2, log10, floor, ceil, trunc, mod, pi, degrees, radians, trigonometry. \
Aggregates, also as windows: median(x), percentile(x, 0..100), percentile_cont and percentile_disc(x, 0..1), stddev and variance (of a sample), stddev_pop, var_pop. \
x REGEXP pattern takes JavaScript's syntax, and (?i) to ignore case.
Also built in: JSON, FTS5, window and date functions. 7 / 2 is 3: write 7.0 / 2.
${DATA_FILES}${writable.length ? `\n${WRITING}` : ""}`;
}

export const manual = defineTool({
  name: "sqlite_manual",
  description: "Read how the SQL tools work: modes, placeholders, limits, added functions and data file options.",
  effect: "read",
  run: (_args, { policy }) => ({ manual: text(policy) }),
});
