// What the graph's tools ask of the code index. It runs in the memory cell, which reads no source file.
import type { Db } from "../../store/db.ts";
import { isConstructor } from "./constructors.ts";
import { type Definition, OUTSIDE, symbolId } from "./facts.ts";
import { unpackMentions } from "./index/packing.ts";
import { Records, Settled } from "./index/records.ts";
import { UNSEARCHED, wordsIn } from "./index/words_step.ts";
import { isReadByName } from "./languages/mod.ts";
import { ASKS_NOTHING } from "./link/overrides.ts";
import { isInlineTest, isTestCode } from "./navigate/tests.ts";
import { findSymbol } from "./symbols.ts";
import { someOf } from "./unread.ts";

const recordsIn = (db: Db) => new Records({ read: (work) => work(db) });

/** The id of the symbol that an id, a name or `file:line` stands for. */
export function findSymbolId(db: Db, given: string): string {
  return findSymbol({ records: recordsIn(db) }, given).id;
}

/** Symbols that no other code uses, or may use. Tests are left out, and whatever a language or a library calls. */
export function unusedIds(db: Db): string[] {
  const records = recordsIn(db), { used, doubtful, anywhere } = usesIn(db), isInUnread = unreadTest(db);
  const mayBeAskedFor = askedForTest(records, used);
  return records.files().filter((file) => !isTestCode(file)).sort().flatMap((file) =>
    records.outline(file).definitions.filter((definition) => {
      const { key, name, member, pinned, overrides } = definition, id = symbolId(file, key);
      // The dot takes in the module that holds the tests.
      return !used.has(id) && !anywhere.has(name) && !(member && doubtful.has(name)) && !pinned && !overrides &&
        !isInlineTest(definition.encloses ? `${id}.` : id) && !isConstructor(definition, file) && !isInUnread(name) &&
        !mayBeAskedFor(file, definition);
    }).map(({ key }) => symbolId(file, key))
  );
}

/** What a list of unused symbols must say of itself. */
export function unusedNotes(db: Db): string[] {
  if (!db.value("SELECT 1 FROM code_folders")) return ["No code is scanned yet: call scanner_scan first"];
  const faulty = db.column(UNSEARCHED);
  return [
    "Entry points, public API and what is found by reflection show as unused too",
    ...faulty.length ? [`Files that could not be searched may use some: ${someOf(faulty)}`] : [],
  ];
}

/** Python marks no override, so a public method may be there for a library's base class, or for a protocol. */
function askedForTest(records: Records, used: Set<string>): (file: string, definition: Definition) => boolean {
  const fromLibrary = new Set<string>(), subclasses = new Map<string, string[]>(), inProtocols = new Set<string>();
  const sql = "SELECT target FROM edges WHERE source = ? AND relationship = 'extends'";
  for (const file of records.files().filter((file) => file.endsWith(".py"))) {
    const protocols = new Set<string | undefined>();
    for (const { key, name, parent, bases = [] } of records.outline(file).definitions) {
      const id = symbolId(file, key), written = bases.map(({ names }) => names.at(-1) ?? "");
      if (written.includes("Protocol")) protocols.add(key);
      if (protocols.has(parent) && used.has(id)) inProtocols.add(name);
      const own = written.length ? records.column(sql, id) : [];
      if (written.filter((base) => !ASKS_NOTHING.test(base)).length > own.length) fromLibrary.add(id);
      for (const base of own) subclasses.getOrInsert(base, []).push(id);
    }
  }
  for (const id of fromLibrary) subclasses.get(id)?.forEach((other) => fromLibrary.add(other));
  return (file, { name, parent, member, type }) =>
    Boolean(member) && file.endsWith(".py") &&
    (inProtocols.has(name) ||
      (type === "function" && !name.startsWith("_") && fromLibrary.has(symbolId(file, parent))));
}

/** Whether a name is written in a file that was not read in full. */
function unreadTest(db: Db): (name: string) => boolean {
  const lists = db.column("SELECT mentions FROM code_mentions WHERE name = '' AND typed = ?", Settled.never);
  const words = new Set(lists.values().flatMap((list) => JSON.parse(list) as string[]));
  return (name) => words.size > 0 && wordsIn(name).every((word) => words.has(word));
}

/** The ids that are `used`, the names that a member may be used by, and those that a symbol `anywhere` may be. */
function usesIn(db: Db): Record<"used" | "doubtful" | "anywhere", Set<string>> {
  const used = new Set<string>(), doubtful = new Set<string>(), anywhere = new Set<string>();
  const kin = new Map<string, string[]>();
  for (const file of db.column("SELECT id FROM code_files WHERE outline IS NOT NULL")) {
    const sql = "SELECT name, mentions FROM code_mentions WHERE file = ? AND typed < ?";
    for (const { name, mentions } of db.all<{ name: string; mentions: string | null }>(sql, file, Settled.never)) {
      if (mentions === null) doubtful.add(name);
      for (const mention of unpackMentions(mentions ?? "[]")) {
        const { owner, relationship, targets, declares, literal, guessed, open, meaning } = mention;
        const from = `${symbolId(file, owner)}.`;
        if (declares) {
          // An object is made to be handed on, most often to code that is not typed or not read.
          if (literal || targets.some((id) => id.startsWith(OUTSIDE))) used.add(declares);
          kin.getOrInsert(declares, []).push(...targets);
          for (const target of targets) kin.getOrInsert(target, []).push(declares);
        } else if (relationship !== "imports" && relationship !== "exports") {
          if (guessed || !targets.length) doubtful.add(name);
          if (!targets.length && (meaning === undefined ? open : isReadByName(file))) anywhere.add(name);
          for (const target of targets) if (!from.startsWith(`${target}.`)) used.add(target);
        }
      }
    }
  }
  for (const id of used) kin.get(id)?.forEach((other) => used.add(other));
  return { used, doubtful, anywhere };
}
