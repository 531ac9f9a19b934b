import { defineTool } from "../../../core/module.ts";
import type { Policy } from "../../../core/policy.ts";

const FIXED = "Mode: fixed. One database is selected; leave dbPath out.";
const MANUAL = "Mode: manual. Pass dbPath, or call sqlite_open once. sqlite_status lists what is available. " +
  'Relative paths start at the first root. ":memory:" lasts one call.';

function text({ db, timeoutMs }: Policy): string {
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
Aggregates, also as windows: median(x), percentile(x, 0..100), percentile_cont(x, 0..1), stddev and variance (of a sample), stddev_pop, var_pop. \
x REGEXP pattern takes JavaScript's syntax, and (?i) to ignore case.
Also built in: JSON, FTS5, window and date functions. 7 / 2 is 3: write 7.0 / 2.`;
}

export const manual = defineTool({
  name: "sqlite_manual",
  description: "Read how the SQL tools work: modes, placeholders, limits and added functions.",
  effect: "read",
  discloses: () => false,
  host: (_args, { policy }) => ({ manual: text(policy) }),
});
