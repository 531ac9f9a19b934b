// Chooses the SQLite type that holds a server's column, from all of its values.
import { Decimal, type Value } from "../engine.ts";
import { fitsIn } from "../engines/server/values.ts";
import { toJson } from "../shown.ts";

/** Below this, a float holds the whole part and the cents. */
const MAX_ROUNDED = 1e13;
const WHOLE = /^([-+]?\d+)(\.0*)?$/;

export interface ServedColumn {
  name: string;
  type: "INTEGER" | "REAL" | "TEXT" | "BLOB";
  boolean?: true;
  /** A number so long that the column must be text. */
  overlong?: string;
  /** What SQLite cannot hold of it. */
  notes: string[];
}

export class ColumnKind {
  #first: Value = null;
  #allFitIntegers = true;
  #overlong?: string;
  #rounded?: string;
  #hasNaN = false;

  /** `mayRound` is for a query whose long decimals the server has rounded already. */
  constructor(private name: string, private mayRound: boolean) {}

  add(value: Value): void {
    this.#first ??= value;
    if (typeof value === "number") {
      this.#allFitIntegers = false;
      this.#hasNaN ||= Number.isNaN(value);
    } else if (typeof value === "bigint" && !fitsIn(64, value)) this.add(new Decimal(String(value)));
    else if (value instanceof Decimal) {
      const whole = WHOLE.exec(value.digits)?.[1];
      this.#allFitIntegers &&= whole !== undefined && fitsIn(64, BigInt(whole));
      if (typeof toJson(value) === "number") return;
      if (this.mayRound && Math.abs(Number(value.digits)) < MAX_ROUNDED) this.#rounded ??= value.digits;
      else this.#overlong ??= value.digits;
    }
  }

  column(): ServedColumn {
    const first = this.#first, notes = this.#hasNaN ? ["NaN is read as NULL"] : [], column = { name: this.name, notes };
    if (this.#overlong) {
      return this.#allFitIntegers
        ? { ...column, type: "INTEGER" }
        : { ...column, type: "TEXT", overlong: this.#overlong };
    }
    if (this.#rounded) {
      notes.push(
        `decimals such as ${this.#rounded} are floats here. Cast them to text in the entry to keep every digit`,
      );
    }
    if (typeof first === "boolean") return { ...column, type: "INTEGER", boolean: true };
    if (typeof first === "bigint") return { ...column, type: "INTEGER" };
    if (typeof first === "number" || first instanceof Decimal) return { ...column, type: "REAL" };
    return { ...column, type: typeof first === "string" ? "TEXT" : "BLOB" };
  }
}
