// Resolves members with the type checker. That costs more than all the rest, so it is done only for the names that a
// call asks about, and kept until a type may have changed.
import { replaceFile } from "../../memory/graph/scanned.ts";
import { typedOrigin } from "../../memory/graph/withdrawn.ts";
import { isSymbolId, type Mention } from "../facts.ts";
import { memberTag } from "../link/entities.ts";
import type { Kinship } from "../lookalikes.ts";
import type { TypedProgram } from "../typescript/program.ts";
import { wordPattern } from "../unread.ts";
import { causeOf } from "../walk.ts";
import { batchesOf } from "./batches.ts";
import { SMALL_PROJECT_BYTES } from "./import_graph.ts";
import { distinct, edgesOf } from "./link_step.ts";
import { packMentions, unpackMentions } from "./packing.ts";
import { type Pending, Settled } from "./records.ts";
import type { Run } from "./run.ts";

export interface Scope {
  /** The files to search. */
  where?: (file: string) => boolean;
  withKeys?: boolean;
}

export const NOWHERE = () => false;

/** Resolves these member names wherever they are written. */
export async function checkNames(run: Run, names: string[], { where, withKeys = true }: Scope = {}): Promise<void> {
  forgetStaleTypes(run);
  if (where === NOWHERE) return;
  const pending = [...new Set(names)].flatMap((name) => run.records.pending(name));
  await check(
    run,
    pending.filter(({ file, typed }) => (withKeys || typed !== Settled.asKey) && (where?.(file) ?? true)),
  );
}

/** Gives the graph every edge that needs types. */
export async function checkAll(run: Run): Promise<void> {
  forgetStaleTypes(run);
  const files = run.records.column("SELECT id FROM code_files WHERE NOT checked ORDER BY id");
  if (!files.length) return;
  const [bytes] = run.records.column<number>("SELECT sum(size) FROM code_files WHERE NOT checked");
  const work = () => addTypedEdges(run, files);
  await (bytes > SMALL_PROJECT_BYTES ? run.announced("resolving", work) : work());
}

async function addTypedEdges(run: Run, files: string[]): Promise<void> {
  const { records } = run, leadsToSymbol = symbolNameTest(run);
  const sql = "SELECT file, name, typed, mentions FROM code_mentions WHERE file = ? AND typed = ?";
  const rowsOf = (file: string) =>
    records.all<Pending & { mentions: string | null }>(sql, file, Settled.asMember).filter(({ name }) =>
      leadsToSymbol(file, name)
    );
  const pending = files.flatMap(rowsOf).filter(({ mentions }) => !mentions);
  await check(run, pending);
  // The tool that asked is about to load the graph in another cell.
  if (pending.length) (await import("../typescript/program.ts")).releaseProgram();
  await run.each("Adding calls to methods", files, (file) => {
    const mentions = rowsOf(file).flatMap((row) => unpackMentions(row.mentions ?? "[]"));
    const edges = distinct(edgesOf(file, mentions).filter(([from, , to]) => isSymbolId(from) && isSymbolId(to)));
    run.write((db) => {
      replaceFile(db, typedOrigin(file), { edges });
      db.run("UPDATE code_files SET checked = 1 WHERE id = ?", file);
    });
  });
}

/** Whether a member's name in a file could be a method or a field, or an export of a module that is passed around. */
export function symbolNameTest({ records, imports: graph }: Run): (file: string, name: string) => boolean {
  const isMethod = new Map<string, boolean>();
  const holders = graph.withImporters(graph.where(({ exposes }) => exposes.length));
  const exposed = new Set(graph.modules.values().flatMap(({ exposes }) => exposes));
  const exports = new Set(exposed.values().flatMap((file) => records.outline(file).bindings.map(([name]) => name)));
  return (file, name) =>
    (holders.has(file) && exports.has(name)) ||
    isMethod.getOrInsertComputed(name, () => records.filesTagged(memberTag("typescript", name)).length > 0);
}

/** No file changes during a call, which may ask about hundreds of names. */
const upToDate = new WeakSet<Run>();

function forgetStaleTypes(run: Run): void {
  if (upToDate.has(run)) return;
  upToDate.add(run);
  if (!run.records.column("SELECT 1 FROM code_files WHERE reshaped LIMIT 1").length) return;
  const graph = run.imports, reshaped = graph.where((module) => module.reshaped);
  const everywhere = graph.withImporters(reshaped).values().some((file) => graph.modules.get(file)!.ambient);
  run.write((db) => {
    for (const file of everywhere ? graph.modules.keys() : graph.withImporters(reshaped)) {
      db.run("UPDATE code_mentions SET mentions = NULL WHERE file = ? AND typed AND mentions IS NOT NULL", file);
      db.run("UPDATE code_files SET checked = 0 WHERE id = ?", file);
    }
    db.run("UPDATE code_files SET reshaped = 0 WHERE reshaped");
  });
  run.flush();
}

function check(run: Run, pending: Pending[]): Promise<void> {
  const wanted = Map.groupBy(pending, ({ file }) => file);
  return withChecker(run, new Set(wanted.keys()), (file, program) => {
    for (const [typed, rows] of Map.groupBy(wanted.get(file)!, ({ typed }) => typed)) {
      const names = new Set(rows.map(({ name }) => name));
      keep(run, rows, () => program().mentions(file, names, typed === Settled.asKey));
    }
  });
}

export interface Flows {
  /** Where a value is seen to be passed for another type. */
  flows: Kinship[];
  /** The files in which the checker failed. */
  unchecked: string[];
}

/** Where these files give a value with a member of this name for another type, near that name or its holder's. */
export async function flowsOf(run: Run, holder: string, name: string, files: Set<string>): Promise<Flows> {
  forgetStaleTypes(run);
  const key = `${holder}.${name}`, near = wordPattern([name, holder]);
  const sql = "SELECT file, mentions FROM code_mentions WHERE name = ? AND typed = ? AND mentions IS NOT NULL";
  const rows = run.records.all<Record<string, string>>(sql, key, Settled.asFlow);
  const flows = new Map<string, Kinship[] | null>(rows.map(({ file, mentions }) => [file, JSON.parse(mentions)]));
  await withChecker(run, files.difference(flows), (file, program) => {
    try {
      flows.set(file, program().flows(file, name, near));
    } catch {
      // The checker can overflow the stack or trip on broken code. That is kept too: asked again, it would see no flow.
      flows.set(file, null);
    }
    const row = [file, key, Settled.asFlow, JSON.stringify(flows.get(file))];
    run.write((db) => db.run("INSERT OR REPLACE INTO code_mentions VALUES (?, ?, ?, ?)", ...row));
  });
  return {
    flows: [...files].flatMap((file) => flows.get(file) ?? []),
    unchecked: [...files].filter((file) => !flows.get(file)),
  };
}

async function withChecker(
  run: Run,
  wanted: Set<string>,
  step: (file: string, program: () => TypedProgram) => void,
): Promise<void> {
  if (!wanted.size) return;
  const linker = await run.linker(wanted.values().next().value!);
  const { programFor } = await import("../typescript/program.ts");
  const graph = run.imports;
  const settings = run.records.column("SELECT hash FROM code_settings ORDER BY path").join();
  const project = { modules: graph.modules, settings, linker, workspace: run.workspace };
  for (const { asked, files } of batchesOf(graph, new Set(wanted))) {
    await run.each("Resolving members", asked, (file) => step(file, () => programFor(files, project)));
  }
}

function keep(run: Run, rows: Pending[], resolve: () => Map<string, Mention[]>): void {
  let found = new Map<string, Mention[]>();
  try {
    found = resolve();
  } catch (error) {
    const problem = `Its members could not be resolved: ${causeOf(error)}`;
    run.write((db) => db.run("UPDATE code_files SET problem = ? WHERE id = ?", problem, rows[0].file));
  }
  run.write((db) => {
    const update = "UPDATE code_mentions SET mentions = ? WHERE file = ? AND typed = ? AND name = ?";
    for (const { file, typed, name } of rows) db.run(update, packMentions(found.get(name) ?? []), file, typed, name);
  });
}
