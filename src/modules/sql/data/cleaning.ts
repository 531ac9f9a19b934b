// Tries a caller's own cleaning of a column in doubt. SQLite makes a number of any text, and never says that it took
// "1,200" for 1, or "$5" for 0.
import type { DatabaseSync } from "node:sqlite";
import { quote } from "../../../core/json.ts";
import { changesFigure } from "../../../formats/tables/typing/numbers.ts";
import type { Query } from "../engine.ts";
import { tokensOf } from "../engines/sqlite/sql_text.ts";
import { LEADING_NUMBER, Losses } from "./losses.ts";
import type { Misuse } from "./plan/misuses.ts";
import { type Site, watching, withSites } from "./plan/watch.ts";

const EXTREME = 987654321987.5;
const MAX_STAND_INS = 12;

/** Runs the statement for a trial. Gives a digest of its answer, where it has one to compare. */
export type Trial = (sql: string) => string | undefined;

/** The first cleaning that leaves a wrong answer, and a clause that says how. */
export function failedCleaning<Table>(
  db: DatabaseSync,
  query: Query,
  cleanings: Misuse<Table>[],
  trial: Trial,
): [Misuse<Table>, string] | undefined {
  const sitesOf = (wanted: Misuse<Table>[]) =>
    new Map(wanted.flatMap((one) => one.sites!.map((site) => [site, one] as const)));
  const ordered = sitesOf(cleanings.filter(({ kind }) => kind === "order"));
  const counted = sitesOf(cleanings.filter(({ kind }) => kind !== "order"));
  const sql = withSites(db, query.sql, new Set([...ordered.keys(), ...counted.keys()]));
  const misreads = misreadingIn(query), firsts = new Map<Site, string>();
  const losses = new Losses(query, (site) => counted.get(site)!.column.name);
  let unsorted: [Misuse<Table>, string] | undefined, misread: [Site, string] | undefined;
  const answer = watching(db, (text, site, source) => {
    if (ordered.has(site) && !unsorted && !sortAlike(firsts.getOrInsert(site, text), text)) {
      unsorted = [ordered.get(site)!, `${quote(firsts.get(site)!, 40)} and ${quote(text, 40)} would sort as text`];
    }
    if (!counted.has(site)) return text;
    // A figure makes a better example than a word, which may do no harm.
    if (!/\d/.test(misread?.[1] ?? "") && misreads(text, site)) misread = [site, text];
    losses.add(site, text, source);
    return text;
  }, () => trial(sql));
  const lost = losses.first();
  if (unsorted || !(misread || lost)) return unsorted;

  const isWrong = (text: string, site: Site, source?: string) =>
    counted.has(site) && (misreads(text, site) || losses.has(site, text, source));
  const answerWith = (figure: number) =>
    watching(
      db,
      (text, site, source) => isWrong(text, site, source) ? /\d/.test(text) ? String(figure) : null : text,
      () => trial(sql),
    );
  const hasFigure = /\d/.test(misread?.[1] ?? ""), standIns = hasFigure || lost ? standInsFor(query) : [EXTREME];
  if (answer !== undefined && standIns.every((figure) => answerWith(figure) === answer)) return undefined;
  if (lost && !hasFigure) {
    return [counted.get(lost.site)!, `${quote(lost.source, 40)} would become ${quote(lost.text, 40)}`];
  }
  const [site, text] = misread!;
  return [
    counted.get(site)!,
    `SQLite would take ${quote(text, 40)} for ${Number(LEADING_NUMBER.exec(text)?.[0] ?? 0)}`,
  ];
}

/**
 * If none of these changes the answer in place of a misread figure, that figure has no part in it. A range or an
 * equality lets no extreme through, so the statement's own numbers are tried too, and those halfway between them.
 */
function standInsFor({ sql, params = [] }: Query): number[] {
  const spelt = `${sql} ${Object.values(params)}`.match(/-?\b\d+(?:\.\d+)?/g);
  const numbers = [...new Set(spelt?.map(Number))].sort((a, b) => b - a);
  const near = numbers.flatMap((number, at) => at ? [(numbers[at - 1] + number) / 2, number] : [number]);
  return [EXTREME, -EXTREME, ...near].slice(0, MAX_STAND_INS);
}

/** Words sort as text, and so do numbers whose digits stand in the same places. */
function sortAlike(one: string, other: string): boolean {
  const shapeOf = (text: string) => /\d/.test(text) && text.replace(/\d/g, "0");
  return shapeOf(one) === shapeOf(other);
}

/** What follows a number may be dropped if it is the site's one unit, or if the statement tests for it, as in LIKE '%M'. */
function misreadingIn({ sql, params = [] }: Query): (text: string, site: Site) => boolean {
  const texts = [...tokensOf(sql).filter((token) => token[0] === "'"), ...Object.values(params).map(String)];
  const named = new Set(texts.map((text) => text.replace(/['%*$\s]/g, "").toLowerCase()));
  const units = new Map<Site, string>();
  return (text, site) => {
    const [number] = LEADING_NUMBER.exec(text) ?? [], rest = text.slice(number?.length).trim();
    if (!number || /\d/.test(rest)) return true;
    if (!rest || named.has(rest.toLowerCase())) return false;
    return changesFigure(rest) || units.getOrInsert(site, rest) !== rest;
  };
}
