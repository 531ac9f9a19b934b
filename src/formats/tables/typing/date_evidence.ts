import type { DateOrder } from "../table.ts";
import { type DateReadings, lacksCentury } from "./dates.ts";
import { offsetOf } from "./times.ts";

/** What the dates of one column have shown so far. Each text holds the first example. */
export class DateEvidence {
  count = 0;
  example?: string;
  /** A date that cannot be read in this order. */
  misfit: Partial<Record<DateOrder, string>> = {};
  misfits = { dmy: 0, mdy: 0, ymd: 0 };
  /** One whose day and month could change places. */
  twoWays?: string;
  shortYear?: string;
  unsureCentury?: string;
  /** The first and the last parts of dates such as 25/01/31. The year is the one that varies less. */
  ends = [new Set<string>(), new Set<string>()];
  /** Whether any is not ISO already. */
  respelt = false;
  /** What stands between day and time. */
  joints = new Set<string>();
  /** Whether any has a time other than midnight, or a zone. */
  hasTimes = false;
  /** Two offsets that summer time does not explain, so that the text does not sort by time. */
  mixedOffsets?: [string, string];
  #offsets = new Set<string>();
  #offsetByDay = new Map<string, string>();

  addIso(iso: string, count: number): void {
    this.count += count;
    this.example ??= iso;
    if (iso.length === "2025-01-15".length) return;
    this.joints.add(iso[10]);
    this.hasTimes ||= iso.slice(11) !== "00:00:00";
    const offset = offsetOf(iso);
    if (offset && !this.mixedOffsets) this.#addOffset(iso, offset);
  }

  add(text: string, readings: DateReadings, count: number): void {
    const { dmy, mdy, ymd, shortYear } = readings;
    this.example ??= text;
    this.addIso(dmy ?? mdy ?? ymd!, count);
    this.respelt = true;
    for (const order of ["dmy", "mdy", "ymd"] as const) {
      if (readings[order]) continue;
      this.misfit[order] ??= text;
      this.misfits[order] += count;
    }
    if (dmy !== mdy) this.twoWays ??= text;
    if (shortYear === undefined) return;
    this.shortYear ??= text;
    if (lacksCentury(readings)) this.unsureCentury ??= text;
    if (!ymd || ymd === dmy) return;
    this.ends[0].add(ymd.slice(0, 4));
    this.ends[1].add(ymd.slice(8, 10));
  }

  #addOffset(iso: string, offset: string): void {
    const day = iso.slice(0, 10), sameDay = this.#offsetByDay.get(day);
    // Clocks change on a Sunday, and by an hour.
    if (!sameDay) this.#offsetByDay.set(day, offset);
    else if (sameDay !== offset && new Date(day).getUTCDay() !== 0) this.mixedOffsets = [sameDay, offset];
    if (this.#offsets.has(offset)) return;
    const far = this.#offsets.keys().find((other) => Math.abs(parseInt(other) - parseInt(offset)) > 1);
    if (far) this.mixedOffsets = [far, offset];
    this.#offsets.add(offset);
  }
}
