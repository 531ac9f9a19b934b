// Turns changed lines into the symbols that hold them.
import { ToolError } from "../../../core/errors.ts";
import { quote } from "../../../core/json.ts";
import { isField } from "../facts.ts";
import type { Run } from "../index/run.ts";
import { languageNameOf } from "../languages/mod.ts";
import type { Lines } from "../lines.ts";
import { findSymbol, symbolsIn } from "../symbols.ts";
import { someOf } from "../unread.ts";
import { isWithin } from "../workspace.ts";
import { deletedFrom, dependantsOf } from "./deleted.ts";
import { parseDiff, type Side } from "./diff.ts";
import type { ImpactOptions } from "./options.ts";

export interface Changes {
  /** A file's own id stands for its code outside any symbol. */
  ids: Set<string>;
  /** What is gone, with the code that still names it. */
  deleted: Map<string, string[]>;
  notes: string[];
}

const COMMENT = /^\s*($|\/\/|\/?\*|#(\s|$))/;
/** Lines that most often change only because a symbol beside them did. */
const WIRING =
  /^\s*(import|export|from|use|pub use|package|using|#include|module\.exports)\b|= require\(|^[\s\w,{}()"./]*$(?<!\w\(\))/;

export function changesOf(run: Run, { symbol, files = [], diff }: ImpactOptions): Changes {
  if (symbol === undefined && !files.length && diff === undefined) {
    throw new ToolError("invalid_input", "Nothing is named as changed", { hint: "Pass symbol, files or diff" });
  }
  const changes: Changes = { ids: new Set(), deleted: new Map(), notes: [] };
  const indexed = new Set(run.records.files()), others = new Set<string>();
  const add = (file: string, lines?: number[]) => {
    if (!indexed.has(file)) return void others.add(file);
    for (const id of holdersOf(run, file, lines)) changes.ids.add(id);
  };
  if (symbol !== undefined) changes.ids.add(findSymbol(run, symbol).id);
  for (const given of files) {
    const [, path, first, last = first] = /^(.*?)(?::(\d+)(?:-(\d+))?)?$/s.exec(given)!;
    const { id, isFolder } = run.workspace.find(path, "find the impact of");
    if (isFolder) indexed.values().filter((file) => isWithin(id, file)).forEach((file) => add(file));
    else add(id, first && indexed.has(id) ? rangeOf(given, Number(first), Number(last), run.lines(id)) : undefined);
  }
  for (const { before, after } of diff === undefined ? [] : filesOf(diff)) {
    const [old, file] = [before, after].map(({ path }) => path && idOf(run, path));
    const [gone] = before.path && !old ? endingsOf(before.path) : [];
    if (gone && languageNameOf(gone)) changes.deleted.set(gone, dependantsOf(run, gone));
    if (!file) old ? add(old) : after.path && others.add(after.path);
    else if (!indexed.has(file)) others.add(file);
    // A diff may be one that is yet to be applied.
    else if (isAsShown(after, run.lines(file))) {
      add(file, after.changed);
      for (const [id, users] of deletedFrom(run, file, before)) changes.deleted.set(id, users);
    } else if (isAsShown(before, run.lines(file))) add(file, before.changed);
    else {
      add(file);
      changes.notes.push(`${file} is not as the diff shows it, so all of it counts as changed`);
    }
  }
  if (others.size) changes.notes.push(`Not scanned, so their impact is not known: ${someOf([...others])}`);
  return changes;
}

function filesOf(diff: string): ReturnType<typeof parseDiff> {
  const files = parseDiff(diff);
  if (files.length && !/^@@(?! -\d)/m.test(diff)) return files;
  throw new ToolError("invalid_input", "The diff has no file's lines, or a hunk without line numbers", {
    hint: "Pass what git diff prints, or pass files",
  });
}

function rangeOf(given: string, first: number, last: number, { count }: Lines): number[] {
  if (first >= 1 && first <= last && first <= count) {
    return Array.from({ length: Math.min(last, count) - first + 1 }, (_, index) => first + index);
  }
  throw new ToolError("invalid_input", `${quote(given)} names no lines: the file has lines 1-${count}`);
}

/** A diff's paths start with a/ or b/, and from the top of the repository, which may lie above the root. */
function endingsOf(path: string): string[] {
  const all = path.split("/").map((_, index, names) => names.slice(index).join("/"));
  return /^[ab]\//.test(path) ? [all[1], all[0], ...all.slice(2)] : all;
}

function idOf({ workspace }: Run, path: string): string | undefined {
  const rootPath = workspace.roots[0].path, endings = endingsOf(path);
  // What is dropped after git's own prefix must be the way down to the root.
  const fits = (ending: string) =>
    `${rootPath}/`.endsWith(`/${path.slice(0, -ending.length).replace(/^\w\/|^\//, "")}`);
  const real = endings.values().filter(fits).map((ending) => workspace.reach(ending)).find(Boolean);
  return real && workspace.idOf(real);
}

function isAsShown({ lines }: Side, file: Lines): boolean {
  return lines.entries().every(([line, text]) => file.slice(line, line).trim() === text.trim());
}

/** The innermost symbol around each line. With no lines, all that the file declares. */
function holdersOf(run: Run, file: string, changed?: number[]): string[] {
  const lines = run.lines(file);
  const holder = new Array<{ id: string; last: number } | undefined>(lines.count + 2), ids = new Set<string>();
  const symbols = symbolsIn(run, file).map(({ id, definition, site: { span, metadata } }) => (
    { id, first: lines.lineAt(span[0]), last: metadata.endLine, isMinor: definition.local || isField(definition) }
  )).filter(({ isMinor }) => changed || !isMinor).sort((a, b) => a.first - b.first || b.last - a.last);
  for (const symbol of symbols) holder.fill(symbol, symbol.first, symbol.last + 1);
  // Several symbols may begin on one line.
  const beginning = Map.groupBy(symbols, ({ first }) => first), all = new Set(changed ?? holder.keys());
  let isRewired = false;
  for (const line of all) {
    const [below, above] = [Math.ceil(line), Math.floor(line)];
    if (line === above) {
      for (const { id } of beginning.get(line) ?? []) ids.add(id);
      const text = lines.slice(line, line);
      if (holder[line]) ids.add(holder[line].id);
      else if (line < 1 || COMMENT.test(text)) continue;
      else if (WIRING.test(text)) isRewired = true;
      else ids.add(file);
    } else if (!all.has(above) && !all.has(below)) {
      // Python's last statement has no brace after it.
      const reach = file.endsWith(".py") ? above : below;
      const around = symbols.findLast(({ first, last }) => first <= above && reach <= last);
      if (around) ids.add(around.id);
      else isRewired = true;
    }
  }
  return ids.size || !isRewired ? [...ids] : [file];
}
