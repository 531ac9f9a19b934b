// Decides each column's type from the evidence of every row.
import { quote } from "../../../core/json.ts";
import { distinctNames } from "../names.ts";
import { type DateOrder, type Decimal, type Note, type Reading, setting, type TableSpec } from "../table.ts";
import { Evidence } from "./evidence.ts";

export interface Typing {
  type: "INTEGER" | "REAL" | "TEXT";
  decimal?: Decimal;
  /** Set where dates are to be respelt. */
  dateOrder?: DateOrder;
}

export interface ColumnPlan extends Typing {
  name: string;
  /** Its place in the file's rows. */
  at: number;
}

interface Setting {
  spec: TableSpec;
  reading: Reading;
  /** The decimal mark that the file's columns of numbers agree on. */
  fileDecimal?: Decimal;
  note(text: string): void;
}

const TEXT: Typing = { type: "TEXT" };
const short = (text: string) => quote(text, 40);
const withPoint = (spec: TableSpec) => setting(spec, '"decimal": "."');

export function planColumns(
  spec: TableSpec,
  reading: Reading,
  seen: Evidence[],
): { plan: ColumnPlan[]; notes: Note[] } {
  const columns = reading.names
    .map((name, at) => ({ name: tidy(name), at, evidence: seen[at] ?? new Evidence() }))
    .filter(({ name, evidence }) => name || evidence.values);
  const names = distinctNames(columns.map(({ name, at }) => name || `column_${at + 1}`));
  const marks = new Set(seen.filter(isNumeric).flatMap(({ only }) => Object.keys(only) as Decimal[]));
  const fileDecimal = marks.size === 1 ? [...marks][0] : undefined;
  const notes: Note[] = [];
  const plan = columns.map(({ at, evidence }, index) => {
    const name = names[index];
    const note = (text: string) => void notes.push({ column: name, text: `Column ${short(name)} ${text}` });
    const how = { spec, reading, fileDecimal, note };
    return { name, at, ...isNumeric(evidence) ? asNumbers(name, evidence, how) : asText(evidence, how) };
  });
  return { plan, notes };
}

/** A name as it would be typed in SQL. */
function tidy(name: string): string {
  return name.replace(/[\s\0]+/g, " ").trim().normalize();
}

function isNumeric({ numbers, missing, values }: Evidence): boolean {
  return numbers > 0 && numbers + missing === values;
}

function asNumbers(name: string, evidence: Evidence, how: Setting): Typing {
  const { spec, reading, note } = how;
  const keepText = (reason: string) => (note(`is text, so it does not sort or add as numbers: ${reason}`), TEXT);
  if (reading.typed && !evidence.typedNumbers) return keepText("the file has them in quotes. CAST them");
  if (evidence.doubtful === evidence.numbers && !spec.options.decimal) {
    return keepText(`its values may be codes. If they are numbers: ${withPoint(spec)}`);
  }
  const version = !spec.options.decimal && versionIn(name, evidence);
  if (version) {
    const fix = withPoint(spec);
    return keepText(`${short(version)} may be a version, and differ from ${Number(version)}. If it does not: ${fix}`);
  }
  const { only, twoWays } = evidence;
  if (only["."] && only[","]) {
    return keepText(`it mixes decimal marks, as in ${short(only["."])} and ${short(only[","])}`);
  }
  const own = only["."] ? "." : only[","] ? "," : undefined;
  const { decimal: given } = spec.options;
  if (given && own && own !== given && twoWays) return keepText(`${short(only[own]!)} does not fit decimal "${given}"`);
  const decimal = own ?? given ?? (twoWays ? markFromFile(evidence, how) : ".");
  if (!decimal) {
    const choice = setting(spec, '"decimal": "." or ","');
    return keepText(`the mark in ${short(twoWays!)} may be for decimals or thousands. Settle it with ${choice}`);
  }
  if (evidence.real[decimal] && evidence.wide) return keepText(`${short(evidence.wide)} would lose digits as a REAL`);
  const { firstNumber = 0 } = evidence;
  if (/(^|[\W_])(date|day|datum)($|[\W_])/i.test(name) && firstNumber > 25_000 && firstNumber < 60_000) {
    note("may hold spreadsheet day numbers. If so, date(x + 2415018.5) gives the date");
  }
  return { type: evidence.real[decimal] ? "REAL" : "INTEGER", decimal };
}

/** A value such as 3.10 that must keep its zero: the column also has 3.1, or is named for such things. */
function versionIn(name: string, { versions }: Evidence): string | undefined {
  const isNamed = /version|release|section|chapter|clause/i.test(name);
  return versions?.values().find((one) => /\.\d0$/.test(one) && (isNamed || versions.has(one.slice(0, -1))));
}

/** The decimal mark of a column in which every number reads both ways, as 1.234 and 1,234 do. */
function markFromFile(evidence: Evidence, { spec, reading, fileDecimal, note }: Setting): Decimal | undefined {
  const hasPoint = evidence.twoWays!.includes(".");
  if (fileDecimal === "," && hasPoint) {
    const other = withPoint(spec);
    note(`has ${short(evidence.twoWays!)} read as thousands, since the file has decimal commas. Otherwise: ${other}`);
  }
  if (fileDecimal) return fileDecimal;
  // Semicolons separate where the comma is the decimal mark, so a point there is in doubt too.
  if (hasPoint) return reading.delimiter === ";" ? undefined : ".";
  return reading.delimiter === "," && evidence.twoWaysRound && evidence.hasPlainInteger ? "." : undefined;
}

function asText(evidence: Evidence, how: Setting): Typing {
  const { numbers, withUnit, dates, unreadDates, words, examples, padded } = evidence;
  const examined = evidence.values - evidence.unexamined;
  const offenders = [...examples].map(short).join(", ") || "dates";
  if ((dates + unreadDates) * 2 > examined - evidence.missing) return asDates(evidence, how);
  if (numbers && numbers >= words + dates) {
    how.note(
      `is text, so it does not sort or add as numbers: ${words + dates} of its values, like ${offenders}, are not`,
    );
  } else if (withUnit && (withUnit + numbers) * 2 > examined) {
    how.note(`is text, so it does not sort or add as numbers: it has units, as in ${offenders}. Use replace and CAST`);
  } else if (padded) how.note(`has spaces around values, as in ${short(padded)}. Compare with trim()`);
  return TEXT;
}

function asDates(evidence: Evidence, { spec, note }: Setting): Typing {
  const { respelt, misfit, twoDays, shortYear, examples, offset, otherOffset } = evidence;
  const keepText = (reason: string) => (note(`stays as typed, so it does not sort as dates: ${reason}`), TEXT);
  // A few are slips. More are the column's own spelling, of which only some, such as "3. April 2025", would convert.
  if (evidence.unreadDates * 20 > evidence.dates) {
    return keepText(
      `${quote(evidence.unreadDate!, 60)} is not read, and date functions give NULL for it. ` +
        "That takes a whole date, English month names, and UTC or an offset as the zone. Use substr and replace",
    );
  }
  if (examples.size) note(`has values that are not dates, like ${[...examples].map(short).join(", ")}`);
  const { dateOrder: given } = spec.options;
  const choice = setting(spec, '"dateOrder": "dmy" or "mdy"');
  if (misfit.dmy && misfit.mdy) {
    return keepText(
      misfit.dmy === misfit.mdy
        ? `${short(misfit.dmy)} does not start with a day and a month`
        : `${short(misfit.mdy)} has the day first and ${short(misfit.dmy)} the month`,
    );
  }
  const shown = misfit.dmy ? "mdy" : misfit.mdy ? "dmy" : undefined;
  // The year may be the first part, so the column cannot overrule the caller.
  if (shortYear && (!given || misfit[given])) {
    const fix = shown ? setting(spec, `"dateOrder": "${shown}"`) : choice;
    return keepText(
      `${short(shortYear)} does not say which part is the year, or its century. ` +
        `If it is the last, and from 1969 to 2068: ${fix}`,
    );
  }
  const dateOrder = shown ?? given ?? (twoDays ? undefined : "dmy");
  if (!dateOrder) return keepText(`${short(twoDays!)} may have the day or the month first. Settle it with ${choice}`);
  if (otherOffset) note(`mixes the offsets ${offset} and ${otherOffset}. Sort and compare by datetime(), which is UTC`);
  return respelt ? { type: "TEXT", dateOrder } : TEXT;
}
