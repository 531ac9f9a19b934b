import { outOfRange } from "./faults.ts";

/** Days are numbered from this Monday. */
const FIRST_DAY = new Temporal.PlainDate(1, 1, 1);
const LAST_NUMBER = numberOf(new Temporal.PlainDate(9999, 12, 31));

/** Monday to Friday, less the holidays. It counts by whole weeks, so a long span costs no more than a short one. */
export class BusinessDays {
  #holidays: number[];

  constructor(holidays: Temporal.PlainDate[]) {
    this.#holidays = [...new Set(holidays.filter(({ dayOfWeek }) => dayOfWeek <= 5).map(numberOf))];
  }

  /** Leaves out `from` and counts `to`, in either direction. */
  between(from: Temporal.PlainDate, to: Temporal.PlainDate): number {
    return this.#between(numberOf(from), numberOf(to));
  }

  add(date: Temporal.PlainDate, days: number): Temporal.PlainDate {
    const from = numberOf(date);
    const way = Math.sign(days);
    const reaches = (distance: number) => Math.abs(this.#between(from, from + way * distance)) >= Math.abs(days);
    let [near, far] = [0, way > 0 ? LAST_NUMBER - from : from];
    if (!reaches(far)) throw outOfRange();
    while (near < far) {
      const middle = Math.floor((near + far) / 2);
      if (reaches(middle)) far = middle;
      else near = middle + 1;
    }
    return date.add({ days: way * near });
  }

  #between(from: number, to: number): number {
    return to > from ? this.#before(to + 1) - this.#before(from + 1) : this.#before(to) - this.#before(from);
  }

  #before(day: number): number {
    const weeks = Math.floor(day / 7);
    return weeks * 5 + Math.min(day - weeks * 7, 5) - this.#holidays.filter((holiday) => holiday < day).length;
  }
}

function numberOf(date: Temporal.PlainDate): number {
  return FIRST_DAY.until(date).days;
}
