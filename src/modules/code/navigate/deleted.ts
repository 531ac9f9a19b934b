// What an applied diff deleted is no longer in the index, so its users are found from what they still say.
import { posix } from "node:path";
import { symbolId } from "../facts.ts";
import type { Run } from "../index/run.ts";
import { areAkin } from "../languages/mod.ts";
import { fileNeed } from "../link/tracker.ts";
import { symbolsAt, symbolsIn } from "../symbols.ts";
import type { Side } from "./diff.ts";

const NAME = "([\\p{ID_Continue}$]+)";
/** A function or a type at any depth, a variable at the top, or a method whose line opens its body. */
const DECLARES = new RegExp(
  `^[\\w\\s()]*?\\b(?:function\\*?|class|def|fn|func(?: \\(.*?\\))?|interface|struct|enum|trait|type) ${NAME}` +
    `|^(?:export |pub )?(?:const|let|var|static) (?!.*\\brequire\\()${NAME}` +
    `|^\\s*(?:[\\w<>[\\]]+ )*(?!(?:if|for|while|switch|catch)\\b)${NAME}\\(.*\\)[^=(]*\\{$`,
  "u",
);

/** The files that look for this one, whether or not it is there. */
export function dependantsOf({ records }: Run, file: string): string[] {
  const sql = "SELECT file FROM code_needs JOIN code_files ON id = file WHERE instr(needs, ?)";
  return records.column(sql, JSON.stringify(fileNeed(file)));
}

/** Each symbol that the removed lines declared and the file no longer does, with the code that still names it. */
export function deletedFrom(run: Run, file: string, before: Side): [id: string, users: string[]][] {
  const declared = new Set(symbolsIn(run, file).map(({ definition }) => definition.name));
  const names = new Set(
    before.changed.flatMap((line) => DECLARES.exec(before.lines.get(line) ?? "")?.slice(1).find(Boolean) ?? []),
  )
    .difference(declared);
  if (!names.size) return [];
  // In Go and Java, a folder's files see one another with no import.
  const beside = run.records.files().filter((one) => posix.dirname(one) === posix.dirname(file) && areAkin(one, file));
  const files = [...new Set([...dependantsOf(run, file), ...beside])];
  return [...names].map((name) => {
    const written = new RegExp(`(?<![\\w$])${RegExp.escape(name)}(?![\\w$])`, "g");
    const users = files.filter((one) => !symbolsIn(run, one).some(({ definition }) => definition.name === name))
      .flatMap((one) => symbolsAt(run, one, run.lines(one).text.matchAll(written).map(({ index }) => index).toArray()));
    return [symbolId(file, name), users];
  });
}
