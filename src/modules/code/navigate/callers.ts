// Follows uses outward from changed symbols, one level at a time.
import type { Db } from "../../../store/db.ts";
import { type Facts, OUTSIDE, symbolId } from "../facts.ts";
import { NOWHERE, type Scope } from "../index/check_step.ts";
import type { FileMention } from "../index/records.ts";
import type { Run } from "../index/run.ts";
import { languageNameOf } from "../languages/mod.ts";
import { askingBase } from "../link/overrides.ts";
import { relatedTo, resolveMembers } from "../related.ts";
import { type CodeSymbol, symbolOf } from "../symbols.ts";
import { mayUse } from "./by_name.ts";
import type { Changes } from "./changes.ts";
import { isInlineTest, isTestFile } from "./tests.ts";

interface Caller {
  id: string;
  guessed: boolean;
}

export interface Reach {
  /** The ids at each depth, from the changed ones on. */
  levels: string[][];
  reached: Set<string>;
  tests: Set<string>;
}

const IMPORTERS = `SELECT source FROM edges
  WHERE target = ? AND relationship IN ('imports', 'dynamic_imports') AND source IN (SELECT id FROM code_files)`;
/** With more JavaScript and TypeScript than this, members past the asked depth are followed by name. */
const CHECKED_THROUGHOUT_BYTES = 300 << 10;
const NOT_USES = ["imports", "exports", "overrides"];
/** Ends the id of a file's code that runs only as a script. Nothing imports that id, so the search stops there. */
const AS_SCRIPT = "/__main__";

const withoutScript = (id: string) => id.endsWith(AS_SCRIPT) ? id.slice(0, -AS_SCRIPT.length) : id;

/** The last search on each connection. A reply that was cut is asked for again with more room. */
const searched = new WeakMap<Db, { key: string; sure: Reach; all: Reach }>();

/** What a change reaches for sure, and with guesses too. */
export async function reachOf(run: Run, changes: Changes, depth: number): Promise<{ sure: Reach; all: Reach }> {
  // The two numbers count the writes of other connections, and of this one.
  const keyIn = (db: Db) =>
    JSON.stringify([
      db.get("SELECT data_version, total_changes() FROM pragma_data_version"),
      [...changes.ids],
      [...changes.deleted],
      depth,
    ]);
  const last = run.store.read((db) => searched.get(db)?.key === keyIn(db) && searched.get(db));
  if (last) return last;
  const search = new Callers(run, changes, depth), start = [...changes.ids, ...changes.deleted.keys()];
  // What is sure comes first, since the search with guesses may settle a test before a sure way leads to it.
  const found = { sure: await search.reach(start, false), all: await search.reach(start, true) };
  run.store.read((db) => searched.set(db, { key: keyIn(db), ...found }));
  return found;
}

class Callers {
  #callers = new Map<string, Caller[]>();
  #importers = new Map<string, string[]>();
  #scriptLines = new Map<string, Facts["scriptLines"]>();
  #isSmall: boolean;

  constructor(private run: Run, private changes: Changes, private depth: number) {
    for (const [id, users] of changes.deleted) this.#callers.set(id, users.map((id) => ({ id, guessed: true })));
    this.#isSmall = run.imports.sizeOf(run.imports.modules.keys()) <= CHECKED_THROUGHOUT_BYTES;
  }

  /** Levels end at `depth`, but the search for tests goes on. */
  async reach(start: string[], withGuesses: boolean): Promise<Reach> {
    const seen = new Set(start), levels: string[][] = [], tests = new Set<string>();
    // Most uses are in tests, and one that must run already has nothing more to tell the checker. In other languages,
    // tests share helpers with no import.
    const isSettled = (file: string) =>
      levels.length > this.depth && tests.has(file) && languageNameOf(file) === "typescript" &&
      !this.#importersOf(file).length;
    for (let level = start; level.length;) {
      levels.push(level);
      for (const id of level) if (this.#isTest(id)) tests.add(this.#fileOf(id));
      const waiting = level.filter((id) => !this.#callers.has(id) && !isSettled(this.#fileOf(id)));
      const isNear = levels.length <= Math.max(this.depth, 1), isOpen = (file: string) => !isSettled(file);
      const scope = { where: isNear || this.#isSmall ? isOpen : NOWHERE, withKeys: level === start };
      await resolveMembers(this.run, waiting.flatMap((id) => symbolOf(this.run, id) ?? []), scope);
      for (const id of waiting) {
        const symbol = scope.where === isOpen ? undefined : symbolOf(this.run, id);
        const guesses = (symbol ? mayUse(this.run, symbol, isOpen) : []).map((id) => ({ id, guessed: true }));
        this.#callers.set(id, [...await this.#find(id, scope), ...guesses]);
      }
      level = level.flatMap((id) => this.#callers.get(id) ?? [])
        .filter(({ id, guessed }) => (withGuesses || !guessed) && !seen.has(id) && seen.add(id)).map(({ id }) => id);
    }
    const reached = new Set<string>();
    const listed = levels.map((level) => level.map(withoutScript).filter((id) => !reached.has(id) && reached.add(id)));
    return { levels: listed.slice(0, this.depth + 1), reached, tests };
  }

  #fileOf(id: string): string {
    return symbolOf(this.run, id)?.file ?? withoutScript(id);
  }

  #ownerOf({ file, owner, token: [line] }: FileMention): string {
    if (owner !== undefined || languageNameOf(file) !== "python") return symbolId(file, owner);
    const lines = this.#scriptLines.getOrInsertComputed(file, () => this.run.records.sites(file).scriptLines);
    return lines && lines[0] <= line && line <= lines[1] ? file + AS_SCRIPT : file;
  }

  #importersOf(file: string): string[] {
    return this.#importers.getOrInsertComputed(file, () => this.run.records.column(IMPORTERS, file));
  }

  #isTest(id: string): boolean {
    const file = this.#fileOf(id);
    if (this.changes.deleted.has(id)) return false;
    return isInlineTest(id) || isTestFile(file, () => this.#importersOf(file).length > 0);
  }

  async #find(id: string, scope: Scope): Promise<Caller[]> {
    const symbol = symbolOf(this.run, id);
    // Code outside any symbol runs in whatever imports its file.
    if (!symbol) return this.#importersOf(id).map((file) => ({ id: file, guessed: false }));
    const { mentions, unresolved, family } = await relatedTo(this.run, symbol, { kin: "callable", ...scope });
    const uses = mentions.filter(({ relationship, literal }) => literal || !NOT_USES.includes(relationship));
    const found = [...uses, ...this.changes.ids.has(id) ? unresolved : []].map((use) => (
      { id: this.#ownerOf(use), guessed: Boolean(use.guessed) || !(use.targets.length || use.declares) }
    ));
    const { file, definition: { parent, member, pinned } } = symbol, holder = symbolId(file, parent);
    // The language or a library calls it, on whatever its holder made.
    const isHandedOut = pinned || family.values().some((one) => one.startsWith(OUTSIDE));
    // A call through `super` starts nothing.
    const isIdle = uses.every((use) => family.has(symbolId(use.file, use.owner)));
    if (member && parent && (isHandedOut || (isIdle && await this.#mayBeAskedFor(symbol, holder)))) {
      found.push({ id: holder, guessed: true });
    }
    return [...found, ...this.#fixtureUsers(symbol)];
  }

  async #mayBeAskedFor({ file, definition }: CodeSymbol, holder: string): Promise<boolean> {
    if (definition.overrides || symbolOf(this.run, holder)?.definition.type !== "class") return true;
    // Python marks no override.
    if (languageNameOf(file) !== "python" || definition.type !== "function" || definition.name.startsWith("_")) {
      return false;
    }
    return askingBase({ kind: "symbol", file, definition }, await this.run.linker(file)) !== undefined;
  }

  /** pytest hands a fixture to each test below that names it as a parameter. */
  #fixtureUsers({ file, definition: { name, parent } }: CodeSymbol): Caller[] {
    if (parent || !/(^|\/)conftest\.py$/.test(file)) return [];
    const sql = `SELECT nodes.id FROM nodes, json_each(metadata, '$.params')
      WHERE origin GLOB '*.py' AND instr(origin, ?) = 1 AND (value = ?2 OR instr(value, ?2 || ':') = 1)`;
    return this.run.records.column(sql, file.slice(0, -"conftest.py".length), name).map((id) => ({
      id,
      guessed: false,
    }));
  }
}
