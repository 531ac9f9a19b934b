// Stands in for the type checker where asking it would cost more than the scan: far from a change, in a large project.
import { symbolId } from "../facts.ts";
import { Settled } from "../index/records.ts";
import type { Run } from "../index/run.ts";
import { type CodeSymbol, fileOf, symbolsAt } from "../symbols.ts";

const SUPERTYPES = `WITH RECURSIVE types(id) AS (
    SELECT ? UNION SELECT target FROM types CROSS JOIN edges ON source = id WHERE relationship IN ('extends', 'implements')
  ) SELECT id FROM types`;

/** The code that writes a symbol's name as a member, unchecked so far, and whose imports could give it the type. */
export function mayUse(run: Run, { file, definition }: CodeSymbol, where: (file: string) => boolean): string[] {
  const { records, imports } = run, { name, parent, local } = definition;
  const files = (local ? [] : records.pending(name)).filter(({ typed }) => typed === Settled.asMember)
    .map(({ file }) => file).filter(where);
  if (!files.length) return [];
  const homes = parent === undefined
    ? imports.exposersOf(file)
    : records.column(SUPERTYPES, symbolId(file, parent)).flatMap((id) => fileOf(run, id) ?? []);
  const inSight = imports.withImporters(homes), word = RegExp.escape(name);
  // With the name first, the search skips ahead to it, and does not stop at every dot and comma.
  const written = new RegExp(`${word}(?:(?<=\\.${word})(?![\\w$])|(?<=[{,]\\s*${word})\\s*[,}])`, "g");
  return files.filter((one) => inSight.has(one))
    .flatMap((one) => symbolsAt(run, one, run.lines(one).text.matchAll(written).map(({ index }) => index).toArray()));
}
