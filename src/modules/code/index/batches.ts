import type { ImportGraph } from "./import_graph.ts";

/** The most source that one program holds. Its syntax trees and types take some forty times as much memory. */
const MAX_PROGRAM_BYTES = 8 << 20;
/** Where not all imports fit, the files asked about and their own imports take this much, and further ones the rest. */
const MAX_NEAR_BYTES = 6 << 20;
/** A checker is slow to start, so projects share one up to this size. */
const MAX_SHARED_BYTES = 4 << 20;

interface Batch {
  asked: string[];
  files: Set<string>;
  bytes: number;
}

const emptyBatch = (): Batch => ({ asked: [], files: new Set(), bytes: 0 });

/** Groups files with what they import into programs that fit in memory. Imports past the limit are left out. */
export function batchesOf(graph: ImportGraph, waiting: Set<string>): Batch[] {
  const batches = [emptyBatch()], cut: Batch[] = [];
  const globals = graph.where(({ ambient }) => ambient === "global");
  const augmenters = graph.where(({ ambient }) => ambient === "augments");
  for (const first of waiting) {
    const project = graph.projectOf(first), ambient = [...augmenters.filter((file) => project.has(file)), ...globals];
    const tooLarge = new Set<string>();
    if (batches.at(-1)!.bytes + graph.sizeOf(project) > MAX_SHARED_BYTES) batches.push(emptyBatch());
    for (const file of project.values().filter((file) => waiting.delete(file))) {
      const joins = (batch: Batch) => add(graph, batch, file, graph.withImports([file, ...ambient], batch.files));
      const fresh = emptyBatch();
      if (graph.modules.get(file)!.imports.some((one) => tooLarge.has(one))) tooLarge.add(file);
      else if (joins(batches.at(-1)!)) continue;
      else if (joins(fresh)) batches.push(fresh);
      else tooLarge.add(file);
    }
    cut.push(...cutShort(graph, tooLarge, ambient));
  }
  return [...batches, ...cut].filter(({ asked }) => asked.length);
}

/** Adds a file with what it needs, if that fits. */
function add(graph: ImportGraph, batch: Batch, file: string, needs: Set<string>, most = MAX_PROGRAM_BYTES): boolean {
  const bytes = batch.bytes + graph.sizeOf(needs.difference(batch.files));
  if (bytes > most) return false;
  batch.asked.push(file);
  for (const one of needs) batch.files.add(one);
  batch.bytes = bytes;
  return true;
}

/** Files whose imports fit in no program share a few, since a full one for each would take minutes. */
function cutShort(graph: ImportGraph, files: Set<string>, ambient: string[]): Batch[] {
  const batches: Batch[] = [];
  for (const file of [...files].sort()) {
    const near = new Set([file, ...graph.modules.get(file)!.imports.filter((one) => graph.modules.has(one))]);
    if (batches.some((batch) => add(graph, batch, file, near, MAX_NEAR_BYTES))) continue;
    const batch = emptyBatch();
    if (!add(graph, batch, file, near)) add(graph, batch, file, new Set([file]));
    batches.push(batch);
  }
  for (const batch of batches) {
    for (const one of graph.withImports([...batch.files, ...ambient], new Set()).difference(batch.files)) {
      const bytes = batch.bytes + graph.sizeOf([one]);
      if (bytes > MAX_PROGRAM_BYTES) break;
      batch.files.add(one);
      batch.bytes = bytes;
    }
  }
  return batches;
}
