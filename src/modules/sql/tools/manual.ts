import { defineTool } from "../../../core/module.ts";
import type { Policy } from "../../../core/policy.ts";

const FIXED = "Mode: fixed. One database is selected; leave dbPath out.";
const MANUAL = `Mode: manual. Pass dbPath or files, or call sqlite_open once. sqlite_status lists what is available. \
Relative paths start at the first root. ":memory:" lasts one call.`;

const QUERIES = `Each call sees the files as they are now. sqlite_list_tables gives the schema; \
pattern and column narrow it.
sqlite_query runs one SELECT, WITH, VALUES, EXPLAIN or reading PRAGMA. Text goes in 'single' quotes, names in "double". \
7 / 2 is 3: write 7.0 / 2.
Placeholders: ? or ?1 with an array in params; :name, @name or $name with an object whose keys have no prefix. \
Booleans bind as 1 and 0.
Values that JSON cannot hold, in results and params: {"$int":"9007199254740993"}, {"$real":"Infinity"}, \
{"$base64":"AP8="}.
A cut reply has truncated and nextOffset; page with ORDER BY. A cell too large is {"$clipped":"its start","length":N}.`;

const FUNCTIONS = `Functions beside SQLite's JSON, FTS5, window and date ones: sqrt, pow, exp, ln, log, log2, log10, \
floor, ceil, trunc, mod, pi, degrees, radians, trigonometry; x REGEXP p, regexp_replace(x, p, '$1') (every match), \
regexp_extract(x, p, group?), split_part(x, sep, n), levenshtein, unaccent. Patterns are JavaScript's; (?i) ignores case.
Aggregates, also as windows: median, percentile(x, 0..100), percentile_cont and percentile_disc(x, 0..1), stddev and \
variance (of a sample), stddev_pop, var_pop, corr.`;

const DATA_FILES = `Data files: csv, tsv, txt, json, jsonl (each also .gz), parquet, xlsx, xls and ods, to 1 GB; as \
dbPath, in a folder that is dbPath, or in files. Each is a table named after its stem (stem_sheet if a workbook has \
several). A path with * (** for any folders) is one table of all that fit, named after its folder, with the column _file.
An entry of files is a path (another database too), {database, sql, as} (a server's query), or {path} with any of: as, \
sheet (also a database's table, or a JSON path), range ("A10:D40"), headerRow (from 1; 0 for none), dataRow, delimiter, \
quotes (false: plain text), orient ("index" or "columns"), decimal ("." or ","), dateOrder ("dmy", "mdy" or "ymd"), \
types ({column: "number", "date" or "text"}; misfits become NULL), keepFooter (rows like totals: true keeps, false \
drops), encoding. To set these for dbPath itself, name it in files too.
Amounts are numbers, 12% is 0.12, true and false are 1 and 0, dates are ISO text, and nested JSON is text (use ->>). \
A column in doubt is text to select, group and match. Computing with it or ordering it fails, and the hint has the entry \
to retry with.`;

const CHARTS = `Charts: sqlite_chart draws every row, in the query's order, and titles the axes by the columns' names. \
Select x first, then the numbers. For several series, select several numbers, or one and name the column that splits \
them in series. A heatmap takes x, series (its rows) and y; a histogram counts the raw values of x. ISO dates get a \
time axis.`;

const WRITING = `Writing: sqlite_execute runs its statements in one transaction, all or none; with several, name the \
params. dryRun reports and rolls back, and past maxChanges nothing is committed. To import, use CREATE TABLE t AS SELECT \
with files. To rebuild a table that others refer to, pass foreignKeys: false. sqlite_open with create makes a database.
sqlite_export saves every row. For xlsx, ISO dates become real ones, sheets gives several, and formats sets Excel number \
formats by column. For png or svg, pass chart with the arguments of sqlite_chart.`;

function text({ db, timeoutMs, writable }: Policy): string {
  const limits =
    `Limits: 200 rows and 16,000 bytes a reply (limit to 10,000; maxBytes to 1 M), ${timeoutMs / 1000} s a ` +
    "call, 64 MB a value.";
  return [db ? FIXED : MANUAL, QUERIES, limits, FUNCTIONS, DATA_FILES, CHARTS, ...writable.length ? [WRITING] : []]
    .join("\n");
}

export const manual = defineTool({
  name: "sqlite_manual",
  description: "Read how the SQL tools work: placeholders, limits, added functions, data file options and charts.",
  effect: "read",
  run: (_args, { policy }) => ({ manual: text(policy) }),
});
