import { LRUCache } from "lru-cache";
import { OutOfMemory, ToolError } from "../../core/errors.ts";
import type { Document } from "../../formats/documents/document.ts";

const MAX_CHARS = 40_000_000;

/** Whole documents, which the host keeps so that paging and searching read each only once. */
export function documentCache<T extends { document: Document }>(ttl?: number): LRUCache<string, T> {
  return new LRUCache<string, T>({ max: 200, ttl, maxSize: MAX_CHARS, sizeCalculation: charsOf });
}

/** The usual hint, to ask for less, would not help: a document is read whole, whatever part the reply holds. */
export function explainMemory(error: unknown): unknown {
  if (!(error instanceof OutOfMemory)) return error;
  return new ToolError("too_large", "The document needs more memory to read than a call may use", {
    hint: 'Look for a version that is split into parts. For HTML, mode "raw" gives the source',
  });
}

function charsOf({ document: { title, text, links, headings, anchors } }: { document: Document }): number {
  const labels = [title, ...links, ...headings.map(({ title }) => title), ...anchors.map(([name]) => name)];
  return labels.reduce((sum, label) => sum + label.length + 20, text.length);
}
