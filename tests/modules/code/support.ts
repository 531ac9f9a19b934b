import { applyEdits } from "../../../scripts/bench/code/edits.ts";
import { start } from "../../support/holdall.ts";

/** A server with every module on, and short ways to ask it about code. */
export async function codeServer(files, { options = [], ...rest } = {}) {
  const server = await start({ files, options: ["--modules", "all", ...options], ...rest });
  return Object.assign(server, {
    /** Each reference as `file:line` in file order, with `?` after a guess. */
    async refs(symbol) {
      const { references } = await server.value("refactor_refs", { symbol });
      references.sort((a, b) => a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1);
      return references.map(({ file, line, confidence }) => `${file}:${line}${confidence === "exact" ? "" : "?"}`);
    },
    async edges(relationship) {
      const { results } = await server.value("patterns_query", { relationship, limit: 1000 });
      return results.map(({ from, to }) => `${from} > ${to}`).sort();
    },
    /** The edited files' new texts, with every guess taken. */
    async renamed(symbol, newName) {
      const { edits, guesses, conflicts } = await server.value("refactor_rename_impact", { symbol, newName });
      const texts = [...applyEdits(server.root, [...edits, ...guesses])].map((
        [path, text],
      ) => [path.slice(server.root.length + 1), text]);
      return { conflicts, ...Object.fromEntries(texts) };
    },
    async conflicts(symbol, newName) {
      const { conflicts } = await server.value("refactor_rename_impact", { symbol, newName });
      return conflicts.map(({ file, message }) => `${file}: ${message}`).join("\n");
    },
  });
}

export const lines = (...all) => `${all.join("\n")}\n`;
