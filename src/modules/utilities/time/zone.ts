const DAY = 86_400;
/** Rules are listed up to 2499. The calendar repeats every 400 years, and so do the rules that are left by then. */
const LISTED_UNTIL = Date.UTC(2499, 0) / 1000;
const CYCLE = 146_097 * DAY;

/** A stretch of a zone's history. Times are Unix seconds, and offsets are seconds east of UTC. */
export interface Period {
  until: number;
  offset: number;
  abbreviation?: string;
}

/** A time zone on rules of our own: those that Temporal has are only as fresh as the runtime. */
export class Zone {
  constructor(readonly name: string, private periods: Period[]) {}

  static fixed(offset: number): Zone {
    return new Zone(showOffset(offset), [{ until: Infinity, offset }]);
  }

  offsetAt(instant: Temporal.Instant): number {
    return this.#periodAt(secondsOf(instant)).offset;
  }

  /** What the zone's clocks show at that instant. */
  clockAt(instant: Temporal.Instant): Temporal.PlainDateTime {
    return instant.add({ seconds: this.offsetAt(instant) }).toZonedDateTimeISO("UTC").toPlainDateTime();
  }

  /**
   * When the clocks show that time. A skipped or repeated time has an `other` reading, and `instant` is then the one
   * by the offset in force before the change, as in Temporal and iCalendar.
   */
  find(clock: Temporal.PlainDateTime): { instant: Temporal.Instant; other?: Temporal.Instant; skipped?: boolean } {
    const asUtc = clock.toZonedDateTime("UTC").toInstant();
    const offsets = new Set([-DAY, 0, DAY].map((shift) => this.#periodAt(secondsOf(asUtc) + shift).offset));
    const readings = [...offsets].map((seconds) => asUtc.subtract({ seconds }));
    const real = readings.filter((instant) => this.clockAt(instant).equals(clock));
    const [instant, other] = real.length ? real : readings;
    return { instant, other, skipped: !real.length };
  }

  /** Whether the clocks are ahead for a season: they were behind within the past year, and will be within the next. */
  isDaylightSaving(instant: Temporal.Instant): boolean {
    const now = secondsOf(instant);
    const { offset } = this.#periodAt(now);
    const weeks = Array.from({ length: 52 }, (_, week) => (week + 1) * 7 * DAY);
    return [-1, 1].every((way) => weeks.some((shift) => this.#periodAt(now + way * shift).offset < offset));
  }

  show(instant: Temporal.Instant): string {
    return `${this.clockAt(instant)}${showOffset(this.offsetAt(instant))}`;
  }

  #periodAt(seconds: number): Period {
    const listed = seconds - Math.max(0, Math.ceil((seconds - LISTED_UNTIL) / CYCLE)) * CYCLE;
    return this.periods.find(({ until }) => listed < until)!;
  }
}

export function secondsOf(instant: Temporal.Instant): number {
  return Math.floor(instant.epochMilliseconds / 1000);
}

/** Seconds appear only in the local mean times that zones kept before standard time. */
function showOffset(offset: number): string {
  const size = new Temporal.PlainTime().add({ seconds: Math.abs(offset) }).toString();
  return `${offset < 0 ? "-" : "+"}${size.replace(/:00$/, "")}`;
}
