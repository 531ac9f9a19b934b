// Keeps the words of each file that was not read in full. They may be uses, and the graph's cell can read no file.
import { searchableText } from "../unread.ts";
import { Settled } from "./records.ts";
import type { Run } from "./run.ts";

/** The files that were not read in full, and whose words are not kept. */
export const UNSEARCHED = `SELECT id FROM code_files WHERE problem IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM code_mentions WHERE file = id AND typed = ${Settled.never}) ORDER BY id`;

export function keepUnreadWords(run: Run): Promise<void> {
  return run.each("Searching other files", run.records.column(UNSEARCHED), (file) => {
    const text = searchableText(run.workspace, file);
    if (text === undefined) return;
    const words = JSON.stringify([...new Set(wordsIn(text))]);
    run.write((db) => db.run("INSERT INTO code_mentions VALUES (?, '', ?, ?)", file, Settled.never, words));
  });
}

/** Without the marks that some languages add, such as the `$` of a template or the `?` of a Ruby method. */
export function wordsIn(text: string): IteratorObject<string> {
  return text.matchAll(/\p{ID_Continue}{1,256}/gu).map(([word]) => word);
}
