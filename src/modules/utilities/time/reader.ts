import { invalid } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { isPlainlyGregorian } from "./calendar.ts";
import { Unreadable } from "./faults.ts";
import { checkLocale } from "./locale.ts";
import { atClock, atInstant, type Moment } from "./moment.ts";
import { fromEasternDigits, fromHanNumerals } from "./numerals.ts";
import { readDay } from "./read_day.ts";
import { splitTime } from "./read_time.ts";
import type { Zone } from "./zone.ts";
import { findZone, machineZone } from "./zone_names.ts";

const MAX_LENGTH = 200;
const DAYS_FROM_TODAY = new Map(Object.entries({ yesterday: -1, today: 0, tomorrow: 1, 昨天: -1, 今天: 0, 明天: 1 }));

export interface Setting {
  timezone?: string;
  locale?: string;
}

/** Reads one call's dates in its zone and locale, and gathers what the caller should know about the reading. */
export class Reader {
  readonly notes = new Set<string>();
  readonly locale?: string;
  #given?: Zone;
  #machine?: Zone;

  constructor({ timezone, locale }: Setting, readonly now = Temporal.Now.instant()) {
    if (locale) this.locale = checkLocale(locale);
    if (timezone) this.#given = findZone(timezone, this.notes);
  }

  get zone(): Zone {
    return this.#given ?? (this.#machine ??= machineZone(this.notes));
  }

  get today(): Temporal.PlainDate {
    return this.zone.clockAt(this.now).toPlainDate();
  }

  read(typed: string): Moment {
    try {
      if (typed.length > MAX_LENGTH) throw new Unreadable("it is too long");
      const text = typed.normalize("NFKC").toLowerCase().replace(/\p{Cf}/gu, "").replace(/[‐-–−]/g, "-");
      const inAscii = fromEasternDigits(text);
      const moment = this.#read(fromHanNumerals(inAscii).replace(/\s+/g, " ").trim());
      if (inAscii !== text && !isPlainlyGregorian(moment.date.year)) {
        throw new Unreadable("its digits and year suggest another calendar", "Pass locale, such as fa-IR or th-TH");
      }
      return moment;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const hint = / standard time$/i.test(typed) ? "Pass the zone's name as timezone" : error.hint;
      throw invalid(`Cannot read the date ${quote(typed)}: ${error.message}`, hint);
    }
  }

  #read(text: string): Moment {
    if (text === "now") return atInstant(this.now.round({ smallestUnit: "second", roundingMode: "floor" }), this.zone);
    if (/^(\d{10}(\.\d{1,9})?|\d{13}|@-?\d{1,11})$/.test(text)) return this.#readUnixTime(text);

    const [, main, bracketed] = /^(.*?)(?:\[(.+)\])?$/.exec(text)!;
    const { rest, time, zone: written, abbreviation } = splitTime(main);
    const named = bracketed ? findZone(bracketed, this.notes) : undefined;
    const own = written ? findZone(written, this.notes) : named;
    const date = this.#readDay(rest, own);
    if (!time && written) this.notes.add("A date with no time is the same in every zone, so its zone was left out");
    if (!time) return { date };

    const moment = atClock(date.toPlainDateTime().add(time), own ?? this.zone, this.notes);
    if (!own) return moment;
    const { instant } = moment.at;
    // People write PST in July, and mean the clocks of Los Angeles.
    if (abbreviation) {
      this.notes.add(`${abbreviation} was read as ${own.name}. For clocks that change, use an IANA name`);
    }
    if (named && written !== "z" && named.offsetAt(instant) !== own.offsetAt(instant)) {
      throw new Unreadable(`${named.name} has another offset at that time`, "Give the offset or the zone, not both");
    }
    return atInstant(instant, this.#given ?? named ?? this.#zoneBehind(own, instant));
  }

  /** "Tomorrow 9am Asia/Tokyo" counts from Tokyo's today. */
  #readDay(text: string, own?: Zone): Temporal.PlainDate {
    const days = DAYS_FROM_TODAY.get(text.replace(/\bat\b/, "").trim());
    if (days === undefined) return readDay(text, this.locale, this.notes);
    return (own ?? this.zone).clockAt(this.now).toPlainDate().add({ days });
  }

  /** A bare offset that the machine's clocks have at that time is taken to follow their rules. */
  #zoneBehind(own: Zone, instant: Temporal.Instant): Zone {
    if (!/^[+-]/.test(own.name)) return own;
    const machine = machineZone(new Set());
    return machine.offsetAt(instant) === own.offsetAt(instant) ? machine : own;
  }

  #readUnixTime(text: string): Moment {
    const inMilliseconds = /^\d{13}$/.test(text);
    this.notes.add(`${text} was read as Unix ${inMilliseconds ? "milliseconds" : "seconds"}`);
    const [whole, fraction = ""] = text.replace("@", "").split(".");
    const nanoseconds = BigInt(whole + fraction.padEnd(inMilliseconds ? 6 : 9, "0"));
    return atInstant(new Temporal.Instant(nanoseconds), this.zone);
  }
}
