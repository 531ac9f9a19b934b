import { invalid } from "../../../../core/errors.ts";
import { quote } from "../../../../core/json.ts";
import type { Params } from "../../engine.ts";
import { fromJson, type SqlValue } from "../../values.ts";
import { splitStatements } from "./sql_text.ts";

/** What to spread into a statement's `all`. */
export type Bindings = [named: Record<string, SqlValue>, ...positional: SqlValue[]];

/** SQLite binds NULL to a placeholder that was given nothing, so a missing or surplus value is caught here. */
export function bind(placeholders: string[], params: Params = []): Bindings {
  const misfit = (message: string) => invalid(message, "Pass an array in params for ?, or an object for :name");
  const named = [...new Set(placeholders.filter((placeholder) => placeholder[0] !== "?"))];
  if (named.length && placeholders.some((placeholder) => placeholder[0] === "?")) {
    throw misfit("The SQL mixes ? with named placeholders");
  }

  if (!named.length && Array.isArray(params)) {
    const wanted = placeholders.reduce((most, one) => one === "?" ? most + 1 : Math.max(most, Number(one.slice(1))), 0);
    if (wanted !== params.length) throw misfit(`The SQL has ${wanted} placeholders, but params has ${params.length}`);
    return [{}, ...params.map((value, index) => fromJson(value, String(index + 1)))];
  }
  if (!named.length && placeholders.length) throw misfit("The SQL has ? placeholders, but params is an object");

  // An array also fills $1, $2, as other databases write them.
  const given = new Map(
    Array.isArray(params) ? params.map((value, at) => [`${at + 1}`, value]) : Object.entries(params),
  );
  const names = new Set(named.map((placeholder) => placeholder.slice(1)));
  const missing = [...names].find((name) => !given.has(name));
  if (missing !== undefined) throw misfit(`params has no value named ${quote(missing)}, with no prefix`);
  const surplus = [...given.keys()].find((name) => !names.has(name));
  if (surplus !== undefined) throw misfit(`params has ${quote(surplus)}, which no placeholder uses`);
  return [Object.fromEntries(named.map((one) => [one, fromJson(given.get(one.slice(1)), one)]))];
}

/** Gives each query the values that it uses. Only a value that none uses is surplus. */
export function shareParams<T extends { sql: string }>(queries: T[], params?: Params): (T & { params?: Params })[] {
  const used = queries.map(({ sql }) => splitStatements(sql).flatMap(({ placeholders }) => placeholders));
  if (!params || !used.flat().length) return queries.map((query) => ({ ...query, params }));
  if (Array.isArray(params)) return queries.map((query, at) => used[at].length ? { ...query, params } : query);
  bind(used.flat(), params);
  const own = (at: number) => Object.fromEntries(used[at].map((one) => [one.slice(1), params[one.slice(1)]]));
  return queries.map((query, at) => ({ ...query, params: own(at) }));
}
