import type { DatabaseSync } from "node:sqlite";
import { distance } from "fastest-levenshtein";
import { guarded } from "../engines/sqlite/faults.ts";
import { numberText, type SqlValue } from "../values.ts";

const OPTIONS = { deterministic: true, useBigIntArguments: true };
const MAX_PATTERNS = 100;
/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS = new Map(
  "ßss ẞSS æae ÆAE œoe ŒOE øo ØO łl ŁL đd ĐD ðd ÐD þth ÞTH ħh ĦH ıi".split(" ").map((pair) => [pair[0], pair.slice(1)]),
);

export function addTextFunctions(db: DatabaseSync): void {
  addOnText(db, "regexp", (pattern, text) => text.search(compiled(pattern)) < 0 ? 0n : 1n);
  addOnText(db, "regexp_replace", (text, pattern, replacement) =>
    // Other databases write a group as \1.
    text.replace(compiled(pattern), replacement.replace(/\\(\d)/g, (_, group) => group === "0" ? "$&" : `$${group}`)));
  addOnText(db, "regexp_extract", (text, pattern) => extract(text, pattern, "0"));
  addOnText(db, "regexp_extract", extract);
  addOnText(db, "split_part", splitPart);
  addOnText(db, "levenshtein", levenshtein);
  addOnText(db, "unaccent", unaccent);
}

/** SQLite's own know only ASCII. They stay where a stored index, column or view may have been made with them. */
export function addUnicodeCase(db: DatabaseSync): void {
  if (db.prepare(String.raw`SELECT 1 FROM sqlite_master WHERE sql REGEXP '(?i)\b(low|upp)er\W*\('`).all().length) {
    return;
  }
  addOnText(db, "lower", (text) => text.toLowerCase());
  addOnText(db, "upper", (text) => text.toUpperCase());
}

/** Its arguments come as text, and NULL in gives NULL out. */
function addOnText(db: DatabaseSync, name: string, work: (...texts: string[]) => SqlValue): void {
  const call = (...values: SqlValue[]) => values.includes(null) ? null : guarded(() => work(...values.map(toText)));
  // SQLite learns the number of arguments from the function's length.
  db.function(name, OPTIONS, Object.defineProperty(call, "length", { value: work.length }));
}

function toText(value: SqlValue): string {
  if (typeof value === "string") return value;
  return value instanceof Uint8Array ? new TextDecoder().decode(value) : numberText(value!);
}

const patterns = new Map<string, RegExp>();

/** Takes a leading `(?i)`, and the needless escapes such as `\-` that Unicode mode refuses. */
function compiled(source: string): RegExp {
  if (patterns.has(source)) return patterns.get(source)!;
  const [, flags = "", body] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(source)!;
  if (/\[:\w+:\]/.test(body)) throw new Error("REGEXP has no POSIX classes such as [:alpha:]; write \\p{L} or \\d");
  const escape = (whole: string, char: string) =>
    /[^\p{ASCII}]|[a-z0-9]/iu.test(char) ? whole : `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`;
  if (patterns.size >= MAX_PATTERNS) patterns.clear();
  return patterns.set(source, new RegExp(body.replace(/\\(.)/gs, escape), `${flags}gu`)).get(source)!;
}

function extract(text: string, source: string, group: string): string | null {
  const pattern = compiled(source);
  pattern.lastIndex = 0;
  const found = pattern.exec(text);
  if (!found) return null;
  if (found.groups && group in found.groups) return found.groups[group] ?? null;
  if (!Object.hasOwn(found, Number(group))) throw new Error(`regexp_extract() has no group ${group} in its pattern`);
  return found[Number(group)] ?? null;
}

/** As in PostgreSQL: a part below 0 counts from the end, and one that is not there is empty. */
function splitPart(text: string, separator: string, part: string): string {
  const number = Number(part);
  if (!Number.isInteger(number) || !number) {
    throw new Error("split_part() counts parts from 1, or from the end from -1");
  }
  return (separator ? text.split(separator) : [text]).at(number > 0 ? number - 1 : number) ?? "";
}

/** The library counts UTF-16 units, so where a character takes two, each is given a unit of its own. */
function levenshtein(a: string, b: string): bigint {
  if (!/[\ud800-\udfff]/.test(a + b)) return BigInt(distance(a, b));
  const units = new Map([...new Set(a + b)].map((char, at) => [char, String.fromCharCode(at)]));
  const narrow = (text: string) => text.replace(/./gsu, (char) => units.get(char)!);
  return BigInt(distance(narrow(a), narrow(b)));
}

/** In other scripts a mark makes another letter, and so it stays. */
function unaccent(text: string): string {
  return text.normalize("NFD").replace(/(?<=[\p{sc=Latin}\p{sc=Greek}еЕ])\p{M}+/gu, "").normalize()
    .replace(/[^\p{ASCII}]/gu, (letter) => PLAIN_LETTERS.get(letter) ?? letter);
}
