import { type ImportGraph, SMALL_PROJECT_BYTES } from "./import_graph.ts";

/** The most source that one program holds. Its syntax trees and types take some forty times as much memory. */
const MAX_PROGRAM_BYTES = 8 << 20;

interface Batch {
  asked: string[];
  files: Set<string>;
  bytes: number;
  /** Some imports were left out. */
  isFull?: boolean;
}

/** Groups files with what they import into programs that fit in memory. Imports past the limit are left out. */
export function batchesOf(graph: ImportGraph, waiting: Set<string>): Batch[] {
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
