// Follows the values of chosen columns through a program: its registers, sorters, subqueries and temporary tables.
import { isMissing } from "../../../../formats/tables/typing/words.ts";
import { functionOf, GROUPING, makesNumber, type Step, successors } from "./program.ts";
import { EDITS, FORMATS, WATCH } from "./watch.ts";

/** Where a value came from. */
export interface Trace<Origin> {
  origin?: Origin;
  /** Whether the caller's own functions have changed its text. */
  isEdited?: boolean;
  /** The same value once they have. */
  edited?: Trace<Origin>;
  /** For a constant such as '' or 'N/A'. No doubt comes of one, so to remove it is no cleaning. */
  isMissing?: boolean;
  /** For a record. */
  fields?: Set<Trace<Origin>>[];
  /** For the first key of a sort that groups. */
  isGrouping?: boolean;
}

type Traces<Origin> = Iterable<Trace<Origin>>;
type Registers<Origin> = Map<number, Set<Trace<Origin>>>;

const SETS_P2 =
  /^(Integer|Int64|Real|String8?|Blob|Variable|BeginSubrtn|(Idx|New)?Rowid|Sequence|Count|(Bit)?Not|IsTrue|ZeroOrNull|IntCopy|OffsetLimit)$/;
const SETS_P3 =
  /^(Add|Subtract|Multiply|Divide|Remainder|(Bit)?(And|Or)|Shift(Left|Right)|VColumn|RowSetRead|IfNullRow)$/;
const KEEPS = /^((lower|upper|unaccent|min|max|[lr]?trim)\(1\)|(first|last|nth)_value\(\d\))$/;

export class Flow<Origin> {
  /** As they may be at the start of each run of steps with no branch in or out. */
  #starts = new Map<number, Registers<Origin>>([[0, new Map()]]);
  /** As they may be at the step that `walk` has come to. */
  #now: Registers<Origin> = new Map();
  #next: Map<number, number[]>;
  #targets: Set<number>;
  /** The records in each temporary table. */
  #tables = new Map<number, Set<Trace<Origin>>>();
  #opened = new Map<number, Step>();
  /** Each origin and each step has one trace at most, so that the search ends. */
  #made = new Map<Origin | Step, Trace<Origin>>();
  #grew = true;

  /** `originOf` picks what to follow: a step that gives a constant, or one that reads from the table that `open` opens. */
  constructor(private steps: Step[], private originOf: (step: Step, open?: Step) => Origin | undefined) {
    for (const step of steps) if (/^Open|^SorterOpen$/.test(step.opcode)) this.#opened.set(step.p1, step);
    this.#next = successors(steps);
    this.#targets = new Set(
      this.#next.entries().flatMap(([from, to]) => to.length > 1 || to[0] !== from + 1 ? to : []),
    );
    while (this.#grew) {
      this.#grew = false;
      this.walk().forEach(() => {});
    }
  }

  /** Each step that can be reached, while `at` tells of the registers as it begins. */
  *walk(): Generator<Step> {
    // A map's loop also visits what is added during it.
    for (const [start, registers] of this.#starts) {
      this.#now = new Map(registers);
      for (let addr = start;; addr++) {
        const step = this.steps[addr], next = this.#next.get(addr) ?? [];
        if (step) {
          yield step;
          this.#run(step);
        }
        if (next.length === 1 && !this.#targets.has(next[0])) continue;
        for (const to of next) this.#reach(to);
        break;
      }
    }
  }

  /** What `count` registers from `first` may hold. */
  at(first: number, count = 1): Trace<Origin>[] {
    return Array.from({ length: count }, (_, at) => [...this.#now.get(first + at) ?? []]).flat();
  }

  /** The records that may be in a cursor's temporary table. */
  recordsIn(cursor: number): Set<Trace<Origin>> {
    const open = this.#opened.get(cursor);
    if (open?.opcode === "OpenDup") return this.recordsIn(open.p2);
    return this.#tables.get(cursor) ?? this.#tables.set(cursor, new Set()).get(cursor)!;
  }

  #run(step: Step): void {
    const { opcode, p1, p2, p3, p4 } = step;
    const get = (register: number) => this.#now.get(register) ?? [];
    const set = (register: number, traces: Traces<Origin> = []) => {
      const held = new Set(traces);
      if (held.size) this.#now.set(register, held);
      else this.#now.delete(register);
    };
    const repeat = (count: number, work: (at: number) => void) => Array.from({ length: count }, (_, at) => work(at));

    if (SETS_P2.test(opcode)) set(p2, this.#source(step));
    else if (SETS_P3.test(opcode)) set(p3);
    else if (opcode === "Null") repeat(Math.max(1, p3 - p2 + 1), (at) => set(p2 + at));
    else if (makesNumber(step)) set(p1);
    else if (opcode === "Concat") set(p3, [...get(p1), ...get(p2)].map(edited));
    else if (opcode === "SCopy" || opcode === "Copy") repeat(p3 + 1, (at) => set(p2 + at, get(p1 + at)));
    else if (opcode === "Move") repeat(p3, (at) => set(p2 + at, get(p1 + at)));
    else if (opcode === "SorterData" || opcode === "RowData") set(p2, this.recordsIn(p1));
    else if (/^(Sorter|Idx)?Insert$/.test(opcode)) this.#add(this.recordsIn(p1), get(p2));
    else if (opcode === "AggValue") set(p3, get(p1));
    else if (opcode === "Column") {
      const open = this.#opened.get(p1), records = open?.opcode === "OpenPseudo" ? get(open.p2) : this.recordsIn(p1);
      set(p3, [...this.#source(step, open), ...[...records].flatMap(({ fields }) => [...fields?.[p2] ?? []])]);
    } else if (opcode === "MakeRecord") {
      const record = this.#make(step, () => ({ fields: Array.from({ length: p2 }, () => new Set()) }));
      record.fields!.forEach((field, at) => this.#add(field, get(p1 + at)));
      set(p3, record.fields!.some(({ size }) => size) ? [record] : []);
    } else if (/^(Function|PureFunc|AggStep)$/.test(opcode)) {
      const [name] = functionOf(step);
      if (name === GROUPING) set(p3, [this.#make(step, () => ({ isGrouping: true }))]);
      // A watched value takes the constant that names its site along.
      else if (name === WATCH) set(p3, this.at(p2, 2));
      else if (FORMATS.test(name)) set(p3, [...get(p2 + 1)].map(edited));
      else if (KEEPS.test(p4!) || (p4 === "nullif(2)" && this.at(p2 + 1).some(({ isMissing }) => isMissing))) {
        set(p3, get(p2));
      } else set(p3, EDITS.test(name) ? [...get(p2)].map(edited) : []);
    }
  }

  #source(step: Step, open?: Step): Trace<Origin>[] {
    if (step.opcode === "String8" && isMissing(step.p4)) return [this.#make(step, () => ({ isMissing: true }))];
    const origin = this.originOf(step, open);
    return origin === undefined ? [] : [this.#make(origin, () => ({ origin }))];
  }

  #make(key: Origin | Step, create: () => Trace<Origin>): Trace<Origin> {
    return this.#made.get(key) ?? this.#made.set(key, create()).get(key)!;
  }

  #add(to: Set<Trace<Origin>>, traces: Traces<Origin>): void {
    const { size } = to;
    for (const trace of traces) to.add(trace);
    this.#grew ||= to.size > size;
  }

  /** Registers share their sets, so none is changed in place. */
  #reach(addr: number): void {
    const known = this.#starts.get(addr);
    if (!known) return void this.#starts.set(addr, new Map(this.#now));
    for (const [register, traces] of this.#now) {
      const held = known.get(register);
      if (held && (held === traces || traces.isSubsetOf(held))) continue;
      known.set(register, held ? held.union(traces) : traces);
      this.#grew = true;
    }
  }
}

function edited<Origin>(trace: Trace<Origin>): Trace<Origin> {
  return trace.isEdited ? trace : trace.edited ??= { origin: trace.origin, isEdited: true };
}
