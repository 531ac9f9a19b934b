// Where a table's rows will come from for one statement: its file, a copy in the cache, or a copy yet to be made.
import { fromFailure } from "../../../core/errors.ts";
import { isWorkbook } from "../../../formats/tables/formats.ts";
import { foldCase } from "../engines/sqlite/sql_text.ts";
import { bestCopy, copiesOf, type Copy, isGroupedFor, isLarge, tableKey } from "./cache.ts";
import type { Listed } from "./file_tables.ts";
import { Missing } from "./missing.ts";
import { type FileSpec, isNeeded, type Load, type Need, type Prepared, type TableSpec } from "./spec.ts";

export interface LocatedTable {
  spec: TableSpec;
  copy?: Pick<Copy, "path" | "about" | "isIndexed" | "keys">;
}

export interface Locations {
  located: LocatedTable[];
  /** Why each of the others has no place, by `foldCase` of its name. */
  failures: Map<string, unknown>;
}

/** A smaller table sorts in less time than a loader takes to start. */
const MANY_ROWS = 100_000;
/** With longer rows, reading the file again costs several sorts. */
const SHORT_ROW_BYTES = 250;
const MAX_REMEMBERED = 1000;

const groupings = new Set<string>();

/** Any copy that the loader must make first ends this attempt. */
export async function locateTables(
  tables: Listed[],
  need: Need,
  { failedLoads }: Prepared,
  cacheDir: string,
): Promise<Locations> {
  const loads: Load[] = [],
    located: LocatedTable[] = [],
    failures = new Map<string, unknown>(),
    failed = new Map(failedLoads);
  for (const spec of tables) {
    if ("failure" in spec) failures.set(foldCase(spec.name), spec.failure);
    else if (!("source" in spec)) {
      located.push({ spec, copy: spec.about && { path: spec.path, about: spec.about, isIndexed: false } });
    } else if (!isLarge(spec)) located.push({ spec });
    else {
      const key = await tableKey(spec), copies = copiesOf(cacheDir, key);
      const copy = bestCopy(copies, need), failure = failed.get(spec.name);
      if (failure && !copy) failures.set(foldCase(spec.name), fromFailure(failure));
      else if (failure !== undefined || (copy && !deservesIndex(spec, key, copy, need))) located.push({ spec, copy });
      else {
        // The first question gets only its columns. After it, or where all must be parsed anyway, they are all loaded.
        const { names, keys, computesKeys } = need, isPart = names && (copy || !(copies.length || isSlow(spec)));
        loads.push({ spec, need: isPart ? { names, keys, computesKeys } : {} });
      }
    }
  }
  if (loads.length) throw new Missing(loads);
  return { located, failures };
}

function isSlow({ source }: FileSpec): boolean {
  return source.files.some(({ format }) => isWorkbook(format) || format.startsWith("json"));
}

/** From the second time that the same columns are grouped in the same way. */
function deservesIndex(spec: FileSpec, table: string, copy: Copy, need: Need): boolean {
  const { rowCount } = copy.about;
  if (!need.keys?.length || isGroupedFor(copy, need)) return false;
  if (rowCount < MANY_ROWS || spec.bytes / rowCount > SHORT_ROW_BYTES || isSlow(spec)) return false;
  if (!need.keys.every((key) => copy.about.names.some((name) => name.toLowerCase() === key))) return false;
  if (groupings.size > MAX_REMEMBERED) groupings.clear();
  const grouping = JSON.stringify([
    table,
    need.keys.toSorted(),
    copy.about.names.filter((name) => isNeeded(name, need)),
  ]);
  return groupings.has(grouping) || !groupings.add(grouping);
}
