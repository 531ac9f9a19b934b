// Finds where a new name would clash with, hide or be hidden by another.
import { type Facts, isSymbolId, Meaning, OUTSIDE, type Token, type Use } from "../facts.ts";
import { checkNames } from "../index/check_step.ts";
import type { Run } from "../index/run.ts";
import { withSubtypes } from "../kin.ts";
import type { Lines } from "../lines.ts";
import { type Entity, idOf, isSymbol } from "../link/entities.ts";
import type { Linker } from "../link/linker.ts";
import { ownersOf } from "../link/overrides.ts";
import { fileOf, symbolsIn } from "../symbols.ts";
import { wordPattern } from "../unread.ts";
import { inDoubt, outOfSight, whyKept } from "./reach.ts";
import { applied } from "./patch.ts";
import type { Conflict, Plan, Renamed } from "./plan.ts";

export async function conflictsOf(run: Run, plan: Plan): Promise<Conflict[]> {
  const linker = await run.linker(plan.symbol.file), { member, parent, local } = plan.symbol.definition;
  const found = [...atDeclarations(run, linker, plan)];
  if (local && linker.language.checked) found.push(...aroundLocal(run, plan));
  else if (linker.language.checked && member) found.push(...await amongMembers(run, plan));
  else {
    if (linker.language.checked && !parent) found.push(...inBarrels(run, linker, plan));
    for (const [file, renamed] of Map.groupBy(plan.renamed, ({ file }) => file)) {
      found.push(...inScopes(run, linker, file, renamed, plan));
    }
  }
  for (const more of [outOfSight(run, linker, plan), inDoubt(plan)]) for (const one of more) found.push(one);
  return [...new Map(found.map((conflict) => [`${conflict.file}\0${conflict.message}`, conflict])).values()];
}

const nameOf = (entity: Entity) =>
  isSymbol(entity) ? idOf(entity) : entity.kind === "module" ? entity.file : entity.name;
const isInProject = ({ kind }: Entity) => kind === "symbol" || kind === "module";

function* atDeclarations(run: Run, linker: Linker, plan: Plan): Generator<Conflict> {
  const { symbol, related, newName } = plan;
  for (const id of related.family) {
    if (id.startsWith(OUTSIDE)) {
      const where = id.slice(OUTSIDE.length, id.lastIndexOf(":"));
      yield { file: symbol.file, message: `It must keep the name of a member in ${where}, which cannot be renamed` };
    }
    const file = isSymbolId(id) && fileOf(run, id);
    if (!file) continue;
    const { site, definition: { key } } = symbolsIn(run, file).find((one) => one.id === id)!;
    const definition = linker.project.contents(file).byKey.get(key)!;
    const entity = { kind: "symbol" as const, file, definition }, [[line]] = site.tokens;
    const kept = whyKept(run, entity, linker, plan);
    if (kept) yield { file, line, message: kept };
    const holders = ownersOf(entity, linker)
      .flatMap((owner) => linker.language.checked ? [owner] : withSubtypes(run, linker, owner));
    const others = holders.length
      ? holders.flatMap((holder) => linker.member(holder, newName))
      : linker.resolve(file, { names: [newName] });
    for (const other of others.filter(isInProject)) {
      yield { file, line, message: `"${newName}" already names ${nameOf(other)}` };
    }
  }
}

/** A member of the new name in a class of the family, or in one that it extends or is extended by. */
async function amongMembers(run: Run, { related: { family }, newName }: Plan): Promise<Conflict[]> {
  const holders = new Set([...family].filter(isSymbolId).map((id) => id.replace(/\.[^.]+$/, "")));
  const kin = (from: string, to: string) => {
    const found = new Set(holders),
      sql = `SELECT ${to} FROM edges WHERE ${from} = ? AND relationship IN ('extends', 'implements')`;
    for (const id of found) run.records.column(sql, id).forEach((other) => found.add(other));
    return found;
  };
  const types = kin("source", "target").union(kin("target", "source"));
  const files = new Set([...types].map((id) => fileOf(run, id)));
  await checkNames(run, [newName], { where: (file) => files.has(file) });
  return run.records.mentions("name", newName).flatMap(({ file, owner, declares, token, literal }) => {
    const id = `${file}:${owner}`,
      holder = declares === id || id.endsWith(".constructor") ? id.replace(/\.[^.]+$/, "") : id;
    const clashes = declares && types.has(holder) && (!literal || declares === id || holders.has(id));
    return clashes ? [{ file, line: token[0], message: `${holder} already has a member "${newName}"` }] : [];
  });
}

/** Any other name in the code around a nested function might hide it, or be hidden by it. */
function aroundLocal(run: Run, { symbol: { file, definition }, newName }: Plan): Conflict[] {
  const lines = run.lines(file), around = symbolsIn(run, file).find((one) => one.definition.key === definition.parent);
  const [start, end] = around?.site.span ?? [0];
  const at = lines.text.slice(start, end).search(new RegExp(`(?<![\\w$]|[^.]\\.)${RegExp.escape(newName)}(?![\\w$])`));
  return at < 0 ? [] : [{ file, line: lines.lineAt(start + at), message: `"${newName}" is already written beside it` }];
}

/** A file that passes the symbol on with `export *` may offer the new name from elsewhere. */
function* inBarrels(run: Run, linker: Linker, { symbol, newName }: Plan): Generator<Conflict> {
  for (const file of run.imports.withImporters([symbol.file])) {
    const offers = (name: string) => linker.member({ kind: "module", file }, name);
    if (!offers(symbol.definition.name).some((entity) => nameOf(entity) === symbol.id)) continue;
    for (const other of offers(newName)) yield { file, message: `It already exports ${nameOf(other)} as "${newName}"` };
  }
}

/** Reads the file as it would be, to see whether each renamed token still leads out of its function. */
function* inScopes(run: Run, linker: Linker, file: string, renamed: Renamed[], plan: Plan): Generator<Conflict> {
  const { newName, symbol } = plan, before = run.records.facts(file);
  const lines = run.lines(file), { text } = lines;
  const places = new Set(renamed.map(({ token }) => String(token)));
  const bare = before.uses.filter((use) => isBare(use, lines) && places.has(String(use.tokens[0])));
  if (!bare.length && (file !== symbol.file || symbol.definition.parent)) return;
  const isTaken = (line: number, what: string): Conflict => ({
    file,
    line,
    message: `"${newName}" already names ${what}`,
  });
  for (const { tokens, owner } of bare) {
    const others = linker.resolve(file, { names: [newName], owner }).filter(isInProject);
    yield* others.map((other) => isTaken(tokens[0][0], nameOf(other)));
  }
  const isWritten = wordPattern([newName]).test(text);
  const becomesElement = ({ tokens: [[line, column]] }: Use) =>
    /\.(jsx?|tsx)$/.test(file) && /^[a-z]/.test(newName) && /[</]/.test(text[lines.offset(line, column) - 1]);
  if (!isWritten && !bare.some(becomesElement)) return;
  const other = before.uses.find((use) => use.tokens[0]?.[2] === newName && isBare(use, lines));
  const imported = before.importLines.find(({ names }) => names.includes(newName));
  if (imported) yield isTaken(lines.lineAt(imported.span[0]), "an import");
  else if (other) yield isTaken(other.tokens[0][0], "something that this file uses");
  else {
    const left = countByLine(linker.language.read(file, applied(lines, renamed)), newName);
    for (const [line, uses] of Map.groupBy(bare, ({ tokens }) => tokens[0][0])) {
      if (uses.length <= (left.get(line)?.length ?? 0)) continue;
      const isTag = uses.some(becomesElement);
      const cause = isTag ? `JSX would take "${newName}" for a built-in element` : `A local "${newName}" would hide it`;
      if (isTag || isWritten) yield { file, line, message: `${cause} at line ${line}` };
    }
  }
}

/** Whether a use starts with a name that is looked up in the file's scope. */
function isBare({ tokens: [first], on, relationship, meaning }: Use, lines: Lines): boolean {
  if (!first || on !== undefined || meaning === Meaning.field || relationship === "exports") return false;
  const [line, column, name] = first, end = lines.offset(line, column) + name.length;
  // `import { name as other }` brings in only the other.
  return relationship !== "imports" || !/^\s+as\s/.test(lines.text.slice(end, end + 8));
}

function countByLine({ uses }: Facts, name: string): Map<number, Token[]> {
  return Map.groupBy(
    uses.filter(({ tokens, on }) => tokens[0]?.[2] === name && on === undefined).map(({ tokens }) => tokens[0]),
    ([line]) => line,
  );
}
