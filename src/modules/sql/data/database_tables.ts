import { invalid, isToolError } from "../../../core/errors.ts";
import { setting, unreadable } from "../../../formats/tables/table.ts";
import { connect, statOrExplain } from "../engines/sqlite/connection.ts";
import { explain } from "../engines/sqlite/explain.ts";
import { listRelations } from "../engines/sqlite/schema.ts";
import type { Surroundings } from "../source.ts";
import { pick } from "./inspect.ts";
import type { DatabaseSpec } from "./spec.ts";
import { fileVersion, mayHaveLog, onceMark } from "./version.ts";

/** The tables and views of a database in `files`, or the one that is `wanted`. */
export function databaseTables(
  path: string,
  shown: string,
  wanted: string | undefined,
  ctx: Surroundings,
): DatabaseSpec[] {
  const info = statOrExplain(path, shown);
  if (!info.isFile) throw unreadable({ shown }, "it is not a regular file");
  const once = mayHaveLog(path) ? crypto.randomUUID() : onceMark(info);
  const file = { path, shown, versions: { [path]: fileVersion(path, info) }, once, bytes: info.size };
  const names = namesIn(path, shown, ctx);
  return (wanted === undefined ? names : [pick(file, "table", wanted, names)]).map((name) => ({
    ...file,
    name,
    table: name,
  }));
}

function namesIn(path: string, shown: string, { policy }: Surroundings): string[] {
  try {
    using db = connect(path);
    return listRelations(db).map(({ name }) => name);
  } catch (thrown) {
    const error = explain(thrown, { shown, policy });
    if (!isToolError(error) || error.code !== "invalid_input" || error.hint) throw error;
    throw invalid(error.message, `For delimited text: ${setting({ shown, options: {} }, { delimiter: "," })}`);
  }
}
