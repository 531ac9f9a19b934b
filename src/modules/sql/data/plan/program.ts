// The program that SQLite compiles a statement to: https://sqlite.org/opcode.html
import { constants, type DatabaseSync } from "node:sqlite";
import { authorizing } from "../../engines/sqlite/authorizer.ts";
import { placedTokens } from "../../engines/sqlite/sql_text.ts";

export interface Step {
  addr: number;
  opcode: string;
  p1: number;
  p2: number;
  p3: number;
  p4: string | null;
  p5: number;
}

/** A function that SQLite cannot see through, and that no ordering has a use for. */
export const GROUPING = "total_changes";

const BRANCHES = new RegExp(
  "^(Init|Goto|Gosub|InitCoroutine|Jump|Once|MustBeInt|If.*|Is(Null|Type)|Not(Null|Found|Exists)|Found|NoConflict|" +
    "Eq|Ne|[LG][te]|ElseEq|Seek([LG][TE]|Rowid|Scan)|Idx[LG][TE]|Rewind|Last|Prev|(Sorter|V)?Next|(Sorter)?Sort|" +
    "SorterCompare|SequenceTest|RowSet(Read|Test)|DecrJumpZero|V?Filter|FkIfZero|Program)$",
);

/** The rows of an EXPLAIN, or none where SQLite refuses it: running the statement will then say why. */
export function explained<Row>(db: DatabaseSync, sql: string, onRead?: (table: string, column: string) => void): Row[] {
  const rule = (action: number, table: string | null, column: string | null) => {
    if (action === constants.SQLITE_READ && column) onRead?.(table!, column);
    // Some PRAGMAs act while they are prepared.
    return action !== constants.SQLITE_PRAGMA;
  };
  try {
    return authorizing(db, rule, () => db.prepare(sql).all() as Row[]);
  } catch {
    return [];
  }
}

export function programOf(db: DatabaseSync, statement: string): Step[] {
  let steps = explained<Step>(db, `EXPLAIN ${withSortsApart(statement)}`);
  if (!steps.length) steps = explained(db, `EXPLAIN ${statement}`);
  // The programs of triggers follow, each numbered from 0 again.
  return steps.filter(({ addr }, at) => addr === at);
}

/**
 * SQLite also sorts to group and to drop repeats, and lets one sort serve ORDER BY too. In this statement, which never
 * runs, a compound needs no sort, and one that groups has `GROUPING` as its first key.
 */
function withSortsApart(statement: string): string {
  const tokens = [...placedTokens(statement)], word = (at: number) => tokens[at]?.[0].toUpperCase();
  return tokens.map(([token], at) => {
    const gap = statement.slice(tokens[at].index + token.length, tokens[at + 1]?.index);
    if (word(at) === "BY" && /^(GROUP|PARTITION)$/.test(word(at - 1))) return `BY ${GROUPING}(), `;
    return (/^(UNION|EXCEPT|INTERSECT)$/.test(word(at)) && word(at + 1) !== "ALL" ? "UNION ALL" : token) + gap;
  }).join("");
}

/**
 * Where each step may lead. A subroutine or a coroutine goes on from an address in a register, so each such register
 * has places of its own, below 0, that lead to every address that it may hold.
 */
export function successors(steps: Step[]): Map<number, number[]> {
  const next = new Map<number, number[]>();
  const link = (from: number, ...to: number[]) => (next.get(from) ?? next.set(from, []).get(from)!).push(...to);
  // Such a subroutine leaves nothing in registers. Following each call of it would mix up those of its callers.
  const fillsTable = (start: number) =>
    steps[start].opcode === "Once" &&
    (steps[start - 1].opcode === "Goto" || steps[start + 1].opcode === "OpenEphemeral");
  for (const { addr, opcode, p1, p2, p3 } of steps) {
    if (opcode === "Gosub" && fillsTable(p2)) {
      link(addr, addr + 1);
      continue;
    }
    const [caller, coroutine, ended] = [1, 2, 3].map((at) => -3 * p1 - at);
    if (!/^(Goto|Jump|Gosub|Return|Yield|EndCoroutine|Halt)$/.test(opcode)) link(addr, addr + 1);
    if (BRANCHES.test(opcode) && p2) link(addr, p2);
    if (opcode === "Jump") link(addr, p1, p3);
    else if (opcode === "Gosub") link(caller, addr + 1);
    else if (opcode === "Return") link(addr, caller, ...p3 ? [addr + 1] : []);
    else if (opcode === "InitCoroutine") link(coroutine, p3);
    else if (opcode === "EndCoroutine") link(addr, ended);
    // Only a caller says where to go once the coroutine has ended.
    else if (opcode === "Yield" && p2) link(addr, coroutine), link(caller, addr + 1), link(ended, p2);
    else if (opcode === "Yield") link(addr, caller), link(coroutine, addr + 1);
    // A window enters its last subroutine by setting the address itself.
    else if (opcode === "Integer" && steps[p1]?.opcode === "Return" && steps[p1].p1 === p2) link(p1, p1 + 1);
  }
  // What nothing leads to, such as the query that LIMIT 0 jumps over, is judged as if the step before it did.
  const reached = new Set([...next.values()].flat());
  for (const { addr } of steps.slice(1)) if (!reached.has(addr)) link(addr - 1, addr);
  return next;
}

/** As `sum` and 1 from "sum(1)". A function that takes any number of arguments shows a count below 0. */
export function functionOf({ p4 }: Step): [name: string, count: number] {
  const [, name, count] = /^(.*)\((-?\d+)\)$/.exec(p4 ?? "") ?? [];
  return [name?.toLowerCase(), Number(count)];
}

/** 66 is the affinity that a CAST to TEXT has. Those above it are numbers. */
export function makesNumber({ opcode, p2 }: Step): boolean {
  return opcode === "Cast" && p2 > 66;
}
