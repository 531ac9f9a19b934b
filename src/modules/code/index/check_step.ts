// Resolves members with the type checker. That costs more than all the rest, so it is done only for the names that a
// call asks about, and kept until a type may have changed.
import { replaceFile } from "../../memory/graph/scanned.ts";
import { typedOrigin } from "../../memory/graph/withdrawn.ts";
import { isSymbolId, type Mention } from "../facts.ts";
import { memberTag } from "../link/entities.ts";
import { causeOf } from "../walk.ts";
import { type ImportGraph, SMALL_PROJECT_BYTES } from "./import_graph.ts";
import { distinct, edgesOf } from "./link_step.ts";
import { packMentions, unpackMentions } from "./packing.ts";
import type { Run } from "./run.ts";

/** The most source that one program holds. Its syntax trees and types take some forty times as much memory. */
const MAX_PROGRAM_BYTES = 8 << 20;

/** The names wanted in each file. */
type Wanted = Map<string, Set<string>>;

/** Resolves these member names wherever they are written, or only in the given files. */
export async function checkNames(run: Run, names: string[], only?: Pick<Set<string>, "has">): Promise<void> {
  forgetStaleTypes(run);
  const wanted: Wanted = new Map();
  for (const name of new Set(names)) {
    for (const file of run.records.column("SELECT file FROM code_mentions WHERE name = ? AND mentions IS NULL", name)) {
      if (!only || only.has(file)) wanted.getOrInsert(file, new Set()).add(name);
    }
  }
  await check(run, wanted);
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
  const rowsOf = (file: string) =>
    records.all<{ name: string; mentions: string | null }>(
      "SELECT name, mentions FROM code_mentions WHERE file = ? AND typed = 1",
      file,
    )
      .filter(({ name }) => leadsToSymbol(file, name));
  const pendingIn = (file: string) => new Set(rowsOf(file).flatMap(({ name, mentions }) => mentions ? [] : name));
  const wanted = new Map(files.map((file) => [file, pendingIn(file)] as const).filter(([, names]) => names.size));
  await check(run, wanted);
  // The tool that asked is about to load the graph in another cell.
  if (wanted.size) (await import("../typescript/program.ts")).releaseProgram();
  await run.each("Adding calls to methods", files, (file) => {
    const mentions = rowsOf(file).flatMap((row) => unpackMentions(row.mentions ?? "[]"));
    const edges = distinct(edgesOf(file, mentions).filter(([from, , to]) => isSymbolId(from) && isSymbolId(to)));
    run.write((db) => {
      replaceFile(db, typedOrigin(file), { edges });
      db.run("UPDATE code_files SET checked = 1 WHERE id = ?", file);
    });
  });
}

/** Whether a member's name in a file could be a method, or an export of a module that is passed around. */
export function symbolNameTest({ records, imports: graph }: Run): (file: string, name: string) => boolean {
  const isMethod = new Map<string, boolean>();
  const holders = graph.withImporters(graph.where(({ exposes }) => exposes.length));
  const exposed = new Set(graph.modules.values().flatMap(({ exposes }) => exposes));
  const exports = new Set(exposed.values().flatMap((file) => records.outline(file).bindings.map(([name]) => name)));
  return (file, name) =>
    (holders.has(file) && exports.has(name)) ||
    isMethod.getOrInsertComputed(name, () => records.filesTagged(memberTag("typescript", name)).length > 0);
}

function forgetStaleTypes(run: Run): void {
  const { records } = run;
  if (!records.column("SELECT 1 FROM code_files WHERE reshaped LIMIT 1").length) return;
  const graph = run.imports, reshaped = graph.where((module) => module.reshaped);
  const everywhere = graph.withImporters(reshaped).values().some((file) => graph.modules.get(file)!.ambient);
  run.store.writeDerived((db) => {
    for (const file of everywhere ? graph.modules.keys() : graph.withImporters(reshaped)) {
      db.run("UPDATE code_mentions SET mentions = NULL WHERE file = ? AND typed = 1 AND mentions IS NOT NULL", file);
      db.run("UPDATE code_files SET checked = 0 WHERE id = ?", file);
    }
    db.run("UPDATE code_files SET reshaped = 0 WHERE reshaped");
  });
}

async function check(run: Run, wanted: Wanted): Promise<void> {
  if (!wanted.size) return;
  const linker = await run.linker(wanted.keys().next().value!);
  const { programFor } = await import("../typescript/program.ts");
  const graph = run.imports;
  const settings = run.records.column("SELECT hash FROM code_settings ORDER BY path").join();
  const project = { modules: graph.modules, settings, linker, workspace: run.workspace };
  for (const { asked, files } of batchesOf(graph, new Set(wanted.keys()))) {
    await run.each("Resolving members", asked, (file) => {
      let found = new Map<string, Mention[]>(), problem: string | undefined;
      try {
        found = programFor(files, project).mentions(file, wanted.get(file)!);
      } catch (error) {
        problem = `Its members could not be resolved: ${causeOf(error)}`;
      }
      run.write((db) => {
        if (problem) db.run("UPDATE code_files SET problem = ? WHERE id = ?", problem, file);
        for (const name of wanted.get(file)!) {
          const update = "UPDATE code_mentions SET mentions = ? WHERE file = ? AND typed = 1 AND name = ?";
          db.run(update, packMentions(found.get(name) ?? []), file, name);
        }
      });
    });
  }
}

interface Batch {
  asked: string[];
  files: Set<string>;
  bytes: number;
  /** Some imports were left out. */
  isFull?: boolean;
}

/** Groups files with what they import into programs that fit in memory. Imports past the limit are left out. */
function batchesOf(graph: ImportGraph, waiting: Set<string>): Batch[] {
  const batches: Batch[] = [], sizeOf = (file: string) => graph.sizeOf([file]);
  const begin = () => batches[batches.push({ asked: [], files: new Set(), bytes: 0 }) - 1];
  const globals = graph.where(({ ambient }) => ambient === "global");
  const augmenters = graph.where(({ ambient }) => ambient === "augments");
  let batch = begin();
  const holdsImports = (file: string) => graph.modules.get(file)!.imports.every((one) => batch.files.has(one));
  for (const first of waiting) {
    const project = graph.projectOf(first), ambient = [...augmenters.filter((file) => project.has(file)), ...globals];
    // A checker is slow to start, so small projects share one.
    if (batch.bytes && batch.bytes + graph.sizeOf(project) > SMALL_PROJECT_BYTES) batch = begin();
    for (const file of project.values().filter((file) => waiting.delete(file))) {
      const missing = () => graph.withImports([file], batch.files).union(graph.withImports(ambient, batch.files));
      if (batch.isFull || batch.asked.length && batch.bytes + graph.sizeOf(missing()) > MAX_PROGRAM_BYTES) {
        batch = begin();
      }
      batch.asked.push(file);
      for (const one of missing()) {
        batch.isFull = batch.bytes + sizeOf(one) > MAX_PROGRAM_BYTES;
        if (batch.isFull) break;
        batch.files.add(one);
        batch.bytes += sizeOf(one);
      }
      // Each of its other files would be cut short too, so one program serves all whose own imports it holds.
      if (batch.isFull) {
        batch.asked.push(...batch.files.values().filter((one) => holdsImports(one) && waiting.delete(one)));
      }
    }
  }
  return batches;
}
