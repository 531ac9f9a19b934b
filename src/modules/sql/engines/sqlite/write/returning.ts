// Rewrites a RETURNING clause so that its rows stream out whole, as a query's do.
import { outerTokens, placedTokens, quoteName, splitStatements } from "../sql_text.ts";
import { refuseReservedName, sending } from "../stream.ts";

/** `columns` are the names that SQLite gives the rows of `sql`, which must have the clause. */
export function sendingReturned(sql: string, columns: string[]): string {
  refuseReservedName(sql);
  // The word is reserved, so it stands nowhere else.
  const { index: start } = placedTokens(sql).find(([token]) => /^returning$/i.test(token))!;
  const terms = termsOf(sql.slice(start + "RETURNING".length));
  const stars = terms.filter((term) => term === "*").length;
  const starWidth = (columns.length - terms.length) / stars + 1;

  const expressions: string[] = [];
  for (const term of terms) {
    const at = expressions.length;
    if (term === "*") expressions.push(...columns.slice(at, at + starWidth).map(quoteName));
    else expressions.push(withoutAlias(term, columns[at]));
  }
  return `${sql.slice(0, start)}RETURNING ${sending(expressions)}`;
}

/** Splits at the commas outside brackets, and drops the comments around each part. */
function termsOf(list: string): string[] {
  const commas = [...outerTokens(list).filter(([token]) => token === ",").map(({ index }) => index)];
  return [-1, ...commas].map((comma, at) => splitStatements(list.slice(comma + 1, commas[at]))[0].text);
}

/** A term has an alias if it ends in its column's name, and is more than `name` or `table.name`. */
function withoutAlias(term: string, name: string): string {
  const quoted = [..."\"'`"].map((mark) => mark + name.replaceAll(mark, mark + mark) + mark);
  const tokens = [...placedTokens(term)];
  const spellings = [...quoted, `[${name}]`, name];
  const before = tokens.slice(0, Math.max(0, tokens.findIndex(({ index }) => spellings.includes(term.slice(index)))));
  // The point in `1. x` belongs to a number.
  if (!before.length || (before.at(-1)![0] === "." && !/^\d/.test(before.at(-2)![0]))) return term;
  const last = before.at(/^as$/i.test(before.at(-1)![0]) ? -2 : -1)!;
  return term.slice(0, last.index + last[0].length);
}
