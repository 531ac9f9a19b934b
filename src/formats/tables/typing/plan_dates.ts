// A column of dates or times: the order of day and month, and what puts it in doubt.
import type { DateOrder, Fix } from "../table.ts";
import type { DateEvidence } from "./date_evidence.ts";
import type { Evidence } from "./evidence.ts";
import { byTypes, type Case, inDoubt, short, TEXT, type Verdict } from "./verdict.ts";

const FIRST = { dmy: "day", mdy: "month", ymd: "year" };
/** Where 3:45 is likelier to be minutes and seconds, or a score. */
const NAMED_FOR_SPANS = /duration|length|pace|elapsed|lap\b|score|ratio|result|verse/i;

export function asDates({ name, evidence, told, isFromSheets, options: { dateOrder } }: Case): Verdict {
  const { dates, missing, unreadDates, times } = evidence, { misfit, mixedOffsets } = dates;
  const orders = ordersOf(dates, dateOrder), order = orders.length === 1 ? orders[0] : undefined;
  const choices = orders.map((order): Fix => ({
    when: `If the ${FIRST[order]} comes first`,
    options: { dateOrder: order },
  }));
  const stray = strayIn(evidence), unfit = order && misfit[order];
  const rule = {
    as: "date",
    order,
    knowsCentury: Boolean(dateOrder) || order === "ymd",
    spaced: dates.joints.size > 1,
    // pandas gives days a time, with which none would equal '2025-03-14'.
    dropsMidnight: isFromSheets && dates.joints.size > 0 && !dates.hasTimes,
    toUtc: Boolean(told && mixedOffsets),
  } as const;
  const either = `${short(dates.twoWays ?? dates.shortYear)} may have the ${
    orders.map((one) => FIRST[one]).join(" or the ")
  } first`;
  const isSure = order && (!dates.unsureCentury || rule.knowsCentury);
  if (told) return { ...TEXT, rule, ...!isSure && { remedy: '"dateOrder" says how to read a date' } };

  const doubt = (reason: string, when = "To make such values NULL") =>
    inDoubt("date", reason, byTypes(name, "date", when, isSure ? [] : choices));
  const other = stray ?? times.example;
  if (other !== undefined) return doubt(`it has other values among its dates, such as ${short(other)}`);
  if (unreadDates.count) {
    const reason = `${short(unreadDates.example)} is not a whole date with a known month and a certain zone`;
    return doubt(reason, "To take a month for its first day, drop such a zone, and make the rest NULL");
  }
  if (unfit) {
    const rival = misfit[order === "dmy" ? "mdy" : "dmy"];
    return doubt(`${short(unfit)} does not have the ${FIRST[order]} first${rival ? `, as ${short(rival)} does` : ""}`);
  }
  if (!order) return inDoubt("date", either, choices);
  if (!isSure) {
    const fix = { when: "If the years run from 1969 to 2068", options: { dateOrder: order } };
    return inDoubt("date", `${short(dates.unsureCentury)} does not say its century`, [fix]);
  }
  const verdict = dates.respelt || missing.count || rule.spaced || rule.dropsMidnight ? { ...TEXT, rule } : TEXT;
  if (!mixedOffsets) return verdict;
  const reason = `it mixes the offsets ${mixedOffsets.join(" and ")}, so it sorts and compares only inside datetime()`;
  return { ...verdict, doubt: inDoubt("date", reason, byTypes(name, "date", "To turn them into UTC"), "dates").doubt };
}

/** The orders that the dates may be in. Where none fits them all, the one that fits most. */
function ordersOf({ misfit, misfits, twoWays, shortYear, ends }: DateEvidence, given?: DateOrder): DateOrder[] {
  if (given && !misfit[given]) return [given];
  const fitting = (twoWays ? ["dmy", "mdy"] as const : ["dmy"] as const).filter((order) => !misfit[order]);
  // A column can overrule the caller, unless the year may be its first part.
  if (given && (shortYear || !fitting.length)) return [given];
  const mayStartWithYear = !misfit.ymd && ends[0].size > 0 && (!fitting.length || ends[0].size < ends[1].size);
  if (mayStartWithYear) return ["ymd", ...fitting];
  return fitting.length ? fitting : [misfits.mdy < misfits.dmy ? "mdy" : "dmy"];
}

export function asTimes({ name, evidence }: Case): Verdict {
  const { respeltTime, missing, dates } = evidence,
    stray = strayIn(evidence) ?? dates.example ?? evidence.unreadDates.example;
  const doubt = (reason: string, when: string) => inDoubt("date", reason, byTypes(name, "date", when));
  if (stray !== undefined) {
    return doubt(`it has other values among its times, such as ${short(stray)}`, "To make such values NULL");
  }
  if (NAMED_FOR_SPANS.test(name) && /^\d:\d\d$/.test(respeltTime ?? "")) {
    return doubt(`${short(respeltTime)} may not be hours and minutes`, "If it is");
  }
  return respeltTime || missing.count ? { ...TEXT, rule: { as: "time" } } : TEXT;
}

function strayIn({ words, formulas, quantities, codes, booleans, numbers }: Evidence): string | undefined {
  return [words, formulas, quantities, codes, booleans, numbers].find(({ count }) => count)?.example;
}
