// Finds a symbol by its id or name.
import { invalid, ToolError } from "../../core/errors.ts";
import { quote } from "../../core/json.ts";
import { didYouMean } from "../../core/near.ts";
import { type Definition, type Site, symbolId } from "./facts.ts";
import type { Run } from "./index/run.ts";

export interface CodeSymbol {
  id: string;
  file: string;
  definition: Definition;
  site: Site;
}

const MAX_LISTED = 30;
const WHAT_IS_INDEXED = "Pass a name or file:name. Fields, enum members, whatever is declared inside a function, " +
  "and ignored files are not indexed: search the text for those";

export function symbolsIn({ records }: Run, file: string): CodeSymbol[] {
  const { sites } = records.sites(file);
  return records.outline(file).definitions
    .map((definition, index) => ({ id: symbolId(file, definition.key), file, definition, site: sites[index] }));
}

/** The file that a scanned symbol is in. A saved node of the same id may cover it in the graph. */
export function fileOf({ records }: Run, id: string): string | undefined {
  return records.column(
    `SELECT origin FROM (SELECT origin FROM nodes WHERE id = ?1 UNION SELECT origin FROM covered_nodes WHERE id = ?1)
      WHERE origin <> ?1 AND origin IN (SELECT file FROM code_facts)`,
    id,
  )[0];
}

/** Takes an id, a name, `Class.method`, or either of those after a file. */
export function findSymbol(run: Run, given: string): CodeSymbol {
  // `Door#open` is a method, but `parse#2` a repeat and `r#type` a raw name in Rust.
  const wanted = given.trim().replace(/\(\)$/, "").replaceAll("::", ".").replaceAll("\\", "/").replace(/^\.\//, "")
    .replace(/\.prototype\.|\b(?<!\br)#(?!\d)/, ".");
  const matches = fileOf(run, given) ? [given] : fileOf(run, wanted) ? [wanted] : idsLike(run, wanted);
  if (matches.length === 1) return symbolsIn(run, fileOf(run, matches[0])!).find(({ id }) => id === matches[0])!;
  if (matches.length) {
    const more = matches.length > MAX_LISTED ? `, and ${matches.length - MAX_LISTED} more` : "";
    const listed = matches.slice(0, MAX_LISTED).join(", ") + more;
    throw invalid(`${quote(given)} names several symbols: ${listed}`, "Pass one of these ids");
  }
  const [problem] = run.records.column("SELECT problem FROM code_files WHERE id = ?", wanted.split(":")[0]);
  const names = run.records.column("SELECT DISTINCT name FROM nodes WHERE origin > '' AND type <> 'file'");
  // A file's name is near no symbol's.
  const near = problem === null && !wanted.includes(":") ? "" : didYouMean(wanted.split(/[:.]/).at(-1)!, names, "");
  const hint = `${near} ${WHAT_IS_INDEXED}`.trim();
  throw new ToolError(
    "not_found",
    `No symbol ${quote(given)} is in the scanned code${problem ? `. Its file: ${problem}` : ""}`,
    { hint },
  );
}

function idsLike({ records, workspace }: Run, wanted: string): string[] {
  const colon = wanted.lastIndexOf(":"), key = wanted.slice(colon + 1), name = key.split(".").at(-1)!;
  const typed = wanted.slice(0, Math.max(colon, 0)), file = workspace.idOf(typed) ?? typed;
  const rows = records.all<{ id: string; origin: string }>(
    `SELECT id, origin FROM (SELECT id, origin, name FROM nodes UNION ALL SELECT id, origin, name FROM covered_nodes)
      WHERE name = ? AND id <> origin AND origin IN (SELECT file FROM code_facts) ORDER BY id`,
    name,
  );
  return rows.filter(({ id, origin }) =>
    `.${id.slice(origin.length + 1).replace(/#\d+$/, "")}`.endsWith(`.${key}`) &&
    (!file || `/${origin}`.endsWith(`/${file}`))
  ).map(({ id }) => id);
}
